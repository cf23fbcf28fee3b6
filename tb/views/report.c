// Turns the statistics of a run with --profile into one self-contained page.
//
//   flynn-report STATISTICS.json TITLE >page.html
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#include "chart.h"
#include "common.h"

enum { SHOWN_FUNCTIONS = 25 };

static void print_text(const char *text) {
    for (; text != NULL && *text != '\0'; text++) printf(strchr("<>&\"'", *text) != NULL ? "&#%d;" : "%c", *text);
}

static double number_at(const json_t *object, const char *key) {
    return json_number_value(json_object_get(object, key));
}

static void print_heading(const char *title, const char *explanation) {
    printf("<h2>%s</h2>\n<p>%s</p>\n", title, explanation);
}

static const char *short_name(const char *cause) { return strncmp(cause, "stall_", 6) == 0 ? cause + 6 : cause; }

static double sum_of(const json_t *array) {
    double sum = 0;
    for (size_t i = 0; i < json_array_size(array); i++) sum += json_number_value(json_array_get(array, i));
    return sum;
}

static json_t *numbered(const char *word, size_t count) {
    json_t *labels = json_array();
    for (size_t i = 0; i < count; i++) json_array_append_new(labels, json_sprintf("%s %zu", word, i));
    return labels;
}

// One member of each object of a list, or of that object's `group`.
static json_t *column_of(const json_t *list, const char *group, const char *key) {
    json_t *column = json_array();
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *object = json_array_get(list, i);
        json_array_append_new(column,
                              json_real(number_at(group != NULL ? json_object_get(object, group) : object, key)));
    }
    return column;
}

static json_t *over_time(const json_t *run, const char *group, const char *counter) {
    char *key = text_of("%s.%s", group, counter);
    json_t *values = json_object_get(json_object_get(json_object_get(run, "timeline"), "counters"), key);
    free(key);
    return values;
}

// Draws shares of the cycles of `units` like units, unless nothing happened.
static void draw_over_time(const json_t *run, enum chart_kind kind, json_t *series, size_t units) {
    const double interval = number_at(json_object_get(run, "timeline"), "interval");
    const char *name = NULL;
    json_t *values = NULL;
    double total = 0;
    json_object_foreach(series, name, values) total += sum_of(values);
    if (total > 0)
        chart_draw(&(struct chart){kind, "% of cycles", series, NULL, 100 / interval / (double)units, 100, interval},
                   stdout);
    else
        json_decref(series), puts("<p class=none>Not used in this run.</p>");
}

static json_t *causes_of(const json_t *run) {
    return json_object_get(json_array_get(json_object_get(run, "functions"), 0), "causes");
}

static void print_breakdown(const json_t *run) {
    const json_t *harts = json_object_get(run, "harts");
    json_t *by_hart = json_object(), *by_time = json_object(), *ignored = NULL;
    const char *cause = NULL;
    json_object_foreach(causes_of(run), cause, ignored) {
        json_object_set_new(by_hart, short_name(cause), column_of(harts, NULL, cause));
        json_object_set(by_time, short_name(cause), over_time(run, "core", cause));
    }
    print_heading("Where the cycles went", "Each cycle of each hart either commits an instruction or has one cause. "
                                           "The tables below use the same colours.");
    chart_draw(&(struct chart){CHART_BARS, "cycles", by_hart, numbered("hart", json_array_size(harts)), 1, 0, 0},
               stdout);
    draw_over_time(run, CHART_AREAS, by_time, json_array_size(harts));
}

// A table's row: a user's name, its cycles, and their causes as a bar that is `whole` cycles wide.
static void print_row(const json_t *run, const json_t *entry, const json_t *causes, double whole, const char *more) {
    const char *cause = NULL;
    json_t *ignored = NULL;
    size_t place = 0;
    fputs("<tr><td class=name>", stdout);
    print_text(json_string_value(json_object_get(entry, "name")));
    printf("<td>%.0f%s<td class=bar>", number_at(entry, "cycles"), more);
    json_object_foreach(causes_of(run), cause, ignored) {
        printf("<span style=\"width:%.2f%%;background:%s\" title=\"",
               whole > 0 ? 99 * number_at(causes, cause) / whole : 0, chart_colour(place++));
        print_text(short_name(cause));
        printf(": %.0f\"></span>", number_at(causes, cause));
    }
    putchar('\n');
}

static void print_regions(const json_t *run) {
    const json_t *regions = json_object_get(run, "regions");
    if (json_array_size(regions) == 0) return;
    print_heading("Timed regions", "Each bar is its own region's cycles, on the hart that marked it.");
    puts("<table><tr><th class=name>Region<th>Cycles<th>Hart<th>Visits<th>IPC<th>");
    for (size_t i = 0; i < json_array_size(regions); i++) {
        const json_t *region = json_array_get(regions, i);
        const double cycles = number_at(region, "cycles"), hart = number_at(region, "hart");
        char *more = text_of("<td>%.0f<td>%.0f<td>%.2f", hart, number_at(region, "visits"),
                             number_at(region, "retired") / cycles);
        print_row(run, region, json_array_get(json_object_get(region, "harts"), (size_t)hart), cycles, more);
        free(more);
    }
    puts("</table>");
}

static int by_cycles(const void *one, const void *other) {
    const double first = number_at(*(json_t *const *)one, "cycles"),
                 second = number_at(*(json_t *const *)other, "cycles");
    return (first < second) - (first > second);
}

static void print_functions(const json_t *run) {
    const json_t *list = json_object_get(run, "functions");
    const size_t count = json_array_size(list);
    json_t **functions = allocate(count * sizeof(json_t *));
    double total = 0;
    for (size_t i = 0; i < count; i++) total += number_at(functions[i] = json_array_get(list, i), "cycles");
    qsort(functions, count, sizeof(json_t *), by_cycles);
    print_heading("Cycles by function",
                  "A cycle belongs to the function of the last instruction to reach MEM. All harts are summed.");
    puts("<table><tr><th class=name>Function<th>Cycles<th>Share<th>");
    for (size_t i = 0; i < count && i < SHOWN_FUNCTIONS; i++) {
        char *more = text_of("<td>%.1f%%", 100 * number_at(functions[i], "cycles") / total);
        print_row(run, functions[i], json_object_get(functions[i], "causes"), number_at(functions[0], "cycles"), more);
        free(more);
    }
    puts("</table>");
    free(functions);
}

static void print_vector_units(const json_t *run) {
    static const char *const units[] = {"load", "store", "add", "multiply", "cross"};
    json_t *series = json_object();
    for (size_t i = 0; i < sizeof units / sizeof *units; i++) {
        char *counter = text_of("%s_busy", units[i]);
        json_object_set(series, units[i], over_time(run, "vector", counter));
        free(counter);
    }
    print_heading("Vector units", "How often each sequencer took a step, averaged over the running harts.");
    draw_over_time(run, CHART_LANES, series, json_array_size(json_object_get(run, "harts")));
}

static void print_misses(const json_t *run) {
    json_t *series = json_deep_copy(json_object_get(run, "miss_classes")), *values = NULL;
    const size_t harts = json_array_size(json_object_get(run, "harts"));
    const char *name = NULL;
    json_object_foreach(series, name, values) while (json_array_size(values) > harts) json_array_remove(values, harts);
    print_heading("Data cache misses", "By class, for each hart's L1.");
    if (json_object_size(series) > 0)
        chart_draw(&(struct chart){CHART_BARS, "misses", series, numbered("hart", harts), 1, 0, 0}, stdout);
    else
        puts("<p class=none>Only the checked model classes misses.</p>");
}

static void print_links(const json_t *run) {
    const json_t *tiles = json_object_get(run, "tiles");
    json_t *by_tile = json_object(), *by_time = json_object(), *ignored = NULL;
    const char *link = NULL;
    json_object_foreach(json_object_get(json_array_get(tiles, 0), "links"), link, ignored) {
        json_object_set_new(by_tile, link, column_of(tiles, "links", link));
        json_object_set(by_time, link, over_time(run, "links", link));
    }
    print_heading(
        "Link load",
        "Flits on the six links between each tile and the three networks; then over time, averaged over the tiles.");
    chart_draw(&(struct chart){CHART_BARS, "flits per cycle", by_tile, numbered("tile", json_array_size(tiles)),
                               1 / number_at(run, "cycles"), 0, 0},
               stdout);
    draw_over_time(run, CHART_LANES, by_time, json_array_size(tiles));
}

static void print_matrix(const json_t *run) {
    json_t *series = json_object(), *matrix = json_object_get(json_object_get(run, "system"), "matrix"),
           *ignored = NULL;
    const char *name = NULL;
    json_object_foreach(matrix, name, ignored) {
        if (strncmp(name, "active", 6) == 0 || strncmp(name, "waiting", 7) == 0)
            json_object_set(series, name, over_time(run, "matrix", name));
    }
    print_heading("Matrix unit", "The array is active when a row enters it.");
    if (number_at(matrix, "busy_cycles") > 0)
        printf("<p>Active in %.1f%% of the %.0f cycles with a command unfinished.</p>\n",
               100 * number_at(matrix, "active_cycles") / number_at(matrix, "busy_cycles"),
               number_at(matrix, "busy_cycles"));
    draw_over_time(run, CHART_AREAS, series, 1);
}

static void print_pairs(json_t *object) {
    const char *key = NULL;
    json_t *value = NULL;
    fputs("<p class=pairs>", stdout);
    json_object_foreach(object, key, value) {
        print_text(key);
        putchar('=');
        json_is_string(value) ? print_text(json_string_value(value)) : (void)printf("%.0f", json_number_value(value));
        putchar(' ');
    }
    puts("</p>");
}

static void print_top(const json_t *run, const char *title) {
    fputs("<!DOCTYPE html>\n<html lang=en><meta charset=utf-8><meta name=viewport "
          "content=\"width=device-width\">\n<title>",
          stdout);
    print_text(title);
    fputs(" on Flynn</title>\n<style>\n"
          "body{font:15px/1.4 sans-serif;color:#222;background:#fff;max-width:960px;margin:2em auto;padding:0 1em}\n"
          "h2{margin:1.6em 0 0}p{margin:.3em 0}svg{max-width:100%;height:auto}.none,.pairs{color:#666}\n"
          ".pairs,.name{font-family:monospace}table{border-collapse:collapse;width:100%}\n"
          "td,th{padding:2px 8px;text-align:right}.name{text-align:left;overflow-wrap:anywhere}\n"
          ".bar{width:45%;text-align:left;white-space:nowrap}.bar span{display:inline-block;height:12px}\n"
          ".key{text-align:center;font-size:13px}.key span{border-left:15px solid;padding:0 8px 0 4px}\n"
          "</style>\n<h1>",
          stdout);
    print_text(title);
    json_t *retired = column_of(json_object_get(run, "harts"), NULL, "retired");
    printf("</h1>\n<p>%.0f cycles, %.0f instructions, exit code %.0f (", number_at(run, "cycles"), sum_of(retired),
           number_at(run, "exit_code"));
    print_text(json_string_value(json_object_get(run, "state")));
    puts(").</p>");
    json_decref(retired);
    print_pairs(json_object_get(run, "config"));
    print_pairs(json_object_get(run, "settings"));
}

int main(int count, char **words) {
    if (count != 3) refuse("usage: flynn-report STATISTICS.json TITLE >page.html");
    json_error_t error;
    json_t *run = json_load_file(words[1], 0, &error);
    if (run == NULL) refuse("cannot read %s: %s", words[1], error.text);
    if (number_at(run, "format") != 1 || causes_of(run) == NULL)
        refuse("%s is not the statistics of a run with --profile", words[1]);
    print_top(run, words[2]);
    print_breakdown(run);
    print_regions(run);
    print_functions(run);
    if (number_at(json_object_get(run, "config"), "LANES") > 0) print_vector_units(run);
    print_misses(run);
    print_links(run);
    if (number_at(json_object_get(run, "config"), "ARRAY") > 0) print_matrix(run);
    puts("</html>");
    json_decref(run);
    close_file(stdout, "the page");
    return 0;
}
