// Prints a netlist's area and longest path, in total and by unit, and writes them as JSON.
//
//   netlist-report NETLIST.json MODULE STA.txt STATS.json
//
// The total's path is the one `sta` found. A unit's is the latest arrival at its registers and RAMs,
// which leaves out their set-up time.
#include "netlist.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { NAME_BYTES = 1024, SLOWEST_SHOWN = 12, ROWS_IN_THE_WHOLE = 100 };

static double number(const json_t *unit, const char *key) { return json_number_value(json_object_get(unit, key)); }

static void set_number(json_t *unit, const char *key, double value) {
    json_int_t whole = (json_int_t)value;
    json_object_set_new(unit, key, (double)whole == value ? json_integer(whole) : json_real(value));
}

static void charge(json_t *unit, const struct cell *cell) {
    set_number(unit, "luts", number(unit, "luts") + cell->area.luts);
    set_number(unit, "flip_flops", number(unit, "flip_flops") + cell->area.flip_flops);
    set_number(unit, "dsps", number(unit, "dsps") + cell->area.dsps);
    set_number(unit, "block_rams", number(unit, "block_rams") + cell->area.block_rams);
    double path = cell->holds_state ? (double)cell->settles_ps / 1000 : 0;
    if (path >= number(unit, "path_ns")) set_number(unit, "path_ns", path);
}

// The length of a signal's name, less the numbers that Yosys gives to the pieces of a RAM.
static int signal_length(const char *signal) {
    const char *end = signal;
    while (*end != '\0' && !(end[0] == '.' && isdigit((unsigned char)end[1]))) end++;
    return (int)(end - signal);
}

// Each dot in the owner's name ends the name of an instance that holds it.
static json_t *sum_units(const struct netlist *netlist, json_t *total) {
    json_t *units = json_object();
    for (const struct cell *cell = netlist->cells; cell < netlist->cells + netlist->count; cell++) {
        charge(total, cell);
        for (int end = cell->owner == NULL ? 0 : signal_length(cell->owner); end > 0; end--) {
            if (cell->owner[end - 1] != '.') continue;
            if (json_object_getn(units, cell->owner, end - 1) == NULL)
                json_object_setn_new(units, cell->owner, end - 1, json_object());
            charge(json_object_getn(units, cell->owner, end - 1), cell);
        }
    }
    return units;
}

static const struct cell *find_cell(const struct netlist *netlist, const char *name) {
    for (size_t i = 0; i < netlist->count; i++)
        if (strcmp(netlist->cells[i].name, name) == 0) return &netlist->cells[i];
    return NULL;
}

// `sta` prints the path from its end, a line for each cell: "  5067 name (LUT6.I0->O)".
static json_t *read_path(const struct netlist *netlist, FILE *sta, json_t *total) {
    json_t *path = json_array();
    char line[2 * NAME_BYTES], name[NAME_BYTES];
    while (fgets(line, sizeof line, sta) != NULL && strncmp(line, "Arrival histogram", 17) != 0) {
        char *rest;
        double ns = (double)strtol(line, &rest, 10) / 1000;
        if (rest == line || sscanf(rest, "%1023s", name) != 1) continue;
        if (json_array_size(path) == 0 && ns > 0) set_number(total, "path_ns", ns);
        const struct cell *cell = find_cell(netlist, name);
        if (cell == NULL) continue;
        const char *signal = cell->signal == NULL ? "" : cell->signal;
        const char *source = cell->source == NULL || strncmp(cell->source, "rtl/", 4) != 0 ? "" : cell->source + 4;
        int line_end = (int)strcspn(source, ":");
        line_end += (int)strcspn(source + line_end, ".|");
        json_array_insert_new(path, 0,
                              json_pack("{sf ss ss# ss#}", "ns", ns, "cell", cell->type, "signal", signal,
                                        signal_length(signal), "source", source, line_end));
    }
    return path;
}

static void print_row(const char *name, const json_t *unit) {
    printf("%8.0f %10.0f %5.0f %10.1f %7.2f  %s\n", number(unit, "luts"), number(unit, "flip_flops"),
           number(unit, "dsps"), number(unit, "block_rams"), number(unit, "path_ns"), name);
}

static int by_text(const void *a, const void *b) { return strcmp(*(const char *const *)a, *(const char *const *)b); }

static void print_units(const char *module, const json_t *total, json_t *units) {
    const char **names = (const char **)calloc(json_object_size(units) + 1, sizeof *names), *name;
    if (names == NULL) abort();
    size_t count = 0;
    json_t *unit;
    json_object_foreach(units, name, unit) {
        if (number(unit, "luts") * ROWS_IN_THE_WHOLE >= number(total, "luts")) names[count++] = name;
    }
    qsort((void *)names, count, sizeof *names, by_text);
    puts("    luts flip_flops  dsps block_rams path_ns");
    print_row(module, total);
    for (size_t i = 0; i < count; i++) print_row(names[i], json_object_get(units, names[i]));
    free((void *)names);
}

// Shows only the steps that the RTL has a name or a line for.
static void print_path(const json_t *path) {
    size_t i;
    json_t *step;
    printf("\nThe longest path, of %zu cells:\n", json_array_size(path));
    json_array_foreach(path, i, step) {
        const char *signal = json_string_value(json_object_get(step, "signal"));
        const char *source = json_string_value(json_object_get(step, "source"));
        if (number(step, "ns") > 0.1 && (*signal != '\0' || *source != '\0'))
            printf("%8.2f  %-10s %s %s\n", number(step, "ns"), json_string_value(json_object_get(step, "cell")), signal,
                   source);
    }
}

static int latest_first(const void *a, const void *b) {
    long first = ((const struct cell *)a)->settles_ps, second = ((const struct cell *)b)->settles_ps;
    return (first < second) - (first > second);
}

static void print_slowest_registers(struct netlist *netlist) {
    json_t *shown = json_object();
    qsort(netlist->cells, netlist->count, sizeof *netlist->cells, latest_first);
    puts("\nThe registers and RAMs whose inputs come last:");
    for (size_t i = 0; i < netlist->count && json_object_size(shown) < SLOWEST_SHOWN; i++) {
        const struct cell *cell = &netlist->cells[i];
        if (!cell->holds_state || cell->signal == NULL) continue;
        int length = signal_length(cell->signal);
        if (json_object_getn(shown, cell->signal, length) != NULL) continue;
        json_object_setn_new(shown, cell->signal, length, json_true());
        printf("%8.2f  %.*s\n", (double)cell->settles_ps / 1000, length, cell->signal);
    }
    json_decref(shown);
}

int main(int argc, char **argv) {
    struct netlist netlist;
    if (argc != 5) return fputs("usage: netlist-report NETLIST.json MODULE STA.txt STATS.json\n", stderr), EXIT_FAILURE;
    if (!netlist_read(&netlist, argv[1], argv[2])) return EXIT_FAILURE;
    FILE *sta = fopen(argv[3], "r");
    if (sta == NULL) {
        perror(argv[3]);
        netlist_free(&netlist);
        return EXIT_FAILURE;
    }
    json_t *total = json_pack("{si ss}", "format", 1, "top", argv[2]);
    json_t *units = sum_units(&netlist, total), *path = read_path(&netlist, sta, total);
    fclose(sta);
    print_units(argv[2], total, units);
    print_path(path);
    print_slowest_registers(&netlist);

    json_object_set_new(total, "units", units);
    json_object_set_new(total, "path", path);
    bool written = json_dump_file(total, argv[4], JSON_INDENT(1) | JSON_REAL_PRECISION(6)) == 0;
    if (!written) perror(argv[4]);
    json_decref(total);
    netlist_free(&netlist);
    return written ? EXIT_SUCCESS : EXIT_FAILURE;
}
