#include "run.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <time.h>

#include "commit_log.h"
#include "output.h"
#include "prepare.h"
#include "terminal.h"

enum { SLICE_CYCLES = 4096, CYCLES_BEFORE_FAILURE = 300 };
enum { STATISTICS, COMMIT_LOG, PIPELINE, KANATA, OUTPUTS };

static bool traces_pipeline(const struct options *options) {
    return options->pipeline != NULL || options->kanata != NULL;
}

static bool open_outputs(struct flynn_sim *sim, const struct options *options, struct output *outputs) {
    const char *const paths[OUTPUTS] = {options->statistics, options->commit_log, options->pipeline, options->kanata};
    for (size_t i = 0; i < OUTPUTS; i++)
        if (!output_open(&outputs[i], paths[i])) return false;
    const struct flynn_wave wave = {options->wave, options->scopes, options->window, options->wave_mib << 20};
    FILE *log = outputs[COMMIT_LOG].stream;
    const struct flynn_pipeline pipeline = {outputs[PIPELINE].stream, outputs[KANATA].stream,
                                            (unsigned)options->traced_hart, options->window};
    return succeeded(sim, (log == NULL || flynn_on_retirement(sim, commit_log_write, log)) &&
                              flynn_run(sim, 0) == FLYNN_RUNNING &&
                              (!traces_pipeline(options) || flynn_open_pipeline(sim, &pipeline)) &&
                              (wave.path == NULL || flynn_open_wave(sim, &wave)));
}

static enum flynn_state simulate(const struct engine *engine, const struct options *options) {
    struct flynn_sim *sim = engine->sim;
    const uint64_t limit = options->max_cycles != 0 ? options->max_cycles : UINT64_MAX;
    enum flynn_state state = FLYNN_RUNNING;
    terminal_open();
    while (state == FLYNN_RUNNING && flynn_cycles(sim) < limit && terminal_signal() == 0 && terminal_flush() == 0) {
        state = engine->run(engine->user, MIN(SLICE_CYCLES, limit - flynn_cycles(sim)));
        if (!options->quiet) terminal_progress(flynn_cycles(sim));
    }
    terminal_close();
    if (terminal_flush() != 0) say("cannot write the program's output: %s", strerror(terminal_flush()));
    if (state != FLYNN_RUNNING) return state;

    if (terminal_signal() != 0) {
        say("interrupted at cycle %" PRIu64, flynn_cycles(sim));
        flynn_stop(sim, STATUS_BY_SIGNAL + terminal_signal());
    } else if (terminal_flush() != 0) {
        flynn_stop(sim, STATUS_CANNOT_RUN);
    } else {
        uint64_t pc = 0;
        flynn_read_register(sim, 0, "pc", &pc);
        const char *symbol = flynn_symbol_at(sim, pc);
        say("stopped at the limit of %" PRIu64 " cycles, with hart 0 at pc 0x%" PRIx64 "%s%s", limit, pc,
            symbol != NULL ? " in " : "", symbol != NULL ? symbol : "");
        flynn_stop(sim, STATUS_UNFINISHED);
    }
    return flynn_run(sim, 0);
}

static void print_quoted(const char *word) {
    static const char plain[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=.,/:@";
    const char *quote = word[0] != '\0' && word[strspn(word, plain)] == '\0' ? "" : "'";
    fprintf(stderr, " %s", quote);
    for (; *word != '\0'; word++) *word == '\'' ? fputs("'\\''", stderr) : fputc(*word, stderr);
    fputs(quote, stderr);
}

static void offer_waveform(const struct options *options, char *const *command, uint64_t cycle) {
    char *const *end = options->arguments - (strcmp(options->arguments[-1], "--") == 0);
    fputs("flynn: for a waveform of the cycles just before this, run\n ", stderr);
    for (; command < end; command++) print_quoted(*command);
    fprintf(stderr, " --wave failure.vcd --from %" PRIu64, cycle - MIN(cycle, CYCLES_BEFORE_FAILURE));
    for (; options->argument_count > 0 && *command != NULL; command++) print_quoted(*command);
    fputc('\n', stderr);
}

static bool close_wave(struct flynn_sim *sim, const struct options *options) {
    struct flynn_wave_result wave;
    if (!succeeded(sim, flynn_close_wave(sim, &wave))) return false;
    if (wave.cycles == 0)
        say("%s is empty: no cycle of the run lay in the window", options->wave);
    else
        say("wrote %s: %.1f MiB, %" PRIu64 " cycles between %" PRIu64 " and %" PRIu64, options->wave,
            (double)wave.bytes / (1 << 20), wave.cycles, wave.first_cycle, wave.last_cycle);
    if (wave.capped)
        say("the dump stopped at its cap of %" PRIu64 " MiB: choose a part with --from, --for, --region or --scope, "
            "or raise --wave-mib",
            options->wave_mib);
    return true;
}

static bool write_statistics(struct flynn_sim *sim, FILE *out) {
    char *text = flynn_statistics(sim);
    if (text != NULL) fprintf(out, "%s\n", text);
    const bool made = text != NULL;
    free(text);
    return succeeded(sim, made);
}

static int finish(const struct engine *engine, const struct options *options, char *const *command,
                  struct output *outputs) {
    struct flynn_sim *sim = engine->sim;
    const clock_t before = clock();
    const enum flynn_state state = simulate(engine, options);
    const double seconds = (double)(clock() - before + 1) / CLOCKS_PER_SEC;
    const int64_t code = flynn_exit_code(sim);
    if (state != FLYNN_EXITED) say("%s", flynn_error(sim));
    bool written = terminal_flush() == 0;
    if (traces_pipeline(options)) written &= succeeded(sim, flynn_close_pipeline(sim));
    fflush(NULL);
    if (state == FLYNN_CHECK_FAILED && options->wave == NULL) offer_waveform(options, command, flynn_cycles(sim));
    if (!options->quiet) {
        say("exit code %" PRId64 " after %" PRIu64 " cycles, simulated at %.0f kcycles per CPU-second", code,
            flynn_cycles(sim), (double)flynn_cycles(sim) / seconds / 1000);
        flynn_summarise(sim, stderr);
    }
    if (options->wave != NULL) written &= close_wave(sim, options);
    if (outputs[STATISTICS].stream != NULL) written &= write_statistics(sim, outputs[STATISTICS].stream);
    // The shell sees only the low byte of a code.
    return code == 0 ? (written ? 0 : STATUS_CANNOT_RUN) : (uint8_t)code != 0 ? (uint8_t)code : 1;
}

// The rehearsal has no console and no files, so it leaves nothing behind but the RTL's state.
static bool rehearse(struct flynn_sim *sim, const struct options *options) {
    struct options silent = *options;
    silent.files = NULL;
    silent.watches.count = 0;
    struct flynn_sim *earlier = flynn_create();
    bool ready = earlier != NULL ? prepare_model(earlier, &silent) : say("out of memory");
    if (ready) {
        flynn_set_console(earlier, &(struct flynn_console){0});
        const enum flynn_state state = flynn_run(earlier, options->reset_at);
        ready = succeeded(earlier, state == FLYNN_RUNNING || state == FLYNN_EXITED) &&
                succeeded(sim, flynn_take_over(sim, earlier));
    }
    flynn_destroy(earlier);
    return ready;
}

int run_program(const struct engine *engine, const struct options *options, char *const *command) {
    struct output outputs[OUTPUTS] = {0};
    const bool ready = prepare_model(engine->sim, options) &&
                       (options->reset_at == 0 || rehearse(engine->sim, options)) &&
                       open_outputs(engine->sim, options, outputs);
    int status = ready ? finish(engine, options, command, outputs) : STATUS_CANNOT_RUN;
    for (size_t i = 0; i < OUTPUTS; i++)
        if (!output_close(&outputs[i], ready) && status == 0) status = STATUS_CANNOT_RUN;
    return status;
}
