// Judges a random hart's AMOs and store-conditionals.
#include "random_hart.h"
#include "stop.h"
#include <inttypes.h>

static uint64_t amo_result(enum memory_op op, uint64_t old, struct word_access operand) {
    // With the operands at the top of the word, one rule serves both widths.
    const unsigned shift = operand.mask == 0x0f ? 32 : 0;
    const uint64_t a = (old & byte_lanes(operand.mask)) << shift, b = (operand.data & byte_lanes(operand.mask))
                                                                      << shift;
    switch (op) {
    case MEM_ADD: return (a + b) >> shift;
    case MEM_XOR: return (a ^ b) >> shift;
    case MEM_AND: return (a & b) >> shift;
    case MEM_OR: return (a | b) >> shift;
    case MEM_MIN: return ((int64_t)a < (int64_t)b ? a : b) >> shift;
    case MEM_MAX: return ((int64_t)a > (int64_t)b ? a : b) >> shift;
    case MEM_MINU: return (a < b ? a : b) >> shift;
    case MEM_MAXU: return (a > b ? a : b) >> shift;
    default: return b >> shift;
    }
}

// An atomic is judged once it has both finished and been performed, in whichever order.
static void judge_atomic(struct random_hart *hart) {
    if (!hart->atomic.done || !hart->atomic.performed) return;
    const struct operation *operation = &hart->atomic.operation;
    const uint64_t old = hart->atomic.old, lanes = byte_lanes(operation->access.mask);
    const uint64_t due = amo_result(operation->op, old, operation->access);
    const uint64_t seen = operation->op == MEM_SC && hart->wrote_reserved ? old : hart->atomic.returned;
    if (((seen ^ old) | (hart->atomic.written ^ due)) & lanes)
        stop(CHECK_FAILED,
             "not atomic: C%u's operation %d on bytes %02x of %08x read %016" PRIx64 " and wrote %016" PRIx64
             ", not %016" PRIx64 " and %016" PRIx64,
             hart->tile, operation->op, operation->access.mask, operation->access.address, seen, hart->atomic.written,
             old, due);
    hart->wrote_reserved |= operation->access.address == hart->reserved.address;
    hart->atomic.done = hart->atomic.performed = false;
}

void random_hart_atomic_performed(struct random_hart *hart, struct word_access store) {
    const struct word_access *asked = hart->atomic.done ? &hart->atomic.operation.access : &hart->mem.access;
    if (hart->atomic.performed || store.address != asked->address || store.mask != asked->mask)
        stop(CHECK_FAILED, "C%u performed an atomic at %08x unasked", hart->tile, store.address);
    hart->atomic.old = oracle_perform_atomic(hart->tester->oracle, hart->tile, store);
    hart->atomic.written = store.data;
    hart->atomic.performed = true;
    judge_atomic(hart);
}

void finish_atomic(struct random_hart *hart, uint64_t returned) {
    hart->atomic.operation = hart->mem;
    hart->atomic.returned = returned;
    hart->atomic.done = true;
    judge_atomic(hart);
}

void finish_sc(struct random_hart *hart) {
    const struct word_access *access = &hart->mem.access;
    if (hart->view->failed) {
        if (hart->atomic.performed) stop(CHECK_FAILED, "C%u's failed SC wrote %08x", hart->tile, access->address);
        if (hart->mem.paired && ++hart->sc_failures > MOST_SC_FAILURES)
            stop(CHECK_FAILED, "no progress: C%u's LR/SC loop failed %d times", hart->tile, MOST_SC_FAILURES);
    } else {
        if (hart->reserved.mask == 0 || (hart->reserved.address ^ access->address) >= FLYNN_LINE_BYTES)
            stop(CHECK_FAILED, "C%u's SC at %08x succeeded without a reservation", hart->tile, access->address);
        hart->wrote_reserved |= hart->reserved.address != access->address || hart->reserved.mask != access->mask;
        hart->sc_failures = 0;
        hart->tester->sc_successes[hart->tile]++;
        finish_atomic(hart, hart->reserved.data);
    }
    hart->reserved.mask = 0;
}
