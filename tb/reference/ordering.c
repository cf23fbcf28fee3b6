#include "ordering.h"

#include <stdlib.h>

// An access of the hart, placed in time.
struct placed {
    struct ref_access access;
    uint64_t cycle;
    bool is_store;
    uint64_t record;  // For a store, its number in `stores`.
    bool forwarded;   // For a load, wholly from stores not yet performed.
};

static uint64_t later(uint64_t a, uint64_t b) { return a > b ? a : b; }

static struct store_record *record_at(const struct ordering *ordering, uint64_t number) {
    return queue_at(&ordering->stores, number);
}

static uint64_t *busy_until(struct ordering *ordering, uint32_t address) {
    return &ordering->busy_until[(address / 8 ^ address >> 13) % ORDERING_FILTER_WORDS];
}

void ordering_init(struct ordering *ordering, struct history *history, unsigned hart, enum lockstep_ordering model) {
    *ordering = (struct ordering){.history = history,
                                  .hart = hart,
                                  .model = model,
                                  .stores.item_size = sizeof(struct store_record),
                                  .loads.item_size = sizeof(struct placed),
                                  .tentative.item_size = sizeof(struct placed)};
}

void ordering_free(struct ordering *ordering) {
    queue_free(&ordering->stores);
    queue_free(&ordering->loads);
    queue_free(&ordering->tentative);
}

// ---- The RTL's stores ----

static void skip_performed(struct ordering *ordering) {
    uint64_t *first = &ordering->first_unperformed;
    while (*first < ordering->stores.back && !record_at(ordering, *first)->unperformed) ++*first;
}

const struct store_record *ordering_oldest_unperformed(const struct ordering *ordering) {
    return ordering->first_unperformed < ordering->stores.back ? record_at(ordering, ordering->first_unperformed)
                                                               : NULL;
}

void ordering_store_accepted(struct ordering *ordering, uint64_t cycle, struct ref_access access, uint64_t data) {
    if (access.kind == REF_ATOMIC) return;
    bool posted = access.kind == REF_DEVICE;
    queue_push(&ordering->stores, &(struct store_record){.access = access,
                                                         .data = data,
                                                         .accepted = cycle,
                                                         .performed = posted ? cycle : NEVER,
                                                         .unperformed = posted ? 0 : access.mask});
    skip_performed(ordering);
}

// Performs the buffered stores to `access` from before this cycle, over `*value`; returns their bytes.
static uint8_t perform(struct ordering *ordering, uint64_t cycle, struct ref_access access, uint64_t *value) {
    uint8_t covered = 0;
    for (uint64_t n = ordering->first_unperformed; n < ordering->stores.back; n++) {
        struct store_record *record = record_at(ordering, n);
        uint8_t mask = record->unperformed & access.mask;
        if (record->access.address != access.address || !mask || record->accepted >= cycle) continue;
        *value = merge(*value, record->data, byte_lanes(mask));
        covered |= mask;
        record->unperformed &= ~mask;
        record->performed = cycle;
    }
    return covered;
}

const char *ordering_store_performed(struct ordering *ordering, uint64_t cycle, struct ref_access access,
                                     uint64_t data) {
    uint64_t old = history_store(ordering->history, cycle, ordering->hart, access.address, access.mask, data);
    uint64_t value = data;
    uint8_t covered = perform(ordering, cycle, access, &value);
    if (access.kind == REF_ATOMIC) {
        queue_push(&ordering->stores, &(struct store_record){access, data, old, cycle, cycle, 0, 0});
        skip_performed(ordering);
        return covered ? "an atomic overtook an earlier store to its bytes" : NULL;
    }
    skip_performed(ordering);
    if (covered != access.mask) return "the cache performed a store that it had not accepted";
    return value != data ? "the cache performed a store with other data than it had accepted" : NULL;
}

// ---- The model's accesses ----

void ordering_begin(struct ordering *ordering, uint64_t start, uint64_t end) {
    for (const struct placed *undone; (undone = queue_front(&ordering->tentative)); ordering->tentative.front++) {
        if (!undone->is_store) continue;
        record_at(ordering, undone->record)->claimed &= ~undone->access.mask;
        if (undone->record < ordering->first_unclaimed) ordering->first_unclaimed = undone->record;
    }
    ordering->start = start;
    ordering->end = end;
}

// Lays over `*value` the hart's earlier stores that are not performed by `cycle`; returns their bytes.
static uint8_t forward(struct ordering *ordering, uint32_t address, uint64_t cycle, uint64_t *value) {
    uint8_t bytes = 0;
    if (*busy_until(ordering, address) <= cycle) return 0;
    for (uint64_t n = ordering->stores.front; n < ordering->stores.back; n++) {
        const struct store_record *record = record_at(ordering, n);
        if (record->access.address != address || record->performed <= cycle) continue;
        *value = merge(*value, record->data, byte_lanes(record->claimed));
        bytes |= record->claimed;
    }
    return bytes;
}

// The cycle of the latest earlier load of these bytes. A store to them ends the need to follow it.
static uint64_t same_address_floor(struct ordering *ordering, struct ref_access access, bool overwrite) {
    uint64_t floor = 0;
    if (*busy_until(ordering, access.address) <= ordering->start) return 0;
    for (uint64_t n = ordering->loads.front; n < ordering->loads.back; n++) {
        struct placed *load = queue_at(&ordering->loads, n);
        if (load->access.address != access.address || !(load->access.mask & access.mask)) continue;
        floor = later(floor, load->cycle);
        if (overwrite) load->access.mask &= ~access.mask;
    }
    return floor;
}

// The cycle before which the rules other than those on one address let no such access take place.
// The stronger models bind scalar accesses only.
static uint64_t floor_of(const struct ordering *ordering, const struct placed *placed) {
    uint64_t floor = placed->is_store ? ordering->fenced.store : ordering->fenced.load;
    if (ordering->model == LOCKSTEP_RVWMO || placed->access.kind == REF_VECTOR) return floor;
    bool follows_stores =
        placed->is_store ? ordering->model >= LOCKSTEP_TSO : ordering->model == LOCKSTEP_SC && !placed->forwarded;
    return later(floor, later(ordering->latest_scalar.load, follows_stores ? ordering->latest_scalar.store : 0));
}

uint64_t ordering_load(struct ordering *ordering, struct ref_access access, const uint64_t *wanted) {
    uint64_t value = 0;
    struct placed load = {.access = access};
    load.forwarded = !(access.mask & ~forward(ordering, access.address, ordering->start, &value));
    uint64_t floor =
        later(later(ordering->start, floor_of(ordering, &load)), same_address_floor(ordering, access, false));

    struct version version = history_at(ordering->history, access.address, later(floor, ordering->end));
    for (bool newest = true;; newest = false, version = history_before(ordering->history, version)) {
        uint64_t cycle = later(version.since, floor);
        uint64_t candidate = version.value;
        forward(ordering, access.address, cycle, &candidate);
        if (newest || !wanted || !((candidate ^ *wanted) & byte_lanes(access.mask))) {
            value = candidate;
            load.cycle = cycle;
        }
        if (version.since <= floor) break;
    }
    queue_push(&ordering->tentative, &load);
    return value;
}

struct store_record *ordering_find_store(const struct ordering *ordering, struct ref_access access) {
    uint8_t lowest = access.mask & -access.mask;
    for (uint64_t n = ordering->first_unclaimed; n < ordering->stores.back; n++) {
        struct store_record *record = record_at(ordering, n);
        if (record->access.address == access.address && (record->access.mask & ~record->claimed & lowest))
            return record;
    }
    return NULL;
}

static bool is_claimed(const struct store_record *record) { return record->claimed == record->access.mask; }

void ordering_claim(struct ordering *ordering, struct store_record *record, uint8_t mask) {
    uint64_t *first = &ordering->first_unclaimed;
    uint64_t number = *first;
    while (record_at(ordering, number) != record) number++;
    struct placed store = {record->access, record->performed, true, number, false};
    store.access.mask = mask;
    queue_push(&ordering->tentative, &store);
    record->claimed |= mask;
    while (*first < ordering->stores.back && is_claimed(record_at(ordering, *first))) ++*first;
}

// ---- Preserved program order ----

static void fence(struct ordering *ordering, uint32_t instruction) {
    enum { WRITES = 1, READS = 2, FENCE_TSO = 0x833 };
    unsigned before = bits(instruction, 25, 24);
    unsigned after = bits(instruction, 21, 20);
    uint64_t loads = before & READS ? ordering->latest.load : 0;
    uint64_t all = later(loads, before & WRITES ? ordering->latest.store : 0);
    if (after & READS)
        ordering->fenced.load = later(ordering->fenced.load, bits(instruction, 31, 20) == FENCE_TSO ? loads : all);
    if (after & WRITES) ordering->fenced.store = later(ordering->fenced.store, all);
}

static bool reservation_was_broken(const struct ordering *ordering, uint64_t cycle) {
    struct version version = history_at(ordering->history, ordering->reservation.address, cycle);
    for (; version.since > ordering->reserved_since; version = history_before(ordering->history, version)) {
        if (version.agent != ordering->hart && (version.mask & ordering->reservation.mask)) return true;
    }
    return false;
}

static const char *check_atomic(struct ordering *ordering, uint32_t instruction, const struct placed *placed) {
    // A load's cycle is the earliest possible, and it may well have been later.
    uint64_t latest = placed->is_store ? placed->cycle : ordering->end;
    bool releases = bit(instruction, 25) && (placed->is_store || bit(instruction, 26));
    if (releases && latest < later(ordering->latest.load, ordering->latest.store)) {
        return "an atomic with release ordering overtook an earlier access";
    }
    if (bits(instruction, 31, 27) == AMO_SC && reservation_was_broken(ordering, placed->cycle)) {
        return "a store-conditional succeeded although another agent had written the reserved word";
    }
    if (!placed->is_store) {
        ordering->reservation = placed->access;
        ordering->reserved_since = ordering->end;
    }
    if (bit(instruction, 26)) {
        ordering->fenced =
            (struct moments){later(ordering->fenced.load, placed->cycle), later(ordering->fenced.store, placed->cycle)};
    }
    return NULL;
}

static const char *check(struct ordering *ordering, uint32_t instruction, const struct placed *placed) {
    if (placed->is_store) {
        if (placed->cycle < floor_of(ordering, placed))
            return "a store was performed before an access that it must follow";
        if (placed->cycle <= same_address_floor(ordering, placed->access, true)) {
            return "a store was performed before an earlier load of its bytes took its value";
        }
    } else if (placed->cycle > ordering->end) {
        return "a load finished before an access that it must follow";
    }
    return placed->access.kind == REF_ATOMIC ? check_atomic(ordering, instruction, placed) : NULL;
}

static void advance(struct moments *moments, const struct placed *placed) {
    uint64_t *moment = placed->is_store ? &moments->store : &moments->load;
    *moment = later(*moment, placed->cycle);
}

static void remember(struct ordering *ordering, const struct placed *placed) {
    advance(&ordering->latest, placed);
    if (placed->access.kind != REF_VECTOR) advance(&ordering->latest_scalar, placed);
    if (placed->cycle <= ordering->start) return;
    uint64_t *until = busy_until(ordering, placed->access.address);
    *until = later(*until, placed->cycle);
    if (!placed->is_store) queue_push(&ordering->loads, placed);
}

// No later instruction starts before this one, so what took place by its start no longer matters.
static const char *forget_the_past(struct ordering *ordering, struct ref_access *culprit) {
    for (const struct placed *load; (load = queue_front(&ordering->loads)) && load->cycle <= ordering->start;) {
        ordering->loads.front++;
    }
    for (const struct store_record *record; (record = queue_front(&ordering->stores)); ordering->stores.front++) {
        if (record->performed >= ordering->start || record->unperformed) break;
        if (is_claimed(record)) continue;
        *culprit = record->access;
        culprit->mask &= ~record->claimed;
        return "the RTL made a store that no instruction accounts for";
    }
    return NULL;
}

const char *ordering_accept(struct ordering *ordering, uint32_t instruction, struct ref_access *culprit) {
    struct queue *accesses = &ordering->tentative;
    for (uint64_t n = accesses->front; n < accesses->back; n++) {
        const struct placed *placed = queue_at(accesses, n);
        const char *broken = placed->access.kind == REF_DEVICE ? NULL : check(ordering, instruction, placed);
        *culprit = placed->access;
        if (broken) return broken;
    }
    for (const struct placed *placed; (placed = queue_front(accesses)); accesses->front++) {
        if (placed->access.kind != REF_DEVICE) remember(ordering, placed);
    }
    if (opcode_of(instruction) == MISC_MEM && funct3_of(instruction) == 0) fence(ordering, instruction);
    return forget_the_past(ordering, culprit);
}
