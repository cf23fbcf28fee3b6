// Uses every port of a tile's two caches at random, keeping only the promises that a real hart keeps.
#include "stop.h"
#include "tester.h"
#include <inttypes.h>

enum {
    ROW_WORDS = FLYNN_LANES > 0 ? FLYNN_LANES : 1,
    ROW_BYTES = 8 * ROW_WORDS,
    FETCH_WORDS = 4,
    LATE_LOADS = 32,
    ROW_READS = 4,
    MOST_BUFFERED = 100,   // Stores before a fence, so that oracle_fresh_data() cannot repeat itself.
    MOST_SC_FAILURES = 50  // In a row, in loops that the ISA guarantees to end.
};

struct operation {
    enum { ABSENT, ACCESS, FENCE, FENCE_I, CLEAR_RESERVATION } kind;
    enum memory_op op;
    bool device, blocking, paired;
    struct word_access access;
    unsigned delay;  // Cycles to wait once the one before has finished.
    unsigned tag;
    uint64_t since;
};

struct random_hart {
    struct tester *tester;
    unsigned tile;
    struct hart_drive now, *next;
    const struct hart_view *view;

    struct operation ex, mem;
    uint32_t line;  // The last that it chose.
    struct load late[LATE_LOADS];
    uint32_t late_tags;  // Those in use.
    uint64_t device_stores;

    struct word_access reserved;  // By the last LR, with the data that it read; no mask if there is none.
    bool wrote_reserved;
    unsigned sc_failures;
    struct {
        bool done, performed;
        struct operation operation;
        uint64_t returned, old, written;
    } atomic;

    struct load rows[ROW_READS][ROW_WORDS];
    unsigned rows_asked, rows_answered;
    uint64_t row_read_since, row_write_since, row_hint_since;

    bool fetching;  // Last cycle, at `fetched`.
    uint32_t fetched;
    uint64_t fetch_since, fenced_at, invalidated_at;
};

struct random_hart *random_hart_create(struct tester *tester, unsigned tile) {
    struct random_hart *hart = calloc(1, sizeof *hart);
    if (hart == NULL) stop(CANNOT_RUN, "out of memory");
    hart->tester = tester;
    hart->tile = tile;
    hart->next = &tester->bench->pins.drive[tile];
    hart->view = &tester->bench->pins.view[tile];
    hart->line = pool_address(0);
    return hart;
}

static uint64_t cycle(const struct random_hart *hart) { return hart->tester->bench->cycle; }

static uint32_t choose_address(struct random_hart *hart, unsigned alignment) {
    if (!chance(hart->tester, hart->tester->mood.loyalty)) hart->line = any_line(hart->tester);
    return hart->line + (below(hart->tester, FLYNN_LINE_BYTES) & -alignment);
}

static bool same_row(uint32_t left, uint32_t right) { return left / ROW_BYTES == right / ROW_BYTES; }

static bool has_buffered_enough(const struct random_hart *hart) {
    return oracle_unperformed(hart->tester->oracle, hart->tile) > MOST_BUFFERED;
}

static void accept_store(struct random_hart *hart, struct word_access store) {
    hart->wrote_reserved |= store.address == hart->reserved.address;
    oracle_accept_store(hart->tester->oracle, hart->tile, store);
}

// ---- Atomics ----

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

static void finish_atomic(struct random_hart *hart, uint64_t returned) {
    hart->atomic.operation = hart->mem;
    hart->atomic.returned = returned;
    hart->atomic.done = true;
    judge_atomic(hart);
}

static void finish_sc(struct random_hart *hart) {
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

// ---- The scalar port ----

static void finish_device(struct random_hart *hart) {
    const uint32_t address = hart->mem.access.address;
    if (hart->mem.op == MEM_STORE) {
        hart->device_stores++;
        return;
    }
    hart->tester->devices_beside_refills += hart->late_tags != 0;
    if (hart->view->failed != device_refuses(address) ||
        (!hart->view->failed && hart->view->data != device_value(address, hart->device_stores)))
        stop(CHECK_FAILED, "wrong data: C%u read %016" PRIx64 " from the device at %08x", hart->tile, hart->view->data,
             address);
}

static void finish_load(struct random_hart *hart) {
    const struct operation *mem = &hart->mem;
    struct load load = {.agent = hart->tile, .address = mem->access.address, .mask = mem->access.mask};
    load.since = mem->since;
    oracle_accept_load(hart->tester->oracle, &load);
    if (!hart->view->deferred) {
        oracle_check_load(hart->tester->oracle, &load, hart->view->data);
        return;
    }
    if (mem->blocking || mem->op == MEM_LR) stop(CHECK_FAILED, "C%u deferred a blocking load", hart->tile);
    hart->late[mem->tag % LATE_LOADS] = load;
    hart->late_tags |= 1U << mem->tag % LATE_LOADS;
}

static void finish_access(struct random_hart *hart) {
    const struct operation *mem = &hart->mem;
    if (mem->device) {
        finish_device(hart);
    } else if (mem->op == MEM_LOAD) {
        finish_load(hart);
    } else if (mem->op == MEM_STORE) {
        accept_store(hart, mem->access);
    } else if (mem->op == MEM_LR) {
        finish_load(hart);
        hart->reserved = (struct word_access){mem->access.address, mem->access.mask, hart->view->data};
        hart->wrote_reserved = false;
    } else if (mem->op == MEM_SC) {
        finish_sc(hart);
    } else if (mem->op >= MEM_SWAP) {
        finish_atomic(hart, hart->view->data);
    }
}

// Returns whether the operation in MEM ends in this cycle.
static bool finish(struct random_hart *hart) {
    if (hart->mem.kind == ACCESS) {
        if (hart->view->access_done) finish_access(hart);
        return hart->view->access_done;
    }
    if (hart->mem.kind == CLEAR_RESERVATION) {
        hart->reserved.mask = 0;
        return true;
    }
    if (!hart->view->drained || hart->now.row_write_valid) return false;
    if (oracle_unperformed(hart->tester->oracle, hart->tile) != 0 || hart->late_tags != 0)
        stop(CHECK_FAILED, "C%u says that it has drained too soon", hart->tile);
    if (hart->mem.kind == FENCE_I) {
        hart->next->fetch_invalidate = true;
        hart->fenced_at = cycle(hart);
    }
    return true;
}

static enum activity choose_activity(struct tester *tester) {
    unsigned total = 0, activity = 0;
    for (unsigned i = 0; i <= DO_NOTHING; i++) total += tester->mood.weights[i];
    for (unsigned place = below(tester, total); place >= tester->mood.weights[activity]; activity++)
        place -= tester->mood.weights[activity];
    return activity;
}

static struct operation choose_operation(struct random_hart *hart) {
    struct tester *tester = hart->tester;
    if (hart->mem.kind == ACCESS && hart->mem.op == MEM_LR && hart->mem.paired)
        return (struct operation){ACCESS, MEM_SC, .paired = true, .access = hart->mem.access,
                                  .delay = below(tester, 15)};
    if (has_buffered_enough(hart)) return (struct operation){.kind = FENCE};

    const enum activity activity = choose_activity(tester);
    if (activity == DO_NOTHING) return (struct operation){.kind = ABSENT};
    const unsigned first = below(tester, 8), count = 1 + below(tester, 8 - first);
    struct operation operation = {ACCESS, .access = {choose_address(hart, 8), ((1U << count) - 1) << first, 0}};
    if (activity >= DO_AMO || chance(tester, 100)) operation.access.mask = (uint8_t[]){0xff, 0x0f, 0xf0}[first % 3];
    switch (activity) {
    case DO_LOAD: operation.blocking = chance(tester, 32); break;
    case DO_STORE: operation.op = MEM_STORE; break;
    case DO_AMO: operation.op = MEM_SWAP + below(tester, MEM_MAXU - MEM_SWAP + 1); break;
    case DO_LR_SC: operation.op = MEM_LR, operation.paired = true; break;
    case DO_STRAY_LR_SC:
        operation.op = MEM_LR + below(tester, 2);
        if (operation.op == MEM_SC && hart->reserved.mask != 0 && chance(tester, 200))
            operation.access = hart->reserved;
        if (chance(tester, 32)) operation.kind = CLEAR_RESERVATION;
        break;
    case DO_PREFETCH: operation.op = MEM_PREFETCH_READ + below(tester, 2); break;
    case DO_DEVICE:
        operation.op = below(tester, 2);
        operation.device = operation.blocking = true;
        operation.access.address = FLYNN_EXTERNAL_BASE + hart->tile * DEVICE_PAGE + (below(tester, DEVICE_PAGE) & ~7U);
        operation.access.mask = 0xff;
        break;
    default: operation.kind = FENCE + below(tester, 2);
    }
    return operation;
}

// A hart keeps its scalar and vector accesses to one row apart, and has a register free for each load.
static bool may_enter_mem(struct random_hart *hart) {
    const uint32_t address = hart->ex.access.address;
    if (hart->ex.delay > 0) return --hart->ex.delay, false;
    return !hart->atomic.done && ~hart->late_tags != 0 &&
           !(hart->next->row_read_valid && same_row(hart->next->row_read_address, address)) &&
           !(hart->next->row_write_valid && same_row(hart->next->row_write_address, address));
}

static void enter_mem(struct random_hart *hart) {
    struct tester *tester = hart->tester;
    struct hart_drive *next = hart->next;
    struct operation *mem = &hart->mem;
    *mem = hart->ex;
    hart->ex.kind = ABSENT;
    mem->since = cycle(hart) + 1;
    mem->tag = below(tester, 128) * LATE_LOADS + __builtin_ctz(~hart->late_tags);
    mem->access.data = (uint64_t)draw(tester) << 32 | draw(tester);
    if (mem->op == MEM_STORE)
        mem->access.data =
            mem->device ? hart->device_stores : oracle_fresh_data(tester->oracle, hart->tile, mem->access.address);
    next->op = mem->op;
    next->device = mem->device;
    next->blocking = mem->blocking;
    next->address = mem->access.address + __builtin_ctz(mem->access.mask | 0x80);
    next->mask = mem->access.mask;
    next->data = mem->access.data;
    next->tag = mem->tag;
    next->pc_hash = below(tester, 2);
}

static void step_scalar(struct random_hart *hart) {
    struct hart_drive *next = hart->next;
    if (hart->mem.kind != ABSENT) check_progress(hart->tester, hart->tile, hart->mem.since, "an access or fence");
    if (hart->atomic.done) check_progress(hart->tester, hart->tile, hart->atomic.operation.since, "an atomic's write");
    if (hart->mem.kind == ABSENT && hart->ex.kind != ABSENT && may_enter_mem(hart)) enter_mem(hart);
    if (hart->ex.kind == ABSENT) hart->ex = choose_operation(hart);

    next->access_valid = hart->mem.kind == ACCESS;
    next->drain_request = hart->mem.kind == FENCE || hart->mem.kind == FENCE_I;
    next->reservation_clear = hart->mem.kind == CLEAR_RESERVATION;
    // A lookup is a hint: it may be missing, or be for an instruction that is then cancelled.
    next->lookup_valid = hart->ex.kind == ACCESS && chance(hart->tester, 245);
    next->lookup_address = chance(hart->tester, 245) ? hart->ex.access.address : any_line(hart->tester);
}

static void step_late_loads(struct random_hart *hart) {
    if (hart->view->late_load_valid && hart->now.late_load_ready) {
        const unsigned tag = hart->view->late_load_tag % LATE_LOADS;
        if (!(hart->late_tags >> tag & 1)) stop(CHECK_FAILED, "C%u returned a load unasked", hart->tile);
        oracle_check_load(hart->tester->oracle, &hart->late[tag], hart->view->late_load_data);
        hart->late_tags &= ~(1U << tag);
    }
    for (uint32_t tags = hart->late_tags; tags != 0; tags &= tags - 1)
        check_progress(hart->tester, hart->tile, hart->late[__builtin_ctz(tags)].since, "a deferred load");
    hart->next->late_load_ready = is_ready(hart->tester);
}

// ---- The vector unit's ports ----

static void finish_rows(struct random_hart *hart) {
    const struct hart_drive *now = &hart->now;
    struct tester *tester = hart->tester;
    if (hart->view->row_valid) {
        if (hart->rows_answered == hart->rows_asked) stop(CHECK_FAILED, "C%u returned a row unasked", hart->tile);
        for (unsigned i = 0; i < ROW_WORDS; i++)
            oracle_check_load(tester->oracle, &hart->rows[hart->rows_answered % ROW_READS][i], hart->view->row_data[i]);
        hart->rows_answered++;
    }
    if (now->row_read_valid && hart->view->row_read_ready) {
        for (unsigned i = 0; i < ROW_WORDS; i++) {
            struct load *load = &hart->rows[hart->rows_asked % ROW_READS][i];
            *load = (struct load){hart->tile, now->row_read_address + 8 * i, (uint8_t)(now->row_read_mask >> 8 * i),
                                  .since = hart->row_read_since};
            oracle_accept_load(tester->oracle, load);
        }
        hart->rows_asked++;
        hart->next->row_read_valid = false;
        tester->operations++;
    }
    if (now->row_write_valid && hart->view->row_write_ready) {
        for (unsigned i = 0; i < ROW_WORDS; i++)
            accept_store(hart, (struct word_access){now->row_write_address + 8 * i, now->row_write_mask >> 8 * i,
                                                    now->row_write_data[i]});
        hart->next->row_write_valid = false;
        tester->operations++;
    }
    if (hart->view->row_hint_ready) hart->next->row_hint_valid = false;

    if (now->row_read_valid || hart->rows_answered != hart->rows_asked)
        check_progress(tester, hart->tile, hart->row_read_since, "a row's read");
    if (now->row_write_valid) check_progress(tester, hart->tile, hart->row_write_since, "a row's write");
    if (now->row_hint_valid) check_progress(tester, hart->tile, hart->row_hint_since, "a hint");
}

static uint64_t choose_row_mask(struct tester *tester) {
    const uint64_t mask = chance(tester, 128) ? UINT64_MAX : (uint64_t)draw(tester) << 32 | draw(tester) | 1;
    return mask & UINT64_MAX >> (64 - ROW_BYTES);
}

static void offer_row(struct random_hart *hart) {
    struct tester *tester = hart->tester;
    struct hart_drive *next = hart->next;
    const uint32_t address = choose_address(hart, ROW_BYTES);
    const unsigned port = below(tester, 5);
    if (next->drain_request || (next->access_valid && same_row(next->address, address)) ||
        (hart->atomic.done && same_row(hart->atomic.operation.access.address, address)) ||
        (next->row_read_valid && same_row(next->row_read_address, address)) ||
        (next->row_write_valid && same_row(next->row_write_address, address)))
        return;

    if (port < 2 && !next->row_read_valid && hart->rows_asked - hart->rows_answered < ROW_READS) {
        next->row_read_valid = true;
        next->row_read_address = address;
        next->row_read_mask = choose_row_mask(tester);
        hart->row_read_since = cycle(hart) + 1;
    } else if (port / 2 == 1 && !next->row_write_valid && !has_buffered_enough(hart)) {
        next->row_write_valid = true;
        next->row_write_address = address;
        next->row_write_mask = choose_row_mask(tester);
        for (unsigned i = 0; i < ROW_WORDS; i++)
            next->row_write_data[i] = oracle_fresh_data(tester->oracle, hart->tile, address + 8 * i);
        hart->row_write_since = cycle(hart) + 1;
    } else if (port == 4 && !next->row_hint_valid) {
        next->row_hint_valid = true;
        next->row_hint_address = address;
        next->row_hint_write = below(tester, 2);
        hart->row_hint_since = cycle(hart) + 1;
    }
}

// ---- Instruction fetch, which need see only what was performed before the last fence.i ----

static void step_fetch(struct random_hart *hart) {
    struct hart_drive *next = hart->next;
    const bool hit = hart->fetching && hart->view->fetch_hit;
    for (unsigned i = 0; hit && i < FETCH_WORDS; i++) {
        const struct load load = {NO_AGENT, hart->fetched + 8 * i, 0xff, .since = hart->invalidated_at};
        oracle_check_load(hart->tester->oracle, &load, hart->view->fetch_row[i]);
    }
    if (hart->now.fetch_invalidate) hart->invalidated_at = hart->fenced_at;
    hart->tester->operations += hit;

    // It asks until it hits, unless a branch sends it elsewhere.
    if (!next->fetch_valid || (hit && hart->fetched == next->fetch_address) || chance(hart->tester, 1)) {
        next->fetch_valid = wants(hart->tester, DO_FETCH);
        next->fetch_address = any_line(hart->tester) + (below(hart->tester, FLYNN_LINE_BYTES) & -8 * FETCH_WORDS);
        if (hit || !hart->now.fetch_valid) hart->fetch_since = cycle(hart);
    }
    check_progress(hart->tester, hart->tile, hart->fetch_since, "a fetch");
    hart->fetching = hart->now.fetch_valid;
    hart->fetched = hart->now.fetch_address;
}

void random_hart_step(struct random_hart *hart) {
    struct hart_drive *next = hart->next;
    hart->now = *next;
    next->fetch_invalidate = false;

    if (hart->mem.kind != ABSENT && finish(hart)) {
        hart->mem.kind = ABSENT;
        hart->tester->operations++;
    }
    step_late_loads(hart);
    finish_rows(hart);
    step_scalar(hart);
    if (FLYNN_LANES > 0 && wants(hart->tester, DO_ROWS)) offer_row(hart);
    step_fetch(hart);
    check_progress(hart->tester, hart->tile, oracle_waiting_since(hart->tester->oracle, hart->tile), "a store");

    next->awake = next->fetch_valid || next->fetch_invalidate || hart->fetching || hart->ex.kind != ABSENT ||
                  hart->mem.kind != ABSENT || hart->late_tags != 0 || next->row_read_valid || next->row_write_valid ||
                  next->row_hint_valid || hart->rows_answered != hart->rows_asked;
}
