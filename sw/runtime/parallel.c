// Hands work from hart 0 to the others, which sleep until a software interrupt wakes them.
#include "runtime.h"

#include <assert.h>
#include <flynn/parallel.h>

enum { MACHINE_SOFTWARE_INTERRUPT = 1 << 3 };
static volatile uint32_t *const msip = (volatile uint32_t *)FLYNN_CLINT_BASE;

static struct {
    _Alignas(FLYNN_LINE_BYTES) flynn_task *task;
    void *context;
} work;

// Waiters spin on a line of their own, so that arrivals do not disturb them.
static struct {
    _Alignas(FLYNN_LINE_BYTES) atomic_uint arrived;
    _Alignas(FLYNN_LINE_BYTES) atomic_uint round;
} barrier;

void flynn_barrier(void) {
    static _Thread_local unsigned round;
    if (flynn_harts() == 1) return;
    round++;
    if (atomic_fetch_add_explicit(&barrier.arrived, 1, memory_order_acq_rel) + 1 == round * flynn_harts())
        atomic_store_explicit(&barrier.round, round, memory_order_release);
    while (atomic_load_explicit(&barrier.round, memory_order_acquire) != round) continue;
}

void flynn_worker(void) {
    for (;;) {
        FLYNN_SET_CSR(mie, MACHINE_SOFTWARE_INTERRUPT);
        while (!(FLYNN_READ_CSR(mip) & MACHINE_SOFTWARE_INTERRUPT)) __asm__ volatile("wfi");
        FLYNN_CLEAR_CSR(mie, MACHINE_SOFTWARE_INTERRUPT);
        msip[flynn_hart()] = 0;
        flynn_fence();
        work.task(work.context);
        flynn_console_flush();
        flynn_barrier();
    }
}

void flynn_on_all_harts(flynn_task *task, void *context) {
    static bool running;
    assert(flynn_hart() == 0 && !running && "parallel work cannot start inside parallel work");
    running = true;
    work.task = task;
    work.context = context;
    flynn_fence();
    for (unsigned hart = 1; hart < flynn_harts(); hart++) msip[hart] = 1;
    task(context);
    flynn_barrier();
    work.context = NULL;
    running = false;
}

struct loop {
    size_t count;
    flynn_loop_body *body;
    void *context;
};

static void run_share(void *context) {
    const struct loop *loop = context;
    struct flynn_range range = flynn_share(loop->count);
    if (range.begin < range.end) loop->body(range.begin, range.end, loop->context);
}

void flynn_parallel_for(size_t count, flynn_loop_body *body, void *context) {
    flynn_on_all_harts(run_share, &(struct loop){count, body, context});
}
