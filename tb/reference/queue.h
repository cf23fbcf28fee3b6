// A first-in, first-out queue of equal-sized items, which grows as needed and can be indexed.
#ifndef TB_REFERENCE_QUEUE_H
#define TB_REFERENCE_QUEUE_H

#include <stddef.h>
#include <stdint.h>

// Zero-initialise one, but for `item_size`. Its items are numbered from `front` up to `back`, and keep
// their numbers.
struct queue {
    size_t item_size;
    uint64_t front, back;
    uint64_t capacity;  // A power of two.
    char *items;
};

static inline void *queue_at(const struct queue *queue, uint64_t number) {
    return queue->items + (number & (queue->capacity - 1)) * queue->item_size;
}

// NULL if the queue is empty.
static inline void *queue_front(const struct queue *queue) {
    return queue->front == queue->back ? NULL : queue_at(queue, queue->front);
}

// Copies the item in. Pointers to the others become invalid.
void queue_push(struct queue *queue, const void *item);
void queue_free(struct queue *queue);

// Zeroed memory. Aborts if there is none.
void *allocate(size_t bytes);

#endif
