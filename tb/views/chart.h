// Charts drawn by gnuplot, as SVG inside a page. Their labels are ours: no user's text reaches gnuplot.
#ifndef TB_VIEWS_CHART_H
#define TB_VIEWS_CHART_H

#include <jansson.h>
#include <stdio.h>

enum chart_kind {
    CHART_BARS,   // A stacked bar for each of `labels`.
    CHART_AREAS,  // Stacked, over time.
    CHART_LANES,  // A strip for each series, over time, shaded by its value.
};

struct chart {
    enum chart_kind kind;
    const char *unit;
    json_t *series;   // Arrays of numbers by name. chart_draw() takes it over.
    json_t *labels;   // Likewise, for bars.
    double scale;     // Multiplies every value.
    double top;       // Of the value axis; 0 to fit.
    double interval;  // Cycles between values, over time.
};

// The colour of the series at this place, in CSS and gnuplot alike.
const char *chart_colour(size_t place);
void chart_draw(const struct chart *chart, FILE *page);

#endif
