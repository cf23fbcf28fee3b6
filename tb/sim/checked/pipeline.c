// Follows one hart's instructions through the calls of pipeline_trace.sv and vector_trace.sv.
//
// The RTL says only how many instructions cross each boundary. They keep their order until they
// commit, so a queue of them, oldest first, tells which ones those are.
#include <stdlib.h>
#include <string.h>
#include <utlist.h>

#include "checked.h"
#include "journey.h"

enum { MOST_IN_ORDER = 32, MOST_UNFINISHED = 4096, REGISTERS = 64, TAGS = 256 };

static const char flushed[] = "flushed";

// What pipeline_cycle() said, kept until the other calls of the cycle are in.
struct movement {
    bool given, decode_waits, trapped, memory_empties, redirected, restarted;
    unsigned decoding, issued, execute_cause, executed, cause, committed, unit_place, awaited;
};

struct pipeline {
    unsigned hart;
    struct flynn_window window;
    char *region;
    bool window_is_open, is_drawing, exhausted;
    uint64_t recorded;
    struct diagram diagram;
    struct kanata kanata;

    struct journey *unwritten;  // All that has been fetched and not handed to the writers.
    unsigned unwritten_count;
    struct journey *in_order[MOST_IN_ORDER];  // Those in MEM, then in EX, then in the fetch queue.
    unsigned count, in_memory, in_execute;
    struct journey *awaiting[REGISTERS], *in_vector_unit[TAGS];
    uint64_t fetch_due;  // From this cycle on, an empty fetch queue is the fetch stage's fault.

    struct movement movement;
    unsigned fetched;  // In this cycle.
    int queued_tag;
};

static struct pipeline *pipeline_of(unsigned hart) {
    struct pipeline *pipeline = selected_sim->checking->pipeline;
    return pipeline != NULL && pipeline->hart == hart && !selected_sim->concluded ? pipeline : NULL;
}

static void mark(struct pipeline *pipeline, struct journey *journey, uint64_t cycle, enum stage stage,
                 const char *cause) {
    if (!journey_mark(journey, cycle, stage, cause)) pipeline->exhausted = true;
}

static const char *cause_name(unsigned cause) {
    const char *name = core_counters[cause % CAUSES].name;
    return strchr(name, '_') != NULL ? strchr(name, '_') + 1 : name;
}

static void finish(struct journey *journey, uint64_t end, const char *fate) {
    journey->end = end;
    journey->fate = fate;
    journey->finished = true;
}

// ---- The RTL's calls ----

void pipeline_fetch(unsigned hart, uint64_t pc, uint64_t parcels, unsigned count, uint8_t faulted) {
    struct pipeline *pipeline = pipeline_of(hart);
    for (unsigned parcel = 0, size = 0; pipeline != NULL && parcel < count && parcel < 4; parcel += size) {
        const uint32_t bits = (uint32_t)(parcels >> 16 * parcel);
        size = bits % 4 == 3 ? 2 : 1;
        struct journey *journey = pipeline->count < MOST_IN_ORDER ? calloc(1, sizeof *journey) : NULL;
        pipeline->exhausted |= journey == NULL;
        if (journey == NULL) return;
        *journey = (struct journey){
            .pc = pc + 2 * parcel, .instruction = size == 2 ? bits : (uint16_t)bits, .faulted = faulted};
        DL_APPEND(pipeline->unwritten, journey);
        pipeline->unwritten_count++;
        pipeline->in_order[pipeline->count++] = journey;
        if (pipeline->fetched++ == 0)
            mark(pipeline, journey, pipeline->fetch_due, STAGE_FETCH, cause_name(CORE_STALL_FETCH));
        mark(pipeline, journey, selected_sim->cycle, STAGE_FETCH, NULL);
    }
}

void pipeline_result(unsigned hart, unsigned number) {
    struct pipeline *pipeline = pipeline_of(hart);
    if (pipeline == NULL || pipeline->awaiting[number] == NULL) return;
    mark(pipeline, pipeline->awaiting[number], selected_sim->cycle + 1, STAGE_WRITE_BACK, NULL);
    finish(pipeline->awaiting[number], selected_sim->cycle + 2, NULL);
    pipeline->awaiting[number] = NULL;
}

void pipeline_cycle(unsigned hart, unsigned decoding, uint8_t decode_waits, unsigned issued, unsigned execute_cause,
                    unsigned executed, unsigned cause, unsigned committed, unsigned unit_place, unsigned awaited,
                    uint8_t trapped, uint8_t memory_empties, uint8_t redirected, uint8_t restarted) {
    struct pipeline *pipeline = pipeline_of(hart);
    if (pipeline == NULL) return;
    pipeline->movement =
        (struct movement){true,   decode_waits,  trapped,  memory_empties, redirected, restarted,  decoding,
                          issued, execute_cause, executed, cause,          committed,  unit_place, awaited};
}

void pipeline_vector_queued(unsigned hart, uint8_t tag) {
    struct pipeline *pipeline = pipeline_of(hart);
    if (pipeline != NULL) pipeline->queued_tag = tag;
}

// A step is reported a cycle late. Until another follows it, the instruction is taken to be in the pipes.
void pipeline_vector_step(unsigned hart, uint8_t tag, unsigned unit, unsigned activity) {
    static const char *const causes[] = {NULL, NULL, "operand", "register", "address", "cache", "pipe", NULL};
    struct pipeline *pipeline = pipeline_of(hart);
    struct journey *journey = pipeline != NULL ? pipeline->in_vector_unit[tag] : NULL;
    if (journey == NULL || journey->end == 0 || selected_sim->cycle <= journey->end) return;
    mark(pipeline, journey, selected_sim->cycle - 1, STAGE_VECTOR_LOAD + unit, causes[activity % 8]);
    mark(pipeline, journey, selected_sim->cycle, STAGE_VECTOR_PIPE, NULL);
}

void pipeline_vector_done(unsigned hart, uint8_t tag) {
    struct pipeline *pipeline = pipeline_of(hart);
    struct journey *journey = pipeline != NULL ? pipeline->in_vector_unit[tag] : NULL;
    if (journey == NULL) return;
    pipeline->in_vector_unit[tag] = NULL;
    journey->queued = false;
    if (journey->end != 0) finish(journey, selected_sim->cycle + 1, journey->fate);
}

// ---- The end of a cycle ----

static void mark_stages(struct pipeline *pipeline, const struct movement *moved, uint64_t now) {
    const unsigned front = pipeline->in_memory + pipeline->in_execute;
    for (unsigned i = 0; i < pipeline->count - pipeline->fetched; i++) {
        struct journey *journey = pipeline->in_order[i];
        if (i < pipeline->in_memory) {
            const bool leaves = i < moved->committed || moved->memory_empties;
            mark(pipeline, journey, now, STAGE_MEMORY, leaves ? NULL : i == 0 ? cause_name(moved->cause) : held_up);
        } else if (i < front) {
            const char *cause = moved->execute_cause != CORE_COMMIT ? cause_name(moved->execute_cause) : held_up;
            mark(pipeline, journey, now, STAGE_EXECUTE, moved->executed > 0 || moved->redirected ? NULL : cause);
        } else {
            const bool leaves = i - front < (moved->redirected ? moved->decoding : moved->issued);
            const char *cause = i == front && moved->decode_waits ? cause_name(CORE_STALL_OPERAND) : held_up;
            mark(pipeline, journey, now, STAGE_DECODE, leaves ? NULL : cause);
        }
    }
}

static enum stage late_stage(uint32_t instruction) {
    const unsigned opcode = instruction % 128;
    if (opcode % 4 != 3 || opcode == 0x03 || opcode == 0x07) return STAGE_MISS;
    return opcode == 0x33 || opcode == 0x3b ? STAGE_DIVIDE : STAGE_FLOAT;
}

// An instruction that the vector unit still has keeps, in `end`, the cycle after it left MEM.
static void leave(struct pipeline *pipeline, unsigned place, uint64_t now, const char *fate) {
    struct journey *journey = pipeline->in_order[place];
    memmove(pipeline->in_order + place, pipeline->in_order + place + 1, (--pipeline->count - place) * sizeof(void *));
    journey->in_window = pipeline->window_is_open;
    journey->end = now + 1;
    journey->fate = fate;
    if (journey->queued) {
        mark(pipeline, journey, now + 1, STAGE_VECTOR_QUEUE, NULL);
    } else if (fate != NULL) {
        finish(journey, now + 1, fate);
    } else if (journey->awaited != 0) {
        mark(pipeline, journey, now + 1, late_stage(journey->instruction), NULL);
        pipeline->awaiting[journey->awaited] = journey;
    } else {
        mark(pipeline, journey, now + 1, STAGE_WRITE_BACK, NULL);
        finish(journey, now + 2, NULL);
    }
}

static void move_on(struct pipeline *pipeline, const struct movement *moved, uint64_t now) {
    if (moved->unit_place < pipeline->in_memory) {
        struct journey *in_unit = pipeline->in_order[moved->unit_place];
        in_unit->awaited = moved->awaited % REGISTERS;
        if (pipeline->queued_tag >= 0) (pipeline->in_vector_unit[pipeline->queued_tag] = in_unit)->queued = true;
    }
    const unsigned leaving = moved->memory_empties ? pipeline->in_memory : moved->committed;
    for (unsigned i = 0; i < leaving; i++, pipeline->in_memory--)
        leave(pipeline, 0, now,
              i < moved->committed                      ? NULL
              : moved->trapped && i == moved->committed ? "trap"
                                                        : flushed);
    pipeline->in_memory += moved->executed;
    pipeline->in_execute += moved->issued - moved->executed;
    if (pipeline->fetched > 0 || moved->decoding > 0) pipeline->fetch_due = now + 1;
    if (!moved->redirected) return;
    while (pipeline->count > pipeline->in_memory) leave(pipeline, pipeline->in_memory, now, flushed);
    pipeline->in_execute = 0;
    pipeline->fetch_due = now + 1 + moved->restarted;
}

// An instruction is drawn if it leaves MEM inside the window, and a flushed one if the one before it is.
// The markers of timed regions are left out.
static void write_oldest(struct flynn_sim *sim, struct pipeline *pipeline) {
    struct journey *journey = pipeline->unwritten;
    DL_DELETE(pipeline->unwritten, journey);
    pipeline->unwritten_count--;
    if (!journey->finished) {
        journey->in_window |= journey->end == 0 && pipeline->window_is_open;
        finish(journey, flynn_cycles(sim), "unfinished");
        for (size_t i = 0; i < REGISTERS; i++)
            pipeline->awaiting[i] = pipeline->awaiting[i] == journey ? NULL : pipeline->awaiting[i];
        for (size_t i = 0; i < TAGS; i++)
            if (pipeline->in_vector_unit[i] == journey) pipeline->in_vector_unit[i] = NULL;
    }
    if (journey->fate != flushed) pipeline->is_drawing = journey->in_window;
    if (pipeline->is_drawing && !pipeline->exhausted && (journey->instruction & 0xffc07fff) != 0x00002013) {
        snprintf(journey->text, sizeof journey->text, "%s",
                 journey->faulted ? "(no translation)" : flynn_disassemble(sim, journey->instruction));
        struct journey *copy = NULL;
        if (pipeline->diagram.out != NULL && (copy = journey_copy(journey)) != NULL)
            diagram_add(&pipeline->diagram, copy);
        if (pipeline->kanata.out != NULL && (copy = journey_copy(journey)) != NULL) kanata_add(&pipeline->kanata, copy);
        pipeline->exhausted |= copy == NULL;
    }
    journey_free(journey);
}

void pipeline_end_cycle(struct flynn_sim *sim) {
    struct pipeline *pipeline = sim->checking->pipeline;
    if (sim->concluded) return;
    pipeline->window_is_open = window_is_open(sim, &pipeline->window, pipeline->recorded);
    pipeline->recorded += pipeline->window_is_open;
    if (pipeline->movement.given && !pipeline->exhausted) {
        mark_stages(pipeline, &pipeline->movement, sim->cycle);
        move_on(pipeline, &pipeline->movement, sim->cycle);
    }
    pipeline->movement.given = false;
    pipeline->fetched = 0;
    pipeline->queued_tag = -1;
    while (pipeline->unwritten != NULL &&
           (pipeline->unwritten->finished || pipeline->unwritten_count > MOST_UNFINISHED))
        write_oldest(sim, pipeline);
}

// ---- Opening and closing ----

bool flynn_open_pipeline(struct flynn_sim *sim, const struct flynn_pipeline *options) {
    if (sim->cycle > 0 || sim->checking->pipeline != NULL)
        return fail(&sim->failure, "a model traces one pipeline, which is opened before the first cycle");
    if (options->hart >= FLYNN_TILES)
        return fail(&sim->failure, "there is no hart %u: this model has TILES=%d", options->hart, FLYNN_TILES);
    if (options->diagram == NULL && options->kanata == NULL)
        return fail(&sim->failure, "a pipeline trace needs a file");
    struct pipeline *pipeline = sim->checking->pipeline = malloc(sizeof *pipeline);
    if (pipeline == NULL) return fail(&sim->failure, "out of memory");
    *pipeline = (struct pipeline){.hart = options->hart,
                                  .window = options->window,
                                  .diagram.out = options->diagram,
                                  .kanata.out = options->kanata,
                                  .queued_tag = -1};
    if (options->window.region != NULL) pipeline->window.region = pipeline->region = strdup(options->window.region);
    return true;
}

bool flynn_close_pipeline(struct flynn_sim *sim) {
    struct pipeline *pipeline = sim->checking->pipeline;
    if (pipeline == NULL) return fail(&sim->failure, "no pipeline is being traced");
    while (pipeline->unwritten != NULL) write_oldest(sim, pipeline);
    if (pipeline->diagram.out != NULL) diagram_add(&pipeline->diagram, NULL);
    if (pipeline->kanata.out != NULL) kanata_add(&pipeline->kanata, NULL);
    const bool whole = !pipeline->exhausted;
    pipeline_destroy(pipeline);
    sim->checking->pipeline = NULL;
    return whole || fail(&sim->failure, "the pipeline trace ran out of memory");
}

void pipeline_destroy(struct pipeline *pipeline) {
    if (pipeline == NULL) return;
    struct journey *lists[] = {pipeline->unwritten, pipeline->diagram.page, pipeline->kanata.in_flight};
    struct journey *journey = NULL, *next = NULL;
    for (size_t i = 0; i < sizeof lists / sizeof(void *); i++)
        DL_FOREACH_SAFE(lists[i], journey, next) journey_free(journey);
    free(pipeline->region);
    free(pipeline);
}
