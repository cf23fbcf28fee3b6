// Runs an exercise from standard input on the RTL's caches, a step at a time, and shows what each step does.
// Usage: trace [SETTINGS]
#include "../observers/miss_classifier.h"
#include "bench.h"
#include "exercise.h"
#include "stop.h"

enum {
    SETS = BENCH_LINES / BENCH_WAYS,
    QUIET_CYCLES = 32,  // Longer than a request takes to reach its home.
    PATIENCE_CYCLES = 100000,
    MOST_TRANSACTIONS = 8
};

struct trace {
    struct bench *bench;
    struct exercise exercise;
    struct miss_classifier *classifiers[FLYNN_TILES];
    enum miss_class miss;
    unsigned count;  // The present step's transactions.
    struct transaction transactions[MOST_TRANSACTIONS];
};

static void closed(void *user, const struct transaction *transaction) {
    struct trace *trace = user;
    if (trace->count == MOST_TRANSACTIONS) stop(CHECK_FAILED, "one step made %d transactions", MOST_TRANSACTIONS);
    trace->transactions[trace->count++] = *transaction;
}

static void cache_event(void *user, unsigned tile, unsigned event, uint32_t address) {
    struct trace *trace = user;
    const enum miss_class class = miss_classifier_see(trace->classifiers[tile], event, address);
    if (class != MISS_NONE) trace->miss = class;
}

// Makes the access, waits until nothing moves, and returns the word.
static uint32_t run_step(struct trace *trace, const struct step *step) {
    struct bench *bench = trace->bench;
    struct hart_drive *drive = &bench->pins.drive[step->cache];
    const struct hart_view *view = &bench->pins.view[step->cache];
    const unsigned half = step->address & 4;
    uint32_t value = step->value;

    *drive = (struct hart_drive){.awake = true, .access_valid = true, .blocking = true};
    drive->op = step->writes ? MEM_STORE : MEM_LOAD;
    drive->address = step->address & ~3U;
    drive->mask = 0xf << half;
    drive->data = (uint64_t)step->value << 8 * half;
    trace->count = 0;
    trace->miss = MISS_NONE;
    for (unsigned cycles = 0, quiet = 0; quiet < QUIET_CYCLES; cycles++) {
        if (cycles == PATIENCE_CYCLES) stop(CHECK_FAILED, "C%u's access to %X never ends", step->cache, step->address);
        bench_tick(bench);
        if (drive->access_valid && view->access_done) {
            if (!step->writes) value = view->data >> 8 * half;
            *drive = (struct hart_drive){.awake = true, .drain_request = true};
        }
        quiet = drive->access_valid || !view->drained || bench->open_transactions > 0 ? 0 : quiet + 1;
    }
    *drive = (struct hart_drive){0};
    return value;
}

static const char *line_text(const struct exercise *exercise, uint32_t address, char text[TRANSACTION_TEXT_BYTES]) {
    int length = snprintf(text, TRANSACTION_TEXT_BYTES, "%04X", address);
    for (const struct name *name = exercise->names; name < exercise->names + exercise->name_count; name++)
        if ((name->address ^ address) < FLYNN_LINE_BYTES && length < TRANSACTION_TEXT_BYTES)
            length += snprintf(text + length, TRANSACTION_TEXT_BYTES - length, " %s", name->text);
    return text;
}

// Returns whether the step sent any message about the line.
static bool was_touched(const struct trace *trace, uint32_t line) {
    for (unsigned i = 0; i < trace->count; i++)
        if (trace->transactions[i].hops[0].line == line || trace->transactions[i].hops[1].line == line) return true;
    return false;
}

static void print_states(const struct trace *trace) {
    char text[TRANSACTION_TEXT_BYTES];
    printf("     %-12s", "line");
    for (unsigned tile = 0; tile < FLYNN_TILES; tile++) printf(" C%-2u", tile);
    puts(" directory");
    for (const struct ledger_line *line = trace->bench->ledger.lines; line != NULL; line = line->hh.next) {
        bool shown = was_touched(trace, line->address);
        for (unsigned tile = 0; tile < FLYNN_TILES; tile++) shown |= line->caches[tile] != LINE_INVALID;
        if (!shown) continue;
        printf("     %-12s", line_text(&trace->exercise, line->address, text));
        for (unsigned tile = 0; tile < FLYNN_TILES; tile++) printf(" %-3.1s", line_state_name(line->caches[tile]));
        if (strcmp(FLYNN_DIRECTORY, "none") == 0)
            puts(" none");
        else
            printf(" %s {%s}\n", directory_state_name(line->directory), caches_text(line->holders, text));
    }
}

static void print_step(const struct trace *trace, const struct step *step, uint32_t value) {
    char text[TRANSACTION_TEXT_BYTES];
    printf("\n%td. C%u %s %04X %s %04X: tag %X, index %X, offset %X: ", step - trace->exercise.steps + 1, step->cache,
           step->writes ? "writes" : "reads", step->address, step->writes ? "<-" : "->", value,
           step->address / FLYNN_LINE_BYTES / SETS, step->address / FLYNN_LINE_BYTES % SETS,
           step->address % FLYNN_LINE_BYTES);
    if (trace->miss != MISS_NONE)
        printf("%s miss\n", miss_class_name(trace->miss));
    else
        puts(trace->count > 0 ? "upgrade" : "hit");
    for (const struct transaction *each = trace->transactions; each < trace->transactions + trace->count; each++)
        for (const struct hop *hop = each->hops; hop < each->hops + each->count; hop++)
            printf("     %04X  %s\n", hop->line, hop_text(each, hop, text));
    print_states(trace);
}

int main(int argc, char **argv) {
    static struct trace trace;
    char settings[1000], protocol[16];
    snprintf(settings, sizeof settings, "%s prefetch=off", argc > 1 ? argv[1] : "");
    exercise_read(&trace.exercise, stdin, FLYNN_TILES);
    trace.bench = bench_create(settings, 1, (struct bench_listener){&trace, .closed = closed, cache_event});
    for (unsigned tile = 0; tile < FLYNN_TILES; tile++) trace.classifiers[tile] = miss_classifier_create(BENCH_LINES);

    const int offset_bits = __builtin_ctz(FLYNN_LINE_BYTES), index_bits = __builtin_ctz(SETS);
    printf("%s: %d caches of %d lines of %d bytes, %d-way: %d tag, %d index and %d offset bits\n",
           settings_name(&trace.bench->settings, "protocol", protocol, sizeof protocol), FLYNN_TILES, BENCH_LINES,
           FLYNN_LINE_BYTES, BENCH_WAYS, 32 - index_bits - offset_bits, index_bits, offset_bits);
    puts("C is a cache and H a line's home. Numbers are hexadecimal, words have 32 bits, and memory starts at 0.");

    // The homes first clear their tags.
    for (unsigned i = 0; i < FLYNN_L2_KIB * 1024 / FLYNN_LINE_BYTES / FLYNN_L2_WAYS; i++) bench_tick(trace.bench);
    for (size_t i = 0; i < trace.exercise.step_count; i++)
        print_step(&trace, &trace.exercise.steps[i], run_step(&trace, &trace.exercise.steps[i]));
    for (unsigned tile = 0; tile < FLYNN_TILES; tile++) miss_classifier_destroy(trace.classifiers[tile]);
    bench_destroy(trace.bench);
    return fflush(stdout) == 0 ? EXIT_SUCCESS : CANNOT_RUN;
}
