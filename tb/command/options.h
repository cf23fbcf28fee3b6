// The command line of `flynn run`.
#ifndef TB_COMMAND_OPTIONS_H
#define TB_COMMAND_OPTIONS_H

#include <flynn/sim.h>

enum { MOST_REPEATS = 64, NO_JTAG = UINT16_MAX + 1 };

struct word_list {
    const char *words[MOST_REPEATS];
    size_t count;
};

// The strings are borrowed from the command line.
struct options {
    const char *program;
    char *const *arguments;  // After `--`.
    size_t argument_count;

    struct word_list settings, images, watches;
    uint64_t harts, seed, max_cycles, reset_at, wave_mib, traced_hart;
    uint64_t jtag_port;  // NO_JTAG unless it is given.
    const char *files, *statistics, *wave, *scopes, *commit_log, *pipeline, *kanata;
    struct flynn_window window;
    bool check, profile, quiet, help;

    char complaint[256];
};

// `words[0]` is the verb. On bad input, returns false and leaves a `complaint`.
bool options_parse(struct options *options, int count, char *const *words);
bool options_need_checked_model(const struct options *options);
void options_describe(FILE *out);

// Decimal, or hexadecimal after 0x. Digits may be grouped with `_`, and 5e6 is 5000000.
bool parse_number(const char *text, uint64_t *number);

#endif
