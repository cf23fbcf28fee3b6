// Uses every port of a tile's two caches at random, keeping only the promises that a real hart keeps.
#include "random_hart.h"
#include "stop.h"
#include <inttypes.h>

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
