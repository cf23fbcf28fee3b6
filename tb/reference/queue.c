#include "queue.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void *allocate(size_t bytes) {
    void *memory = calloc(1, bytes);
    if (memory) return memory;
    fputs("lockstep: out of memory\n", stderr);
    abort();
}

void queue_push(struct queue *queue, const void *item) {
    if (queue->back - queue->front == queue->capacity) {
        struct queue old = *queue;
        queue->capacity = old.capacity ? 2 * old.capacity : 16;
        queue->items = allocate(queue->capacity * queue->item_size);
        for (uint64_t n = old.front; n < old.back; n++) memcpy(queue_at(queue, n), queue_at(&old, n), old.item_size);
        queue_free(&old);
    }
    memcpy(queue_at(queue, queue->back++), item, queue->item_size);
}

void queue_free(struct queue *queue) { free(queue->items); }
