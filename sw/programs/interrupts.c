// Interrupts against polling. The timer raises an event now and then while the hart has other work.
// Asking often wastes the hart's time, and asking seldom answers late; an interrupt does neither.
#include <flynn/runtime.h>
#include <inttypes.h>
#include <stdio.h>

enum { EVENTS = 12, PERIOD = 2503, TIMER_INTERRUPT = 1 << 7, INTERRUPTS_ON = 1 << 3 };

static volatile uint64_t *const mtimecmp = (volatile uint64_t *)(FLYNN_CLINT_BASE + 0x4000);
static volatile uint64_t *const mtime = (volatile uint64_t *)(FLYNN_CLINT_BASE + 0xbff8);

static volatile uint64_t due, served, latency;

struct result {
    double latency;
    uint64_t work;
};

static inline __attribute__((always_inline)) void serve(void) {
    latency += FLYNN_READ_CSR(time) - due;
    due += PERIOD;
    *mtimecmp = ++served < EVENTS ? due : UINT64_MAX;
    (void)*mtimecmp;  // The store is posted: wait for it, or the same event would interrupt again.
}

static __attribute__((interrupt("machine"), aligned(4))) void on_timer(void) { serve(); }

static inline void work(size_t units) {
    uint64_t state = 1;
    FLYNN_SCALAR_LOOP
    for (size_t i = 0; i < units; i++)
        __asm__ volatile("slli t0, %0, 13\nxor %0, %0, t0\nsrli t0, %0, 7\nxor %0, %0, t0" : "+r"(state)::"t0");
}

// With `polls`, it reads the device after every `units` of work.
static struct result measure(const char *name, size_t units, bool polls) {
    const uint64_t usual_vector = FLYNN_READ_CSR(mtvec);
    uint64_t done = 0;
    served = latency = 0;
    FLYNN_WRITE_CSR(mtvec, (uintptr_t)on_timer);
    flynn_region_begin(name);
    *mtimecmp = due = *mtime + PERIOD;
    FLYNN_SET_CSR(mie, TIMER_INTERRUPT);
    if (!polls) FLYNN_SET_CSR(mstatus, INTERRUPTS_ON);
    for (; served < EVENTS; done += units) {
        work(units);
        if (polls && *mtime >= due) serve();
    }
    FLYNN_CLEAR_CSR(mstatus, INTERRUPTS_ON);
    FLYNN_CLEAR_CSR(mie, TIMER_INTERRUPT);
    flynn_region_end(name);
    FLYNN_WRITE_CSR(mtvec, usual_vector);

    const struct result result = {(double)latency / EVENTS, done};
    printf("%-26s %14.1f %14" PRIu64 "\n", name, result.latency, result.work);
    return result;
}

int main(void) {
    printf("%d events, one every %d cycles\n%-26s %14s %14s\n", EVENTS, PERIOD, "", "mean latency", "units of work");
    const struct result often = measure("poll after each unit", flynn_opaque(1), true);
    measure("poll after 16 units", flynn_opaque(16), true);
    const struct result seldom = measure("poll after 256 units", flynn_opaque(256), true);
    const struct result interrupted = measure("interrupt", flynn_opaque(256), false);
    if (!flynn_is_timed()) return 0;
    printf("an interrupt leaves time for %.1f times the work of constant polling,\n"
           "and answers %.1f times as fast as rare polling\n",
           (double)interrupted.work / (double)often.work, seldom.latency / interrupted.latency);
    return !(interrupted.work > often.work && interrupted.latency < seldom.latency);
}
