// Sharing the matrix unit among harts, queueing its commands, and waiting for it.
#include <flynn/matrix.h>
#include <flynn/parallel.h>

enum { MIE_EXTERNAL = 1 << 11, MSTATUS_INTERRUPTS = 1 << 3 };

// In 32-bit words, for a hart's machine context.
enum {
    PLIC_ENABLE = 0x2000 / 4,
    PLIC_ENABLE_STEP = 0x100 / 4,
    PLIC_CLAIM = 0x200004 / 4,
    PLIC_CLAIM_STEP = 0x2000 / 4
};

static volatile uint64_t *const registers = (volatile uint64_t *)FLYNN_MATRIX_BASE;
static volatile uint32_t *const plic = (volatile uint32_t *)FLYNN_PLIC_BASE;

static struct flynn_lock owner;
static _Thread_local unsigned room;  // The queue has at least this much, so most commands need no look at it.
static _Thread_local bool sleeps;

static union flynn_matrix_status read_status(void) {
    return (union flynn_matrix_status){registers[FLYNN_MATRIX_STATUS]};
}

void flynn_matrix_begin(void) {
    flynn_lock_acquire(&owner);
    room = FLYNN_MATRIX_QUEUE_DEPTH;
    flynn_fence();
}

void flynn_matrix_post(uint64_t word0, uint64_t word1, uint64_t word2, uint64_t word3) {
    while (room == 0) room = read_status().room;
    registers[FLYNN_MATRIX_COMMAND + 0] = word0;
    registers[FLYNN_MATRIX_COMMAND + 1] = word1;
    registers[FLYNN_MATRIX_COMMAND + 2] = word2;
    registers[FLYNN_MATRIX_COMMAND + 3] = word3;
    room--;
}

// With mstatus.MIE clear, the interrupt ends `wfi` without a trap. The program's own interrupts are
// taken when the unit is done.
__attribute__((noinline)) static void sleep_while_busy(void) {
    volatile uint32_t *enable = &plic[PLIC_ENABLE + PLIC_ENABLE_STEP * flynn_hart()];
    volatile uint32_t *claim = &plic[PLIC_CLAIM + PLIC_CLAIM_STEP * flynn_hart()];
    uint64_t mstatus = FLYNN_READ_CSR(mstatus), mie = FLYNN_READ_CSR(mie);
    FLYNN_CLEAR_CSR(mstatus, MSTATUS_INTERRUPTS);
    FLYNN_SET_CSR(mie, MIE_EXTERNAL);
    uint32_t enabled = *enable, threshold = claim[-1];
    plic[FLYNN_MATRIX_INTERRUPT] = 1;
    claim[-1] = 0;
    *enable = 1U << FLYNN_MATRIX_INTERRUPT;
    registers[FLYNN_MATRIX_CONTROL] = 1;

    while (*claim != FLYNN_MATRIX_INTERRUPT) __asm__ volatile("wfi");

    registers[FLYNN_MATRIX_CONTROL] = 0;
    *claim = FLYNN_MATRIX_INTERRUPT;
    *enable = enabled;
    claim[-1] = threshold;
    flynn_fence();
    FLYNN_WRITE_CSR(mie, mie);
    FLYNN_SET_CSR(mstatus, mstatus & MSTATUS_INTERRUPTS);
}

int flynn_matrix_end(void) {
    if (sleeps) sleep_while_busy();
    union flynn_matrix_status status = read_status();
    while (status.busy) status = read_status();
    registers[FLYNN_MATRIX_CLEAR] = 0;
    flynn_fence();
    flynn_lock_release(&owner);
    return status.error;
}

void flynn_matrix_use_interrupt(bool sleep) { sleeps = sleep; }
