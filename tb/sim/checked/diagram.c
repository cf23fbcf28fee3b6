// The textbook's pipeline diagram: an instruction to a row and a cycle to a column, a page at a time.
// A stretch in which no row changes is folded into one column.
#include <inttypes.h>
#include <string.h>
#include <sys/param.h>
#include <utlist.h>

#include "journey.h"

enum { PAGE_COLUMNS = 30, PAGE_ROWS = 40, MOST_COLUMNS = 512, SHORTEST_FOLD = 4 };

struct columns {
    uint64_t edges[MOST_COLUMNS + 1];  // The first cycle of each, and the one after the last.
    unsigned count;
};

// The first cycle after this one in which a row changes, or UINT64_MAX.
static uint64_t next_change(const struct journey *page, uint64_t cycle) {
    uint64_t next = UINT64_MAX;
    for (const struct journey *row = page; row != NULL; row = row->next) {
        const struct leg *leg = journey_at(row, cycle);
        if (cycle < row->end) next = MIN(next, leg != NULL ? journey_leg_end(row, leg) : row->legs[0].cycle);
    }
    return next;
}

static void find_columns(const struct journey *page, struct columns *columns) {
    uint64_t cycle = columns->edges[0] = page->legs[0].cycle;
    columns->count = 0;
    for (uint64_t next = 0; columns->count < MOST_COLUMNS && (next = next_change(page, cycle)) != UINT64_MAX;)
        cycle = columns->edges[++columns->count] = next - cycle >= SHORTEST_FOLD ? next : cycle + 1;
}

static void print_stalls(const struct journey *row, FILE *out) {
    const char *gap = " ";
    for (const struct leg *leg = row->legs; leg < row->legs + row->leg_count; leg++) {
        uint64_t cycles = 0;
        bool is_first = leg->cause != NULL && leg->cause != held_up;
        for (const struct leg *other = row->legs; is_first && other < row->legs + row->leg_count; other++) {
            if (other->cause == leg->cause) cycles += journey_leg_end(row, other) - other->cycle;
            if (other->cause == leg->cause && other < leg) is_first = false;
        }
        if (!is_first) continue;
        fprintf(out, "%s%s %" PRIu64, gap, leg->cause, cycles);
        gap = ", ";
    }
    if (row->fate != NULL) fprintf(out, "%s%s", gap, row->fate);
}

static void print_row(struct diagram *diagram, const struct journey *row, const struct columns *columns, int width) {
    fprintf(diagram->out, "%8" PRIx32 "  %-*s", (uint32_t)row->pc, width, row->text);
    for (unsigned i = 0; i < columns->count && columns->edges[i] < row->end; i++) {
        const struct leg *leg = journey_at(row, columns->edges[i]);
        if (leg != NULL && leg->cause == NULL) diagram->stages_seen |= 1U << leg->stage;
        const char *cell = leg == NULL             ? ""
                           : leg->cause == NULL    ? stage_name(leg->stage)
                           : leg->cause == held_up ? "-"
                                                   : "**";
        fprintf(diagram->out, " %3s", cell);
    }
    fputs("  ", diagram->out);
    print_stalls(row, diagram->out);
    fputc('\n', diagram->out);
}

static void print_page(struct diagram *diagram) {
    FILE *out = diagram->out;
    struct columns columns;
    find_columns(diagram->page, &columns);
    const uint64_t *edges = columns.edges;
    struct journey *row = NULL, *next = NULL;
    int width = 16;
    DL_FOREACH(diagram->page, row) width = MAX(width, (int)strlen(row->text) + 1);

    fprintf(out, "%scycle %-*" PRIu64 " +", diagram->pages++ > 0 ? "\n" : "", width + 2, edges[0]);
    for (unsigned i = 0; i < columns.count; i++) fprintf(out, " %3" PRIu64, (edges[i] - edges[0]) % 1000);
    if (edges[columns.count] - edges[0] > columns.count) {
        fprintf(out, "\n%-*s", width + 10, "repeated");
        for (unsigned i = 0; i < columns.count; i++) {
            char times[24] = "";
            if (edges[i + 1] - edges[i] > 1) snprintf(times, sizeof times, "x%" PRIu64, edges[i + 1] - edges[i]);
            fprintf(out, "%4s", times);
        }
    }
    fputc('\n', out);
    DL_FOREACH_SAFE(diagram->page, row, next) {
        print_row(diagram, row, &columns, width);
        journey_free(row);
    }
    diagram->page = NULL;
}

static void print_legend(const struct diagram *diagram) {
    static const char *const meanings[] = {[STAGE_MISS] = "a load miss is being served",
                                           [STAGE_DIVIDE] = "the integer divider",
                                           [STAGE_FLOAT] = "the FPU",
                                           [STAGE_VECTOR_QUEUE] = "the vector unit's queue",
                                           [STAGE_VECTOR_PIPE] = "its last row is in the vector unit's pipes",
                                           [STAGE_VECTOR_LOAD] = "the load sequencer takes a step",
                                           [STAGE_VECTOR_STORE] = "the store sequencer takes a step",
                                           [STAGE_VECTOR_ADD] = "the add sequencer takes a step",
                                           [STAGE_VECTOR_MULTIPLY] = "the multiply sequencer takes a step",
                                           [STAGE_VECTOR_CROSS] = "the cross-lane sequencer takes a step"};
    fputs("\n **  a stall, whose cause and cycles are at the end of the row\n"
          "  -  waiting behind an older instruction\n",
          diagram->out);
    for (enum stage stage = STAGE_MISS; stage <= STAGE_VECTOR_CROSS; stage++)
        if (diagram->stages_seen >> stage & 1) fprintf(diagram->out, "%3s  %s\n", stage_name(stage), meanings[stage]);
}

void diagram_add(struct diagram *diagram, struct journey *journey) {
    if (journey == NULL) {
        if (diagram->page != NULL) print_page(diagram);
        if (diagram->pages > 0) print_legend(diagram);
        return;
    }
    struct columns columns;
    const struct journey *row = NULL;
    unsigned rows = 0;
    DL_APPEND(diagram->page, journey);
    DL_COUNT(diagram->page, row, rows);
    find_columns(diagram->page, &columns);
    if (rows == 1 || (rows <= PAGE_ROWS && columns.count <= PAGE_COLUMNS)) return;
    DL_DELETE(diagram->page, journey);
    print_page(diagram);
    DL_APPEND(diagram->page, journey);
}
