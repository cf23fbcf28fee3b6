// The inside of `struct lockstep`: what the RTL has reported, and the checker of each hart.
#ifndef TB_REFERENCE_CHECKER_H
#define TB_REFERENCE_CHECKER_H

#include "matrix.h"
#include "ordering.h"

enum { CHECKER_TRAIL = 8, CHECKER_VECTOR_BYTES = 32 * REF_MAX_VLEN / 8 };

// A commit or a trap, of either side.
struct event {
    uint64_t cycle;
    uint64_t finished;  // The cycle of its register write; NEVER while that is awaited.
    uint64_t pc;
    uint32_t instruction;  // The RTL does not report it with a trap.
    enum ref_file writes;
    unsigned rd;
    uint64_t value;
    bool trapped;
    uint64_t cause, tval;
    bool has_tag;  // The vector unit reports on it.
};

struct vector_write {
    uint64_t cycle, tag;
    unsigned offset;
    uint8_t mask;
    uint64_t data;
};

struct device_load {
    uint64_t cycle;
    uint32_t address;
    uint64_t data;
};

enum verdict { SAME, DIFFERENT, NOT_YET };

struct checker {
    struct lockstep *lockstep;
    struct ref_hart model;
    struct ordering ordering;

    struct queue events;         // Not yet checked.
    struct queue vector_writes;  // In the order of their arrival.
    struct queue vector_ends;    // The cycle in which each tag was done, or NEVER; numbered by tag.
    struct queue device_loads;

    // The vector registers: the model's, the same before the present instruction, and the RTL's after it.
    uint8_t model_v[CHECKER_VECTOR_BYTES], old_v[CHECKER_VECTOR_BYTES], rtl_v[CHECKER_VECTOR_BYTES];

    // Fetches and page walks may see what memory held at any time since the last fence.i or sfence.vma.
    uint64_t fetch_floor, walk_floor;

    // The present attempt at the oldest event.
    const struct event *event;
    enum verdict verdict;
    char difference[200];
    uint64_t walk_cycle, staler_walk_cycle;
    unsigned fetched_parcels;
    bool took_device_load;
    struct ref_access last_load;  // From RAM, by a scalar instruction.

    uint64_t checked;
    struct event trail[CHECKER_TRAIL];  // The last events checked; `events.front` numbers them.
};

struct lockstep {
    struct lockstep_options options;
    struct history *history;
    struct matrix_model *matrix;  // NULL until the unit is used.
    uint64_t cycle;               // The one being reported.
    struct queue arrivals;        // Reports that are applied at its end.
    bool finishing, failed;
    struct checker checkers[];
};

// checker.c
void checker_init(struct checker *checker, struct lockstep *lockstep, unsigned hart);
void checker_free(struct checker *checker);
// Checks every event whose effects are all known.
void checker_advance(struct checker *checker);
// What the oldest event is waiting for, or NULL.
const char *checker_awaits(const struct checker *checker);

// checker_memory.c: the model's view of the RTL's memory and devices.
extern const struct ref_environment checker_environment;
// Ends the present attempt with a difference, unless it has one already.
void checker_differ(struct checker *checker, const char *format, ...) __attribute__((format(printf, 2, 3)));

// lockstep_matrix.c
void lockstep_matrix_advance(struct lockstep *lockstep);
void lockstep_matrix_write(struct lockstep *lockstep, uint32_t address, uint8_t mask, uint64_t data);

// checker_report.c. Both fail the run; the second shows the oldest event beside the model's.
void checker_fail(struct checker *checker, const char *rule, struct ref_access access);
void checker_fail_event(struct checker *checker, const struct ref_hart *before, const struct event *expected);

#endif
