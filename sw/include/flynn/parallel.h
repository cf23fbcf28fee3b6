// Running on several harts. printf and malloc are safe on all of them.
#ifndef FLYNN_PARALLEL_H
#define FLYNN_PARALLEL_H

#include <flynn/runtime.h>
#include <stdatomic.h>

typedef void flynn_task(void *context);
typedef void flynn_loop_body(size_t begin, size_t end, void *context);

// Runs `task` on every started hart, and returns when all have finished. Call it from hart 0, and
// not from inside a task. The other harts sleep between tasks.
void flynn_on_all_harts(flynn_task *task, void *context);

// As flynn_on_all_harts, giving each hart its flynn_share of the indices below `count`.
void flynn_parallel_for(size_t count, flynn_loop_body *body, void *context);

// Inside a task: waits for all harts, after which each sees what the others wrote.
void flynn_barrier(void);

struct flynn_range {
    size_t begin, end;
};

// This hart's contiguous part of `count` items. Parts differ by at most one.
static inline struct flynn_range flynn_share(size_t count) {
    return (struct flynn_range){count * flynn_hart() / flynn_harts(), count * (flynn_hart() + 1) / flynn_harts()};
}

enum flynn_lock_kind {
    FLYNN_LOCK_TICKET,      // Fetch-and-add takes a number; harts enter in turn.
    FLYNN_LOCK_EXCHANGE,    // Spins on an atomic exchange, so every try moves the line.
    FLYNN_LOCK_TEST_FIRST,  // Test-and-test-and-set: spins on a read of its own copy.
    FLYNN_LOCK_LR_SC,       // Spins on load-reserved, and enters by store-conditional.
};

// All zeros is a free ticket lock. Set `kind` before the first use.
struct flynn_lock {
    _Alignas(FLYNN_LINE_BYTES) enum flynn_lock_kind kind;
    _Atomic uint32_t word;  // Whether it is held, or the ticket being served.
    _Atomic uint32_t next_ticket;
};

void flynn_lock_acquire(struct flynn_lock *lock);
void flynn_lock_release(struct flynn_lock *lock);

#endif
