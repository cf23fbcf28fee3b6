#include "chart.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "common.h"

const char *chart_colour(size_t place) {
    static const char *const colours[] = {"#59a14f", "#4e79a7", "#e15759", "#b07aa1", "#edc948", "#f28e2b",
                                          "#76b7b2", "#9c755f", "#ff9da7", "#2f4b7c", "#a0cbe8", "#bab0ac"};
    return colours[place % (sizeof colours / sizeof *colours)];
}

// Even our own names come from a file, so only what a name can hold is passed on.
static void write_name(const char *name, char quote, FILE *script) {
    fputc(quote, script);
    for (; name != NULL && *name != '\0'; name++)
        fputc(strchr("abcdefghijklmnopqrstuvwxyz0123456789", *name) ? *name : ' ', script);
    fputc(quote, script);
}

// A row for each bar or interval: its place, then each series' value.
static size_t write_data(const struct chart *chart, FILE *script) {
    const size_t rows = json_array_size(json_object_iter_value(json_object_iter(chart->series)));
    const char *name = NULL;
    json_t *values = NULL;
    fputs("$data << END\n", script);
    for (size_t row = 0; row < rows; row++) {
        fprintf(script, "%g", chart->kind == CHART_BARS ? (double)row : ((double)row + 0.5) * chart->interval);
        json_object_foreach(chart->series, name, values)
            fprintf(script, " %g", json_number_value(json_array_get(values, row)) * chart->scale);
        fputc('\n', script);
    }
    fputs("END\n", script);
    return rows;
}

static void write_tics(const char *axis, const json_t *labels, FILE *script) {
    fprintf(script, "set %stics scale 0 (", axis);
    for (size_t i = 0; i < json_array_size(labels); i++) {
        fputs(i > 0 ? ", " : "", script);
        write_name(json_string_value(json_array_get(labels, i)), '\'', script);
        fprintf(script, " %zu", i);
    }
    fprintf(script, ")\nset %srange [%g:-0.6]\n", axis, (double)json_array_size(labels) - 0.4);
}

// Series are stacked by drawing their running sums, the largest first.
static void write_plot(const struct chart *chart, FILE *script) {
    const char *name = NULL;
    json_t *values = NULL, *names = json_array();
    json_object_foreach(chart->series, name, values) json_array_append_new(names, json_string(name));
    const size_t count = json_array_size(names);
    if (chart->kind != CHART_AREAS) write_tics("y", chart->kind == CHART_BARS ? chart->labels : names, script);
    fputs("plot ", script);
    for (size_t i = count; i-- > 0;) {
        if (chart->kind == CHART_LANES) {
            fprintf(script, "$data using 1:(%zu):(%g):(0.4):%zu with boxxyerror fc palette", i, chart->interval / 2,
                    i + 2);
        } else {
            fprintf(script,
                    chart->kind == CHART_BARS
                        ? "$data using (0):1:(0):(sum [c=2:%zu] column(c)):($1-0.35):($1+0.35) with boxxyerror"
                        : "$data using 1:(sum [c=2:%zu] column(c)) with filledcurves y=0",
                    i + 2);
            fprintf(script, " lc rgb '%s'", chart_colour(i));
        }
        fputs(i > 0 ? ", " : "\n", script);
    }
    json_decref(names);
}

static void write_script(const struct chart *chart, FILE *script) {
    const size_t series = json_object_size(chart->series), rows = write_data(chart, script);
    const size_t bars = chart->kind == CHART_BARS ? rows : chart->kind == CHART_LANES ? series : 6;
    fprintf(script,
            "set terminal svg size 960,%zu font 'sans-serif,13' noenhanced\nset style fill solid noborder\n"
            "set border 3 lc rgb '#888888'\nset tics nomirror out\nset lmargin 18\nset rmargin 12\n"
            "unset key\n",
            80 + 26 * bars);
    const char *axis = chart->kind == CHART_BARS ? "x" : chart->kind == CHART_AREAS ? "y" : "cb";
    fprintf(script, "set %slabel '%s'\n", axis, chart->unit);
    fprintf(script, chart->top > 0 ? "set %srange [0:%g]\n" : "set %srange [0:*]\n", axis, chart->top);
    if (chart->kind != CHART_BARS)
        fprintf(script,
                "set xlabel 'cycle'\nset xrange [0:%g]\nset format x '%%.0f'\nset cbtics 50\n"
                "set palette defined (0 '#f4f4f4', 0.02 '#d5e2f0', 1 '#173a63')\n",
                (double)rows * chart->interval);
    write_plot(chart, script);
}

static void write_key(const struct chart *chart, FILE *page) {
    size_t place = 0;
    fputs("<p class=key>", page);
    for (void *series = json_object_iter(chart->series); series != NULL;
         series = json_object_iter_next(chart->series, series)) {
        fprintf(page, "<span style=\"border-color:%s\">", chart_colour(place++));
        write_name(json_object_iter_key(series), ' ', page);
        fputs("</span>\n", page);
    }
}

void chart_draw(const struct chart *chart, FILE *page) {
    FILE *script = tmpfile();
    if (script == NULL) refuse("cannot make a temporary file");
    write_script(chart, script);
    fflush(script);
    char *command = text_of("gnuplot --default-settings /dev/fd/%d", fileno(script)), *line = NULL;
    FILE *svg = popen(command, "r");
    if (svg == NULL) refuse("cannot run gnuplot");
    size_t room = 0;
    while (getline(&line, &room, svg) > 0)
        if (strncmp(line, "<?xml", strlen("<?xml")) != 0 && strstr(line, "<title>Gnuplot") == NULL) fputs(line, page);
    if (pclose(svg) != 0) refuse("gnuplot could not draw a chart");
    if (chart->kind != CHART_LANES) write_key(chart, page);
    fclose(script);
    free(command);
    free(line);
    json_decref(chart->series);
    json_decref(chart->labels);
}
