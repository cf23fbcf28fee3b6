// Checks one hart's commits and traps, in order, by attempting each on the model.
#include "checker.h"

#include <inttypes.h>
#include <string.h>

// An instruction reaches memory no earlier than this before the commit of the second one before it.
enum { PIPELINE_CYCLES = 3 };

// An event that is still incomplete after this many cycles has lost a part.
enum { PATIENCE_CYCLES = 1 << 20 };

void checker_init(struct checker *checker, struct lockstep *lockstep, unsigned hart) {
    const struct lockstep_options *options = &lockstep->options;
    checker->lockstep = lockstep;
    checker->model = (struct ref_hart){.environment = &checker_environment,
                                       .context = checker,
                                       .id = hart,
                                       .vlen = options->vlen,
                                       .v = checker->model_v};
    ref_reset(&checker->model, options->boot_address, options->device_tree_address);
    ordering_init(&checker->ordering, lockstep->history, hart, options->ordering);
    checker->events.item_size = sizeof(struct event);
    checker->vector_writes.item_size = sizeof(struct vector_write);
    checker->vector_ends.item_size = sizeof(uint64_t);
    checker->device_loads.item_size = sizeof(struct device_load);
}

void checker_free(struct checker *checker) {
    ordering_free(&checker->ordering);
    queue_free(&checker->events);
    queue_free(&checker->vector_writes);
    queue_free(&checker->vector_ends);
    queue_free(&checker->device_loads);
}

static size_t vector_bytes(const struct checker *checker) { return 32 * checker->model.vlen / 8; }

// The cycle by which the RTL had done all that belongs to the oldest event, but for performing its stores.
static uint64_t end_of(const struct checker *checker, const struct event *event) {
    if (!event->has_tag) return event->finished;
    const uint64_t *done = queue_front(&checker->vector_ends);
    return !done ? NEVER : *done > event->finished ? *done : event->finished;
}

const char *checker_awaits(const struct checker *checker) {
    const struct event *event = queue_front(&checker->events);
    if (!event) return NULL;
    if (event->finished == NEVER) return "its result to be written back";
    uint64_t end = end_of(checker, event);
    if (end == NEVER) return "the vector unit to finish it";
    const struct store_record *store = ordering_oldest_unperformed(&checker->ordering);
    return store && store->accepted <= end && !checker->lockstep->finishing ? "a store to be performed" : NULL;
}

static void apply_vector_writes(struct checker *checker, uint64_t end) {
    for (uint64_t n = checker->vector_writes.front; n < checker->vector_writes.back; n++) {
        const struct vector_write *write = queue_at(&checker->vector_writes, n);
        if (write->cycle > end) break;
        if (write->tag != checker->vector_ends.front) continue;
        uint64_t word = 0;
        memcpy(&word, checker->rtl_v + write->offset, sizeof word);
        word = merge(word, write->data, byte_lanes(write->mask));
        memcpy(checker->rtl_v + write->offset, &word, sizeof word);
    }
}

// Software raises its interrupts at known instructions. The lines are high when the RTL says so.
static struct event step_model(struct ref_hart *model, const struct event *seen) {
    struct event event = {.cycle = seen->cycle, .pc = model->pc};
    bool interrupted = seen->trapped && (seen->cause & CAUSE_INTERRUPT);
    unsigned due = ref_due_interrupt(model, interrupted ? UINT64_C(1) << seen->cause % 64 & INTERRUPT_LINES : 0);
    if (due) {
        model->outcome = (struct ref_outcome){.trapped = true, .cause = CAUSE_INTERRUPT | due};
        ref_take_trap(model, model->outcome.cause, 0);
    } else {
        ref_step(model);
    }
    const struct ref_outcome *outcome = &model->outcome;
    event.instruction = outcome->instruction;
    event.trapped = outcome->trapped;
    event.cause = outcome->cause;
    event.tval = outcome->tval;
    event.writes = outcome->writes;
    event.rd = outcome->rd;
    event.value = !outcome->writes ? 0 : (outcome->writes == REF_F ? model->f : model->x)[outcome->rd];
    event.has_tag = outcome->used_vector_unit;
    return event;
}

static const char *compare(const struct event *seen, const struct event *expected) {
    if (seen->pc != expected->pc) return "the PC differs";
    if (seen->trapped != expected->trapped) return "only one side traps";
    if (seen->trapped)
        return seen->cause != expected->cause || seen->tval != expected->tval ? "the trap differs" : NULL;
    if (seen->instruction != expected->instruction) return "the instruction differs";
    if (seen->writes != expected->writes || seen->rd != expected->rd) return "the destination differs";
    return seen->value != expected->value ? "the result differs" : NULL;
}

static void undo(struct checker *checker, const struct ref_hart *before) {
    if (checker->model.outcome.used_vector_unit) memcpy(checker->model_v, checker->old_v, vector_bytes(checker));
    checker->model = *before;
}

// Runs the model with the page tables as they stood in `walk_cycle`, and sets the verdict.
static struct event attempt(struct checker *checker, struct event *seen, uint64_t walk_cycle) {
    uint64_t anchor = checker->trail[(checker->events.front - 2) % CHECKER_TRAIL].cycle;
    uint64_t end = end_of(checker, seen);
    ordering_begin(&checker->ordering, anchor > PIPELINE_CYCLES ? anchor - PIPELINE_CYCLES : 0, end);
    if (seen->has_tag) apply_vector_writes(checker, end);
    checker->event = seen;
    checker->verdict = SAME;
    checker->walk_cycle = walk_cycle;
    checker->staler_walk_cycle = 0;
    checker->fetched_parcels = 0;
    checker->took_device_load = false;
    checker->last_load.mask = 0;

    struct event expected = step_model(&checker->model, seen);
    const char *difference = compare(seen, &expected);
    if (seen->trapped && expected.trapped && expected.has_tag && !seen->has_tag) {
        // Only now is it known that the trap came from a vector instruction.
        seen->has_tag = true;
        checker->verdict = NOT_YET;
    } else if (difference && checker->verdict != NOT_YET) {
        checker->verdict = SAME;
        checker_differ(checker, "%s", difference);
    } else if (seen->has_tag && memcmp(checker->model_v, checker->rtl_v, vector_bytes(checker)) != 0) {
        ref_adopt(&checker->model, checker->rtl_v);
        if (memcmp(checker->model_v, checker->rtl_v, vector_bytes(checker)) != 0)
            checker_differ(checker, "the vector registers differ");
    }
    return expected;
}

static void announce(const struct checker *checker, const struct event *event, enum privilege privilege) {
    const struct lockstep_options *options = &checker->lockstep->options;
    const struct ref_outcome *outcome = &checker->model.outcome;
    options->retired(options->context, &(struct lockstep_retirement){
                                           checker->model.id, privilege, event->cycle, event->pc, event->instruction,
                                           event->writes, event->rd, event->value, outcome->loaded, outcome->stored,
                                           outcome->size, outcome->address, outcome->store_data});
}

static void retire_tag(struct checker *checker) {
    memcpy(checker->old_v, checker->model_v, vector_bytes(checker));
    checker->vector_ends.front++;
    for (const struct vector_write *write;
         (write = queue_front(&checker->vector_writes)) && write->tag < checker->vector_ends.front;) {
        checker->vector_writes.front++;
    }
}

static void accept(struct checker *checker, const struct event *event, const struct ref_hart *before) {
    struct ordering *ordering = &checker->ordering;
    uint32_t instruction = event->trapped ? 0 : event->instruction;
    struct ref_access culprit;
    const char *broken = ordering_accept(ordering, instruction, &culprit);
    checker->trail[checker->events.front++ % CHECKER_TRAIL] = *event;
    if (broken) checker_fail(checker, broken, culprit);

    uint64_t synchronized = ordering->latest.store > ordering->start ? ordering->latest.store : ordering->start;
    if (opcode_of(instruction) == MISC_MEM && funct3_of(instruction) == 1) checker->fetch_floor = synchronized;
    if ((instruction & ~(uint32_t)SFENCE_VMA_OPERANDS) == SFENCE_VMA) checker->walk_floor = synchronized;
    if (event->has_tag) retire_tag(checker);
    checker->device_loads.front += checker->took_device_load;
    checker->checked += !event->trapped;
    if (!event->trapped && checker->lockstep->options.retired) announce(checker, event, before->privilege);
}

// Returns whether the event was found right.
static bool check(struct checker *checker, struct event *seen) {
    const struct ref_hart before = checker->model;
    // A walk can read the hart's own stores before they are performed.
    uint64_t freshest = seen->cycle > checker->ordering.latest.store ? seen->cycle : checker->ordering.latest.store;
    for (uint64_t cycle = freshest; cycle != 0; cycle = checker->staler_walk_cycle) {
        struct event expected = attempt(checker, seen, cycle);
        if (checker->verdict == SAME) {
            accept(checker, &expected, &before);
            return true;
        }
        undo(checker, &before);
        if (checker->verdict == NOT_YET) return false;
    }
    struct event expected = attempt(checker, seen, freshest);
    checker_fail_event(checker, &before, &expected);
    return false;
}

void checker_advance(struct checker *checker) {
    struct lockstep *lockstep = checker->lockstep;
    for (struct event *event; !lockstep->failed && (event = queue_front(&checker->events));) {
        const char *awaited = checker_awaits(checker);
        if (awaited && lockstep->cycle - event->cycle > PATIENCE_CYCLES) {
            checker_fail(checker, "an instruction never finished", (struct ref_access){0});
        }
        if (awaited || !check(checker, event)) return;
    }
}
