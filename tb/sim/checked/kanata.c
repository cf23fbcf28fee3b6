// The Kanata log format, version 4, which Konata shows. Lane 0 has the stages, and lane 1 the stalls.
// Its commands come in the order of time, so a journey is written bit by bit while later ones begin.
#include <inttypes.h>
#include <sys/param.h>
#include <utlist.h>

#include "journey.h"

static uint64_t next_event(const struct journey *journey) {
    return journey->legs_written < journey->leg_count ? journey->legs[journey->legs_written].cycle : journey->end;
}

static void go_to(struct kanata *kanata, uint64_t cycle) {
    if (cycle > kanata->cycle) fprintf(kanata->out, "C\t%" PRIu64 "\n", cycle - kanata->cycle);
    kanata->cycle = MAX(kanata->cycle, cycle);
}

static void write_command(const struct kanata *kanata, char command, const struct journey *journey, int lane,
                          const char *text) {
    fprintf(kanata->out, "%c\t%" PRIu64 "\t%d\t%s\n", command, journey->id, lane, text);
}

static void write_event(struct kanata *kanata, struct journey *journey) {
    const struct leg *old = journey->legs_written > 0 ? &journey->legs[journey->legs_written - 1] : NULL;
    const struct leg *new = journey->legs_written < journey->leg_count ? &journey->legs[journey->legs_written++] : NULL;
    const bool moves = old == NULL || new == NULL || old->stage != new->stage;
    if (old != NULL && old->cause != NULL && old->cause != held_up) write_command(kanata, 'E', journey, 1, old->cause);
    if (old != NULL && moves) write_command(kanata, 'E', journey, 0, stage_name(old->stage));
    if (new != NULL) {
        if (moves) write_command(kanata, 'S', journey, 0, stage_name(new->stage));
        if (new->cause != NULL &&new->cause != held_up) write_command(kanata, 'S', journey, 1, new->cause);
        return;
    }
    fprintf(kanata->out, "R\t%" PRIu64 "\t%" PRIu64 "\t%d\n", journey->id, kanata->retired, journey->fate != NULL);
    kanata->retired += journey->fate == NULL;
    DL_DELETE(kanata->in_flight, journey);
    journey_free(journey);
}

static void write_until(struct kanata *kanata, uint64_t cycle) {
    while (kanata->in_flight != NULL) {
        struct journey *first = kanata->in_flight, *journey = NULL;
        DL_FOREACH(kanata->in_flight, journey) first = next_event(journey) < next_event(first) ? journey : first;
        if (next_event(first) > cycle) return;
        go_to(kanata, next_event(first));
        write_event(kanata, first);
    }
}

void kanata_add(struct kanata *kanata, struct journey *journey) {
    if (kanata->begun == 0) {
        kanata->cycle = journey != NULL ? journey->legs[0].cycle : 0;
        fprintf(kanata->out, "Kanata\t0004\nC=\t%" PRIu64 "\n", kanata->cycle);
    }
    write_until(kanata, journey != NULL ? journey->legs[0].cycle : UINT64_MAX);
    if (journey == NULL) return;
    go_to(kanata, journey->legs[0].cycle);
    journey->id = kanata->begun++;
    fprintf(kanata->out, "I\t%" PRIu64 "\t%" PRIu64 "\t0\nL\t%" PRIu64 "\t0\t%" PRIx64 ": %s\n", journey->id,
            journey->id, journey->id, journey->pc, journey->text);
    DL_APPEND(kanata->in_flight, journey);
}
