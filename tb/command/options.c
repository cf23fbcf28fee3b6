#include "options.h"

#include <ctype.h>
#include <getopt.h>
#include <inttypes.h>
#include <stdarg.h>
#include <string.h>

enum kind { FLAG, TEXT, OPTIONAL_TEXT, LIST, NUMBER };
enum { NOT_AN_OPTION = 1, FIRST_OPTION = 256 };

#define AT(member) offsetof(struct options, member)
static const struct entry {
    const char *name, *value;
    enum kind kind;
    size_t offset;
    uint64_t least, most;
    const char *help;
} table[] = {
    // clang-format off
    {"harts",      "N",           NUMBER, AT(harts), 1, 1024,
     "start N harts (default: what the program asks for, or 1)"},
    {"set",        "KEY=VALUE",   LIST,   AT(settings), 0, 0, "change a setting; `flynn describe` lists them"},
    {"seed",       "N",           NUMBER, AT(seed), 0, UINT32_MAX,
     "seed the power-up state and memory_jitter (default: 1)"},
    {"max-cycles", "N",           NUMBER, AT(max_cycles), 1, UINT64_MAX, "stop with status 124 after N cycles"},
    {"reset-at",   "CYCLE",       NUMBER, AT(reset_at), 1, UINT64_MAX,
     "first run to CYCLE in silence, then reset and start again"},
    {"load",       "FILE[@ADDR]", LIST,   AT(images), 0, 0, "also load an ELF file, or raw bytes at ADDR"},
    {"files",      "FOLDER",      TEXT,   AT(files), 0, 0, "let the program open files beneath FOLDER"},
    {"stats",      "FILE",        TEXT,   AT(statistics), 0, 0, "write the statistics as JSON"},
    {"profile",    "",            FLAG,   AT(profile), 0, 0, "add cycles by function and a timeline to them"},
    {"quiet",      "",            FLAG,   AT(quiet), 0, 0, "leave out the summary and the progress line"},
    {"jtag",       "PORT",        NUMBER, AT(jtag_port), 0, UINT16_MAX,
     "halt, and serve OpenOCD on 127.0.0.1:PORT (0: a free one)"},
    {"check",      "",            FLAG,   AT(check), 0, 0, "compare every instruction with the reference model"},
    {"commit-log", "FILE",        TEXT,   AT(commit_log), 0, 0, "log each instruction in Spike's format"},
    {"watch",      "PLACE",       LIST,   AT(watches), 0, 0,
     "log the coherence traffic of a symbol's or address's line"},
    {"wave",       "FILE",        TEXT,   AT(wave), 0, 0, "write a waveform: FST if FILE ends in .fst, else VCD"},
    {"scope",      "PATH,...",    TEXT,   AT(scopes), 0, 0,
     "dump only beneath these instances, such as cluster.tiles[0]"},
    {"wave-mib",   "N",           NUMBER, AT(wave_mib), 0, 1 << 30,
     "stop the dump after N MiB of VCD (default: 256; 0: never)"},
    {"pipeline",   "FILE",        TEXT,   AT(pipeline), 0, 0, "draw a hart's pipeline diagram"},
    {"kanata",     "FILE",        TEXT,   AT(kanata), 0, 0, "write the same as a Kanata log, for Konata"},
    {"trace-hart", "N",           NUMBER, AT(traced_hart), 0, 1023, "the hart of those two (default: 0)"},
    {"region",     "[=NAME]",     OPTIONAL_TEXT, AT(window.region), 0, 0,
     "limit waveforms and diagrams to timed regions"},
    {"from",       "CYCLE",       NUMBER, AT(window.first_cycle), 0, UINT64_MAX, "begin them no earlier than CYCLE"},
    {"for",        "N",           NUMBER, AT(window.cycles), 1, UINT64_MAX, "end them after N cycles"},
    {"help",       "",            FLAG,   AT(help), 0, 0, "show this"},
    // clang-format on
};
enum { ENTRIES = sizeof table / sizeof *table };

static __attribute__((format(printf, 2, 3))) bool complain(struct options *options, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(options->complaint, sizeof options->complaint, format, arguments);
    va_end(arguments);
    return false;
}

// Returns where the digits end, or NULL if there are none or too many.
static const char *parse_digits(const char *text, unsigned base, uint64_t *number) {
    const char *first = text;
    for (*number = 0; (base == 16 ? isxdigit : isdigit)((unsigned char)*text) || (*text == '_' && text > first);
         text++) {
        const unsigned digit = *text <= '9' ? *text - '0' : tolower((unsigned char)*text) - 'a' + 10;
        if (*text != '_' &&
            (__builtin_mul_overflow(*number, base, number) || __builtin_add_overflow(*number, digit, number)))
            return NULL;
    }
    return text > first ? text : NULL;
}

bool parse_number(const char *text, uint64_t *number) {
    text += strspn(text, " \t");
    const bool hexadecimal = strncasecmp(text, "0x", 2) == 0;
    const char *end = hexadecimal ? parse_digits(text + 2, 16, number) : parse_digits(text, 10, number);
    uint64_t exponent = 0;
    if (end != NULL && tolower((unsigned char)*end) == 'e') end = parse_digits(end + 1, 10, &exponent);
    for (; end != NULL && exponent > 0 && *number != 0; exponent--)
        if (__builtin_mul_overflow(*number, 10, number)) return false;
    return end != NULL && end[strspn(end, " \t\r\n")] == '\0';
}

static bool take(struct options *options, const struct entry *entry, const char *value) {
    void *member = (char *)options + entry->offset;
    struct word_list *list = member;
    uint64_t *number = member;
    switch (entry->kind) {
    case FLAG: *(bool *)member = true; break;
    case TEXT:
    case OPTIONAL_TEXT: *(const char **)member = value != NULL ? value : ""; break;
    case LIST:
        if (list->count == MOST_REPEATS)
            return complain(options, "--%s is given more than %d times", entry->name, MOST_REPEATS);
        list->words[list->count++] = value;
        break;
    case NUMBER:
        if (!parse_number(value, number) || *number < entry->least || *number > entry->most)
            return complain(options, "--%s takes a whole number from %" PRIu64 " to %" PRIu64 ", not '%s'", entry->name,
                            entry->least, entry->most, value);
    }
    return true;
}

static bool check_whole(struct options *options) {
    const struct flynn_window *window = &options->window;
    if (options->help) return true;
    if (options->program == NULL) return complain(options, "name a program to run; see flynn --help");
    if (options->jtag_port != NO_JTAG && options->reset_at != 0)
        return complain(options, "--jtag excludes --reset-at: the debugger can reset the system itself");
    if (options->scopes != NULL && options->wave == NULL) return complain(options, "--scope needs --wave");
    if ((window->region != NULL || window->first_cycle != 0 || window->cycles != 0) && options->wave == NULL &&
        options->pipeline == NULL && options->kanata == NULL)
        return complain(options, "--region, --from and --for need --wave, --pipeline or --kanata");
    return true;
}

bool options_parse(struct options *options, int count, char *const *words) {
    struct option known[ENTRIES + 1] = {0};
    for (int i = 0; i < ENTRIES; i++) {
        const int takes = table[i].kind == FLAG            ? no_argument
                          : table[i].kind == OPTIONAL_TEXT ? optional_argument
                                                           : required_argument;
        known[i] = (struct option){table[i].name, takes, NULL, FIRST_OPTION + i};
    }
    *options = (struct options){.seed = 1, .jtag_port = NO_JTAG, .wave_mib = 256};
    optind = 0;
    for (int code = 0, word = 1; (code = getopt_long(count, words, "-:", known, NULL)) != -1; word = optind) {
        if (code == ':') return complain(options, "%s needs a value", words[word]);
        if (code == '?') return complain(options, "unknown option '%s'; see flynn --help", words[word]);
        if (code == NOT_AN_OPTION && options->program != NULL)
            return complain(options, "'%s' is a second program: put arguments after --, and more images after --load",
                            optarg);
        if (code == NOT_AN_OPTION)
            options->program = optarg;
        else if (!take(options, &table[code - FIRST_OPTION], optarg))
            return false;
    }
    options->arguments = words + optind;
    options->argument_count = (size_t)(count - optind);
    return check_whole(options);
}

bool options_need_checked_model(const struct options *options) {
    return options->check || options->wave != NULL || options->commit_log != NULL || options->pipeline != NULL ||
           options->kanata != NULL || options->watches.count > 0;
}

void options_describe(FILE *out) {
    for (const struct entry *entry = table; entry < table + ENTRIES; entry++) {
        char form[32];
        snprintf(form, sizeof form, "--%s%s%s", entry->name, entry->kind == OPTIONAL_TEXT ? "" : " ", entry->value);
        fprintf(out, "  %-20s %s\n", form, entry->help);
    }
}
