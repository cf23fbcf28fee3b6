// Answers the model's questions about the world outside its hart. Where the specification allows
// several answers, the one that explains what the RTL did is given.
#include "checker.h"

#include <inttypes.h>
#include <stdarg.h>
#include <string.h>

// How long after an instruction's end the data cache may report its store.
enum { REPORTING_CYCLES = 4 };

void checker_differ(struct checker *checker, const char *format, ...) {
    if (checker->verdict != SAME) return;
    checker->verdict = DIFFERENT;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(checker->difference, sizeof checker->difference, format, arguments);
    va_end(arguments);
}

static void postpone(struct checker *checker) {
    if (checker->verdict == SAME) checker->verdict = NOT_YET;
}

static uint16_t fetch(void *context, uint32_t address) {
    struct checker *checker = context;
    const struct event *event = checker->event;
    struct history *history = checker->lockstep->history;
    uint64_t instruction = event->trapped ? event->tval : event->instruction;
    uint16_t wanted = (uint16_t)(instruction >> 16 * checker->fetched_parcels++);
    unsigned shift = address % 8 * 8;

    struct version version = history_at(history, address, event->cycle);
    uint16_t newest = (uint16_t)(version.value >> shift);
    if (event->trapped && event->cause != ILLEGAL_INSTRUCTION) return newest;
    while ((uint16_t)(version.value >> shift) != wanted) {
        if (version.since <= checker->fetch_floor) return newest;
        version = history_before(history, version);
    }
    return wanted;
}

static uint64_t read_page_table(void *context, uint32_t address) {
    struct checker *checker = context;
    struct version version = history_at(checker->lockstep->history, address, checker->walk_cycle);
    if (version.since > checker->walk_floor && version.since > checker->staler_walk_cycle) {
        checker->staler_walk_cycle = version.since - 1;
    }
    return version.value;
}

static bool load_device(struct checker *checker, struct ref_access access, uint64_t *data) {
    const struct device_load *load = queue_front(&checker->device_loads);
    checker->took_device_load = load && load->address == access.address && load->cycle <= checker->event->finished;
    if (checker->took_device_load)
        *data = load->data;
    else if (!checker->event->trapped)
        checker_differ(checker, "the RTL did not read the device at %#" PRIx32, access.address);
    return !checker->event->trapped;
}

// The store of the RTL that answers to one of the model.
static struct store_record *match_store(struct checker *checker, struct ref_access access) {
    const struct lockstep *lockstep = checker->lockstep;
    uint64_t deadline = checker->ordering.end + REPORTING_CYCLES;
    struct store_record *record = ordering_find_store(&checker->ordering, access);
    if (record && record->accepted <= deadline && record->access.kind == access.kind) {
        if (record->unperformed && !lockstep->finishing) postpone(checker);
        return record;
    }
    if (lockstep->cycle <= deadline) postpone(checker);
    checker_differ(checker, "the RTL made no such store to the word at %#" PRIx32 " (bytes %#04x)", access.address,
                   access.mask);
    return NULL;
}

static bool load(void *context, struct ref_access access, uint64_t *data) {
    struct checker *checker = context;
    const struct event *event = checker->event;
    if (access.kind == REF_DEVICE) return load_device(checker, access, data);
    if (access.kind != REF_VECTOR) checker->last_load = access;
    if (access.kind == REF_ATOMIC && bits(checker->model.outcome.instruction, 31, 27) != AMO_LR) {
        const struct store_record *record = match_store(checker, access);
        *data = record ? record->old_value : 0;
        return true;
    }
    // A load into x0 shows neither what it read nor when.
    if (access.kind == REF_SCALAR && !event->writes) return true;
    uint64_t wanted = 0;
    if (access.kind == REF_VECTOR)
        memcpy(&wanted, checker->rtl_v + access.target, (size_t)__builtin_popcount(access.mask));
    else
        wanted = event->value >> 8 * access.target;
    wanted <<= 8 * __builtin_ctz(access.mask);
    *data = ordering_load(&checker->ordering, access, access.kind == REF_VECTOR || event->writes ? &wanted : NULL);
    return true;
}

static void store(void *context, struct ref_access access, uint64_t data) {
    struct checker *checker = context;
    while (access.mask && checker->verdict == SAME) {
        struct store_record *record = match_store(checker, access);
        if (!record) return;
        uint8_t mask = access.mask & record->access.mask & ~record->claimed;
        uint64_t lanes = byte_lanes(mask);
        if ((record->data ^ data) & lanes) {
            checker_differ(checker,
                           "to the word at %#" PRIx32 " (bytes %#04x) the RTL stored %016" PRIx64
                           ", the reference %016" PRIx64,
                           access.address, mask, record->data & lanes, data & lanes);
        }
        ordering_claim(&checker->ordering, record, mask);
        access.mask &= ~mask;
    }
}

static bool may_store_conditionally(void *context, uint32_t address) {
    struct checker *checker = context;
    if (checker->event->writes) return checker->event->value == 0;
    const struct store_record *record =
        ordering_find_store(&checker->ordering, (struct ref_access){REF_ATOMIC, address & ~7U, 1 << address % 8, 0});
    return record && record->access.kind == REF_ATOMIC && record->accepted <= checker->event->cycle;
}

static uint64_t read_outside_csr(void *context, unsigned number) {
    (void)number;
    return ((const struct checker *)context)->event->value;
}

static bool run_custom(void *context, uint64_t *result) {
    const struct event *event = ((const struct checker *)context)->event;
    *result = event->value;
    return !event->trapped;
}

const struct ref_environment checker_environment = {
    .fetch = fetch,
    .read_page_table = read_page_table,
    .load = load,
    .store = store,
    .may_store_conditionally = may_store_conditionally,
    .read_outside_csr = read_outside_csr,
    .run_custom = run_custom,
};
