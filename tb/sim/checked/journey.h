// One instruction's way through the pipeline, and the two writers that draw finished ones.
#ifndef TB_SIM_CHECKED_JOURNEY_H
#define TB_SIM_CHECKED_JOURNEY_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

// From STAGE_VECTOR_LOAD on, the order is that of vector_pkg's sequencer_e.
enum stage {
    STAGE_FETCH,
    STAGE_DECODE,
    STAGE_EXECUTE,
    STAGE_MEMORY,
    STAGE_WRITE_BACK,
    STAGE_MISS,
    STAGE_DIVIDE,
    STAGE_FLOAT,
    STAGE_VECTOR_QUEUE,
    STAGE_VECTOR_PIPE,
    STAGE_VECTOR_LOAD,
    STAGE_VECTOR_STORE,
    STAGE_VECTOR_ADD,
    STAGE_VECTOR_MULTIPLY,
    STAGE_VECTOR_CROSS,
};

// Cycles spent in one way, from `cycle` to the next leg's.
struct leg {
    uint64_t cycle;
    enum stage stage;
    const char *cause;  // NULL while it works, `held_up` behind an older instruction, else why it stalls.
};

extern const char held_up[];

struct journey {
    uint64_t pc, end;  // `end` is the cycle after its last.
    char text[48];
    const char *fate;  // NULL if it retired.
    struct leg *legs;
    size_t leg_count, leg_room;
    struct journey *prev, *next;

    // For the tracer.
    uint32_t instruction;
    bool faulted, in_window, finished, queued;
    unsigned awaited;

    // For the Kanata writer.
    uint64_t id;
    size_t legs_written;
};

const char *stage_name(enum stage stage);
// Begins a leg, in place of any that begin in `cycle` or later. Returns false if there is no memory.
bool journey_mark(struct journey *journey, uint64_t cycle, enum stage stage, const char *cause);
// The leg of this cycle, or NULL.
const struct leg *journey_at(const struct journey *journey, uint64_t cycle);
uint64_t journey_leg_end(const struct journey *journey, const struct leg *leg);
struct journey *journey_copy(const struct journey *journey);
void journey_free(struct journey *journey);

// A writer takes journeys over in program order, and NULL at the end. All zeros but `out` is a new one.
struct diagram {
    FILE *out;
    struct journey *page;
    unsigned pages, stages_seen;
};
void diagram_add(struct diagram *diagram, struct journey *journey);

struct kanata {
    FILE *out;
    struct journey *in_flight;
    uint64_t cycle, begun, retired;
};
void kanata_add(struct kanata *kanata, struct journey *journey);

#endif
