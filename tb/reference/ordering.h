// Checks one hart's memory accesses against the memory model, by placing each in time.
//
// A store takes place in the cycle in which the RTL performs it. A load takes place in the earliest
// cycle, while it was in flight, that the ordering rules allow and in which it would have read the value
// that the RTL gave it. If there is such a cycle for every load, time is a global memory order.
//
// The accesses of an instruction are tentative until `ordering_accept`. A function that returns a
// string returns NULL if all is well, and otherwise the rule that was broken.
#ifndef TB_REFERENCE_ORDERING_H
#define TB_REFERENCE_ORDERING_H

#include "hart.h"
#include "history.h"
#include "lockstep.h"
#include "queue.h"

#define NEVER (UINT64_MAX / 2)

enum { ORDERING_FILTER_WORDS = 1024 };

// A store as the RTL reported it.
struct store_record {
    struct ref_access access;
    uint64_t data;
    uint64_t old_value;  // Of an atomic.
    uint64_t accepted, performed;
    uint8_t unperformed;
    uint8_t claimed;  // The bytes that instructions checked so far account for.
};

// The cycles of the latest load and store, or the cycles before which none may take place.
struct moments {
    uint64_t load, store;
};

struct ordering {
    struct history *history;
    unsigned hart;
    enum lockstep_ordering model;

    struct queue stores;  // Of `struct store_record`, in the order of acceptance.
    uint64_t first_unperformed, first_unclaimed;
    struct queue loads;                          // Those that can still constrain a later access to their bytes.
    uint64_t busy_until[ORDERING_FILTER_WORDS];  // By hash of address: saves searching the two queues.
    struct moments latest, latest_scalar, fenced;
    uint64_t reserved_since;
    struct ref_access reservation;

    uint64_t start, end;     // While the present instruction was in flight.
    struct queue tentative;  // Its accesses.
};

void ordering_init(struct ordering *ordering, struct history *history, unsigned hart, enum lockstep_ordering model);
void ordering_free(struct ordering *ordering);

// What the RTL reports.
void ordering_store_accepted(struct ordering *ordering, uint64_t cycle, struct ref_access access, uint64_t data);
const char *ordering_store_performed(struct ordering *ordering, uint64_t cycle, struct ref_access access,
                                     uint64_t data);

// The oldest store that is accepted and not performed, or NULL.
const struct store_record *ordering_oldest_unperformed(const struct ordering *ordering);

// Forgets any tentative accesses, and begins those of an instruction in flight from `start` to `end`.
void ordering_begin(struct ordering *ordering, uint64_t start, uint64_t end);

// Returns `wanted` if the load could have read that, and otherwise a value that it could have read.
uint64_t ordering_load(struct ordering *ordering, struct ref_access access, const uint64_t *wanted);

// The oldest store to the lowest byte of `access` that no instruction has claimed, or NULL.
struct store_record *ordering_find_store(const struct ordering *ordering, struct ref_access access);
void ordering_claim(struct ordering *ordering, struct store_record *record, uint8_t mask);

// Makes the tentative accesses final, as those of `instruction`. `culprit` receives the one at fault.
const char *ordering_accept(struct ordering *ordering, uint32_t instruction, struct ref_access *culprit);

#endif
