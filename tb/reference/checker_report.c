// Shows a difference, or the state of a hart that has hung.
#include "checker.h"

#include <inttypes.h>
#include <string.h>

static void print_event(const struct checker *checker, const char *label, const struct event *event) {
    const struct lockstep_options *options = &checker->lockstep->options;
    char text[96] = "";
    if (options->disassemble && event->instruction)
        options->disassemble(options->context, event->pc, event->instruction, text, sizeof text);
    fprintf(options->log, "  %-9s %8" PRIu64 "  %016" PRIx64 "  %08" PRIx32 "  %-34s", label, event->cycle, event->pc,
            event->instruction, text);
    if (event->trapped) {
        fprintf(options->log, " %s %u, tval %#" PRIx64, event->cause & CAUSE_INTERRUPT ? "interrupt" : "exception",
                bits(event->cause, 31, 0), event->tval);
    } else if (event->writes && event->finished != NEVER) {
        fprintf(options->log, " %c%u = %016" PRIx64, event->writes == REF_F ? 'f' : 'x', event->rd, event->value);
    }
    fputc('\n', options->log);
}

static void print_trail(const struct checker *checker) {
    uint64_t end = checker->events.front;
    fprintf(checker->lockstep->options.log, "  %-9s %8s  %-16s  instruction\n", "", "cycle", "pc");
    for (uint64_t n = end > CHECKER_TRAIL ? end - CHECKER_TRAIL : 0; n < end; n++) {
        print_event(checker, "both", &checker->trail[n % CHECKER_TRAIL]);
    }
}

static void describe(const struct checker *checker) {
    print_trail(checker);
    const struct event *next = queue_front(&checker->events);
    const char *awaited = checker_awaits(checker);
    if (next) print_event(checker, "RTL", next);
    if (awaited) fprintf(checker->lockstep->options.log, "  That instruction waits for %s.\n", awaited);
}

void lockstep_describe(const struct lockstep *lockstep) {
    for (unsigned hart = 0; hart < lockstep->options.harts; hart++) {
        if (lockstep->checkers[hart].events.back == 0) continue;
        fprintf(lockstep->options.log, "lockstep: the last instructions of hart %u\n", hart);
        describe(&lockstep->checkers[hart]);
    }
}

// Only the first failure is shown.
static bool begin_failure(struct checker *checker, const char *what) {
    struct lockstep *lockstep = checker->lockstep;
    if (lockstep->failed) return false;
    lockstep->failed = true;
    fprintf(lockstep->options.log, "lockstep: hart %u, after %" PRIu64 " instructions: %s\n", checker->model.id,
            checker->checked, what);
    return true;
}

static void print_history(const struct checker *checker, uint32_t address) {
    const struct lockstep *lockstep = checker->lockstep;
    struct version version = history_at(lockstep->history, address, NEVER);
    for (unsigned shown = 0; shown < CHECKER_TRAIL; shown++, version = history_before(lockstep->history, version)) {
        fprintf(lockstep->options.log, "  The word at %#" PRIx32 " held %016" PRIx64, address, version.value);
        if (version.since == 0) {
            fputs(" at first.\n", lockstep->options.log);
            break;
        }
        fprintf(lockstep->options.log, " from cycle %" PRIu64 ", by agent %u.\n", version.since, version.agent);
    }
}

void checker_fail(struct checker *checker, const char *rule, struct ref_access access) {
    if (!begin_failure(checker, rule)) return;
    describe(checker);
    if (!access.mask) return;
    fprintf(checker->lockstep->options.log, "  The access is to bytes %#04x of the word at %#" PRIx32 ".\n",
            access.mask, access.address);
    if (access.kind != REF_DEVICE) print_history(checker, access.address);
}

static void print_vector_word(FILE *log, const char *label, const uint8_t *bytes) {
    uint64_t word = 0;
    memcpy(&word, bytes, sizeof word);
    fprintf(log, " %s %016" PRIx64, label, word);
}

static void print_vector_state(const struct checker *checker, const struct ref_hart *before, uint32_t instruction) {
    FILE *log = checker->lockstep->options.log;
    unsigned register_bytes = before->vlen / 8;
    fprintf(log, "  vtype %#" PRIx64 ", vl %" PRIu64 ", vstart %" PRIu64 ", vxrm %u, v0 begins", before->vtype,
            before->vl, before->vstart, before->vxrm);
    print_vector_word(log, "with", checker->old_v);
    fputc('\n', log);
    for (unsigned at = 0, shown = 0; at < 32 * register_bytes && shown < CHECKER_TRAIL; at += 8) {
        if (memcmp(checker->model_v + at, checker->rtl_v + at, 8) == 0) continue;
        fprintf(log, "  v%u, word %u:", at / register_bytes, at % register_bytes / 8);
        print_vector_word(log, "RTL", checker->rtl_v + at);
        print_vector_word(log, "reference", checker->model_v + at);
        print_vector_word(log, "before", checker->old_v + at);
        // For an element-wise instruction of one width, these are the operands.
        unsigned offset = at - rd_of(instruction) * register_bytes;
        print_vector_word(log, "vs2",
                          checker->old_v + (rs2_of(instruction) * register_bytes + offset) % (32 * register_bytes));
        print_vector_word(log, "vs1",
                          checker->old_v + (rs1_of(instruction) * register_bytes + offset) % (32 * register_bytes));
        fputc('\n', log);
        shown++;
    }
}

void checker_fail_event(struct checker *checker, const struct ref_hart *before, const struct event *expected) {
    if (!begin_failure(checker, checker->difference)) return;
    FILE *log = checker->lockstep->options.log;
    print_trail(checker);
    print_event(checker, "RTL", checker->event);
    print_event(checker, "reference", expected);

    uint32_t fetched = expected->instruction;
    uint32_t instruction = bits(fetched, 1, 0) == 3 ? fetched : ref_expand((uint16_t)fetched);
    fprintf(log, "  Before it: privilege %u, mstatus %#" PRIx64 ", satp %#" PRIx64 ", frm %u\n", before->privilege,
            before->mstatus, before->satp, before->frm);
    for (unsigned i = 0; i < 2; i++) {
        unsigned source = i == 0 ? rs1_of(instruction) : rs2_of(instruction);
        fprintf(log, "  rs%u: x%u = %016" PRIx64 ", f%u = %016" PRIx64 "\n", i + 1, source, before->x[source], source,
                before->f[source]);
    }
    if (is_vector(instruction)) print_vector_state(checker, before, instruction);
    if (checker->last_load.mask) print_history(checker, checker->last_load.address);
}
