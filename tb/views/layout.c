// Turns a layout of waves/ into a GTKWave save file for one dump. docs/waveforms.md gives the language.
//
//   flynn-layout LAYOUT DUMP RTL_FOLDER GENERATED_FOLDER < the dump as VCD
//
// It writes DUMP.gtkw, and translation files in DUMP.names/. Each row that the dump lacks is named on
// standard output, because a configuration need not have every unit.
#include <inttypes.h>
#include <math.h>
#include <search.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "common.h"
#include "enums.h"
#include "sim/disassembler.h"
#include "vcd.h"

// GTKWave's flags for a trace.
enum { HEX = 0x22, DECIMAL = 0x24, BINARY = 0x28, TRANSLATED = 0x2000, GROUP_BEGIN = 0x800200, GROUP_END = 0x1000200 };
enum { MOST_FILTERS = 64, MOST_WATCHED = 256, TIME_PER_CYCLE = 10, LEAD_IN_CYCLES = 6 };

struct layout {
    const char *dump, *rtl, *generated;
    struct signal *signals;
    FILE *rows;
    unsigned row_count;

    char prefix[256], group[256];
    bool group_is_open;
    int colour;
    double zoom;

    char *filters[MOST_FILTERS];  // Their files; the first is of instructions.
    unsigned filter_count;
    const char *instructions[MOST_WATCHED], *focus;  // Codes of signals.
    unsigned instruction_count;
};

// A `*` in the pattern stands for a number, which takes the place of the next `*` of the label.
static bool matches(const char *pattern, const char *name, const char *label, char *filled) {
    for (; *pattern != '\0'; pattern++) {
        const size_t digits = strspn(name, "0123456789"), before = strcspn(label, "*");
        if (*pattern != '*' ? *pattern != *name++ : digits == 0) return false;
        if (*pattern != '*') continue;
        if (label[before] == '*') {
            filled = mempcpy(mempcpy(filled, label, before), name, digits);
            label += before + 1;
        }
        name += digits;
    }
    memcpy(filled, label, strlen(label) + 1);
    return *name == '\0';
}

static void close_group(struct layout *layout) {
    if (layout->group_is_open) fprintf(layout->rows, "@%x\n-%s\n", GROUP_END, layout->group);
    layout->group_is_open = false;
}

// `format` is FILE:TYPE, where FILE is beneath rtl/ or is generated.
static unsigned enum_filter(struct layout *layout, const char *format) {
    const char *type = strchr(format, ':') + 1;
    char *path = text_of("%s.names/%s", layout->dump, type);
    for (unsigned i = 0; i < layout->filter_count; i++)
        if (strcmp(layout->filters[i], path) == 0) return free(path), i;
    if (layout->filter_count == MOST_FILTERS) refuse("a layout may use at most %d enums", MOST_FILTERS);
    char *source =
        text_of("%s/%.*s", strchr(format, '/') ? layout->rtl : layout->generated, (int)(type - 1 - format), format);
    FILE *out = open_file(path, "w");
    enum_translate(source, type, out);
    close_file(out, path);
    free(source);
    layout->filters[layout->filter_count] = path;
    return layout->filter_count++;
}

static void write_row(struct layout *layout, const char *format, const struct signal *signal, const char *label) {
    const bool is_code = strcmp(format, "code") == 0;
    if (!layout->group_is_open) fprintf(layout->rows, "@%x\n-%s\n", GROUP_BEGIN, layout->group);
    layout->group_is_open = true;
    if (is_code || strchr(format, ':') != NULL) {
        const unsigned filter = is_code ? 0 : enum_filter(layout, format);
        fprintf(layout->rows, "@%x\n^%u %s\n", TRANSLATED | (is_code ? HEX : DECIMAL), filter + 1,
                layout->filters[filter]);
    } else if (strcmp(format, "hex") == 0 || strcmp(format, "number") == 0 || strcmp(format, "bits") == 0) {
        fprintf(layout->rows, "@%x\n", format[0] == 'h' ? HEX : format[0] == 'n' ? DECIMAL : BINARY);
    } else {
        refuse("a layout has no command or format '%s'", format);
    }
    fprintf(layout->rows, "[color] %d\n+{%s} %s%s\n", layout->colour, label, signal->name, signal->range);
    if (is_code && layout->instruction_count < MOST_WATCHED)
        layout->instructions[layout->instruction_count++] = signal->code;
    layout->row_count++;
}

static void add_rows(struct layout *layout, const char *format, const char *path, const char *label) {
    char *pattern = text_of("TOP.flynn_top.%s%s", layout->prefix, path), filled[1024];
    bool found = false;
    for (const struct signal *signal = layout->signals; signal != NULL; signal = signal->next) {
        if (!matches(pattern, signal->name, label, filled)) continue;
        found = true;
        if (strcmp(format, "focus") != 0)
            write_row(layout, format, signal, filled);
        else if (layout->focus == NULL)
            layout->focus = signal->code;
    }
    if (!found) printf("absent: %s\n", pattern);
    free(pattern);
}

static int colour_of(const char *name) {
    static const char *const colours[] = {"red", "orange", "yellow", "green", "blue", "indigo", "violet"};
    for (int i = 0; i < (int)(sizeof colours / sizeof *colours); i++)
        if (strcmp(colours[i], name) == 0) return i + 1;
    refuse("a layout has no colour '%s'", name);
}

static void read_layout(struct layout *layout, const char *path, unsigned depth) {
    if (depth > 8) refuse("%s includes itself", path);
    FILE *file = open_file(path, "r");
    for (char line[1024]; fgets(line, sizeof line, file) != NULL;) {
        char command[128], word[255], rest[256] = "";
        if (sscanf(line, " %127s %254s %255[^\r\n]", command, word, rest) < 2 || command[0] == '#') continue;
        for (size_t end = strlen(rest); end > 0 && strchr(" \t", rest[end - 1]) != NULL;) rest[--end] = '\0';
        if (strcmp(command, "include") == 0) {
            char *included = text_of("%.*s%s.layout", (int)(strrchr(path, '/') + 1 - path), path, word);
            read_layout(layout, included, depth + 1);
            free(included);
        } else if (strcmp(command, "group") == 0) {
            close_group(layout);
            layout->colour = colour_of(word);
            memcpy(layout->group, rest, sizeof rest);
        } else if (strcmp(command, "in") == 0) {
            snprintf(layout->prefix, sizeof layout->prefix, strcmp(word, ".") == 0 ? "%.0s" : "%s.", word);
        } else if (strcmp(command, "pixels") == 0) {
            layout->zoom = strtod(word, NULL);
        } else if (strcmp(command, "scope") != 0) {
            add_rows(layout, command, word, rest[0] != '\0' ? rest : word);
        }
    }
    close_file(file, path);
}

static int compare_words(const void *one, const void *other) {
    return ((uintptr_t)one > (uintptr_t)other) - ((uintptr_t)one < (uintptr_t)other);
}

// Disassembles each instruction that a row shows. Returns the time at which the focus first leaves zero.
static uint64_t scan(const struct layout *layout, FILE *vcd) {
    struct disassembler disassembler = {0};
    struct change change = {0};
    void *seen = NULL;
    uint64_t first = UINT64_MAX, focus = UINT64_MAX;
    FILE *out = open_file(layout->filters[0], "w");
    fputs("00000000 ?black?.\n", out);
    while (vcd_read_change(vcd, &change)) {
        if (first == UINT64_MAX) first = change.time;
        if (change.value == 0) continue;
        if (focus == UINT64_MAX && layout->focus != NULL && strcmp(change.code, layout->focus) == 0)
            focus = change.time;
        for (unsigned i = 0; i < layout->instruction_count; i++) {
            void *key = (void *)(uintptr_t)change.value;  // NOLINT(performance-no-int-to-ptr)
            if (layout->instructions[i][0] != change.code[0] || strcmp(layout->instructions[i], change.code) != 0 ||
                tfind(key, &seen, compare_words) != NULL)
                continue;
            tsearch(key, &seen, compare_words);
            fprintf(out, "%08" PRIX64 " %s\n", change.value, disassembler_text(&disassembler, (uint32_t)change.value));
        }
    }
    close_file(out, layout->filters[0]);
    free(change.line);
    return focus != UINT64_MAX && focus > first + LEAD_IN_CYCLES * TIME_PER_CYCLE
               ? focus - LEAD_IN_CYCLES * TIME_PER_CYCLE
           : first != UINT64_MAX ? first
                                 : 0;
}

int main(int count, char **words) {
    static struct layout layout = {.zoom = 40, .colour = 4, .filter_count = 1};
    if (count != 5 || words[1][0] != '/') refuse("usage: flynn-layout /LAYOUT /DUMP RTL_FOLDER GENERATED_FOLDER <VCD");
    char *rows = NULL, *path = text_of("%s.gtkw", words[2]), *names = text_of("%s.names", words[2]);
    mkdir(names, ACCESSPERMS);
    layout.dump = words[2];
    layout.rtl = words[3];
    layout.generated = words[4];
    layout.filters[0] = text_of("%s/instructions", names);
    layout.signals = vcd_read_signals(stdin);
    size_t row_bytes = 0;
    layout.rows = open_memstream(&rows, &row_bytes);
    read_layout(&layout, words[1], 0);
    close_group(&layout);
    close_file(layout.rows, path);
    if (layout.row_count == 0)
        refuse("the waveform has none of the signals of %s: does this configuration have the unit?", words[1]);

    // At a zoom of z, GTKWave gives 200 pixels to 2 ^ -z time units.
    const uint64_t start = scan(&layout, stdin);
    FILE *out = open_file(path, "w");
    fprintf(out,
            "[dumpfile] \"%s\"\n[timestart] %" PRIu64
            "\n[size] 1600 900\n[sst_expanded] 0\n[signals_width] 360\n*%f %" PRIu64 "\n%s",
            layout.dump, start, log2(layout.zoom / TIME_PER_CYCLE / 200), start, rows);
    close_file(out, path);
    free(rows);
    free(path);
    free(names);
    return 0;
}
