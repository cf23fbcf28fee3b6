// Files the RTL's reports with the checker of their hart.
#include "checker.h"

#include <stdlib.h>

enum { MATRIX_AGENT = 17 };

// A report that must follow the others of its cycle, whichever block of the RTL ran first.
struct arrival {
    enum { TRAP, WRITE_BACK, STORE_PERFORMED } kind;
    unsigned hart;
    struct event event;
    struct ref_access access;
};

struct lockstep *lockstep_create(const struct lockstep_options *options) {
    struct lockstep *lockstep = allocate(sizeof *lockstep + options->harts * sizeof(struct checker));
    lockstep->options = *options;
    lockstep->history = history_create(options->read_memory, options->context);
    lockstep->cycle = 1;
    lockstep->arrivals.item_size = sizeof(struct arrival);
    for (unsigned hart = 0; hart < options->harts; hart++) checker_init(&lockstep->checkers[hart], lockstep, hart);
    return lockstep;
}

void lockstep_destroy(struct lockstep *lockstep) {
    if (!lockstep) return;
    for (unsigned hart = 0; hart < lockstep->options.harts; hart++) checker_free(&lockstep->checkers[hart]);
    queue_free(&lockstep->arrivals);
    if (lockstep->matrix) matrix_model_destroy(lockstep->matrix);
    history_destroy(lockstep->history);
    free(lockstep);
}

static struct ref_access word_access(unsigned kind, uint32_t address, uint8_t mask) {
    return (struct ref_access){kind, address & ~7U, mask, 0};
}

void lockstep_commit(struct lockstep *lockstep, unsigned hart, uint64_t pc, uint32_t instruction, unsigned writes,
                     unsigned rd, uint64_t value, bool late) {
    struct event event = {.cycle = lockstep->cycle, .finished = lockstep->cycle, .pc = pc};
    event.instruction = bits(instruction, 1, 0) == 3 ? instruction : bits(instruction, 15, 0);
    event.has_tag = is_vector(event.instruction) && !is_vset(event.instruction);
    if (writes == REF_F || (writes == REF_X && rd != 0)) {
        event.writes = writes;
        event.rd = rd;
        event.value = value;
        if (late) event.finished = NEVER;
    }
    queue_push(&lockstep->checkers[hart].events, &event);
}

void lockstep_write_back(struct lockstep *lockstep, unsigned hart, bool to_fp, unsigned rd, uint64_t value) {
    struct event result = {.writes = to_fp ? REF_F : REF_X, .rd = rd, .value = value};
    if (to_fp || rd != 0)
        queue_push(&lockstep->arrivals, &(struct arrival){.kind = WRITE_BACK, .hart = hart, .event = result});
}

void lockstep_trap(struct lockstep *lockstep, unsigned hart, uint64_t pc, uint64_t cause, uint64_t tval) {
    struct event trap = {
        .cycle = lockstep->cycle, .finished = lockstep->cycle, .pc = pc, .trapped = true, .cause = cause, .tval = tval};
    queue_push(&lockstep->arrivals, &(struct arrival){.kind = TRAP, .hart = hart, .event = trap});
}

void lockstep_load(struct lockstep *lockstep, unsigned agent, unsigned kind, uint32_t address, uint8_t mask,
                   uint64_t data) {
    if (kind != REF_DEVICE || agent >= lockstep->options.harts) return;
    struct device_load load = {lockstep->cycle, word_access(kind, address, mask).address, data};
    queue_push(&lockstep->checkers[agent].device_loads, &load);
}

void lockstep_store_accepted(struct lockstep *lockstep, unsigned agent, unsigned kind, uint32_t address, uint8_t mask,
                             uint64_t data) {
    if (!mask || agent >= lockstep->options.harts) return;
    ordering_store_accepted(&lockstep->checkers[agent].ordering, lockstep->cycle, word_access(kind, address, mask),
                            data);
}

void lockstep_store_performed(struct lockstep *lockstep, unsigned agent, unsigned kind, uint32_t address, uint8_t mask,
                              uint64_t data) {
    if (!mask) return;
    if (agent == MATRIX_AGENT) lockstep_matrix_write(lockstep, address, mask, data);
    if (agent >= lockstep->options.harts) {
        history_store(lockstep->history, lockstep->cycle, agent, address, mask, data);
        return;
    }
    queue_push(&lockstep->arrivals,
               &(struct arrival){STORE_PERFORMED, agent, {.value = data}, word_access(kind, address, mask)});
}

// The RTL counts tags modulo 256, and has far fewer in flight.
static uint64_t full_tag(const struct checker *checker, uint8_t tag) {
    return checker->vector_ends.back + sext(tag - checker->vector_ends.back, 8);
}

void lockstep_vector_write(struct lockstep *lockstep, unsigned hart, uint8_t tag, unsigned offset, uint8_t mask,
                           uint64_t data) {
    struct checker *checker = &lockstep->checkers[hart];
    struct vector_write write = {lockstep->cycle, full_tag(checker, tag), offset % CHECKER_VECTOR_BYTES, mask, data};
    const struct queue *ends = &checker->vector_ends;
    bool done =
        write.tag < ends->front || (write.tag < ends->back && *(uint64_t *)queue_at(ends, write.tag) < write.cycle);
    if (done) checker_fail(checker, "a vector instruction wrote a register after it was done", (struct ref_access){0});
    queue_push(&checker->vector_writes, &write);
}

void lockstep_vector_done(struct lockstep *lockstep, unsigned hart, uint8_t tag) {
    struct checker *checker = &lockstep->checkers[hart];
    uint64_t number = full_tag(checker, tag);
    while (checker->vector_ends.back <= number && number < NEVER) queue_push(&checker->vector_ends, &(uint64_t){NEVER});
    if (number >= checker->vector_ends.front && number < NEVER &&
        *(uint64_t *)queue_at(&checker->vector_ends, number) == NEVER) {
        *(uint64_t *)queue_at(&checker->vector_ends, number) = lockstep->cycle;
    } else {
        checker_fail(checker, "a vector instruction was done twice", (struct ref_access){0});
    }
}

static const char *write_back(struct checker *checker, const struct event *result) {
    for (uint64_t n = checker->events.front; n < checker->events.back; n++) {
        struct event *event = queue_at(&checker->events, n);
        if (event->writes != result->writes || event->rd != result->rd) continue;
        if (event->finished != NEVER) continue;
        event->value = result->value;
        event->finished = checker->lockstep->cycle;
        return NULL;
    }
    return "a result was written back to a register that awaited none";
}

static void apply(struct lockstep *lockstep, const struct arrival *arrival) {
    struct checker *checker = &lockstep->checkers[arrival->hart];
    const char *broken = NULL;
    switch (arrival->kind) {
    case TRAP: queue_push(&checker->events, &arrival->event); break;
    case WRITE_BACK: broken = write_back(checker, &arrival->event); break;
    case STORE_PERFORMED:
        broken = ordering_store_performed(&checker->ordering, lockstep->cycle, arrival->access, arrival->event.value);
        break;
    }
    if (broken) checker_fail(checker, broken, arrival->access);
}

static bool advance(struct lockstep *lockstep) {
    for (const struct arrival *arrival; (arrival = queue_front(&lockstep->arrivals)); lockstep->arrivals.front++) {
        apply(lockstep, arrival);
    }
    for (unsigned hart = 0; hart < lockstep->options.harts; hart++) checker_advance(&lockstep->checkers[hart]);
    lockstep_matrix_advance(lockstep);
    return !lockstep->failed;
}

bool lockstep_end_cycle(struct lockstep *lockstep, uint64_t cycle) {
    bool right = advance(lockstep);
    lockstep->cycle = cycle >= lockstep->cycle ? cycle + 1 : lockstep->cycle + 1;
    return right;
}

bool lockstep_finish(struct lockstep *lockstep) {
    lockstep->finishing = true;
    bool right = advance(lockstep);
    lockstep->finishing = false;
    return right;
}

uint64_t lockstep_checked(const struct lockstep *lockstep) {
    uint64_t total = 0;
    for (unsigned hart = 0; hart < lockstep->options.harts; hart++) total += lockstep->checkers[hart].checked;
    return total;
}

uint64_t lockstep_pc(const struct lockstep *lockstep, unsigned hart) { return lockstep->checkers[hart].model.pc; }

uint64_t lockstep_register(const struct lockstep *lockstep, unsigned hart, bool fp, unsigned index) {
    const struct ref_hart *model = &lockstep->checkers[hart].model;
    return (fp ? model->f : model->x)[index];
}

bool lockstep_csr(const struct lockstep *lockstep, unsigned hart, unsigned number, uint64_t *value) {
    return ref_read_csr(&lockstep->checkers[hart].model, number, value);
}
