#include "command.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "run.h"
#include "terminal.h"

static int show_help(FILE *out, int status) {
    fputs("usage: flynn run [OPTION]... PROGRAM.elf [-- ARGUMENT...]\n"
          "       flynn describe       the model's parameters, settings and counters\n"
          "       flynn disassemble    an instruction for each hexadecimal word on standard input\n"
          "       flynn --version\n\n",
          out);
    options_describe(out);
    fputs("\nA log or diagram named - goes to standard error. The exit status is the program's, or 124 for a\n"
          "cycle limit or a hang, 125 for input that cannot be run, 126 for a failed check.\n",
          out);
    return status;
}

// The two models are two commands that lie side by side.
static int hand_over_to_checked_model(char **words) {
    char *self = realpath("/proc/self/exe", NULL);
    if (self != NULL && asprintf(&words[0], "%s-checked", self) > 0) execv(words[0], words);
    say("these options need %s, which `make model CHECK=1` builds: %s", words[0], strerror(errno));
    free(self);
    return STATUS_CANNOT_RUN;
}

// Answers each line at once, so it can be one of GTKWave's filter processes.
static int disassemble(struct flynn_sim *sim) {
    for (char line[256]; fgets(line, sizeof line, stdin) != NULL; fflush(stdout)) {
        char *end = NULL;
        const unsigned long word = strtoul(line, &end, 16);
        puts(end == line || word == 0 ? "" : flynn_disassemble(sim, (uint32_t)word));
    }
    return 0;
}

static int run(const struct engine *engine, int count, char **words) {
    struct options options;
    if (!options_parse(&options, count - 1, words + 1)) {
        say("%s", options.complaint);
        return STATUS_CANNOT_RUN;
    }
    if (options.help) return show_help(stdout, 0);
    if (options_need_checked_model(&options) && !flynn_is_checked()) return hand_over_to_checked_model(words);
    return run_program(engine, &options, words);
}

int command_obey(const struct engine *engine, int count, char **words) {
    if (count < 2) return show_help(stderr, STATUS_CANNOT_RUN);
    const char *verb = words[1];
    if (strcmp(verb, "run") == 0) return run(engine, count, words);
    if (strcmp(verb, "disassemble") == 0) return disassemble(engine->sim);
    if (strcmp(verb, "--help") == 0 || strcmp(verb, "-h") == 0 || strcmp(verb, "help") == 0)
        return show_help(stdout, 0);
    if (strcmp(verb, "describe") == 0) {
        flynn_describe(stdout);
    } else if (strcmp(verb, "--version") == 0) {
        puts("flynn " FLYNN_VERSION);
    } else {
        say("unknown command '%s'; choose from: run, describe, disassemble", verb);
        return STATUS_CANNOT_RUN;
    }
    return 0;
}
