#include "journey.h"

#include <stdlib.h>
#include <string.h>

const char held_up[] = "held";

const char *stage_name(enum stage stage) {
    static const char *const names[] = {"IF", "ID", "EX",  "MEM", "WB",  "L2",  "DIV", "FP",
                                        "vQ", "vP", "vLD", "vST", "vAD", "vMU", "vXL"};
    return names[stage];
}

bool journey_mark(struct journey *journey, uint64_t cycle, enum stage stage, const char *cause) {
    while (journey->leg_count > 0 && journey->legs[journey->leg_count - 1].cycle >= cycle) journey->leg_count--;
    const struct leg *last = journey->leg_count > 0 ? &journey->legs[journey->leg_count - 1] : NULL;
    if (last != NULL && last->stage == stage && last->cause == cause) return true;
    if (journey->leg_count == journey->leg_room) {
        struct leg *legs = realloc(journey->legs, (2 * journey->leg_room + 8) * sizeof *legs);
        if (legs == NULL) return false;
        journey->legs = legs;
        journey->leg_room = 2 * journey->leg_room + 8;
    }
    journey->legs[journey->leg_count++] = (struct leg){cycle, stage, cause};
    return true;
}

const struct leg *journey_at(const struct journey *journey, uint64_t cycle) {
    for (size_t i = journey->leg_count; i > 0 && cycle < journey->end; i--)
        if (journey->legs[i - 1].cycle <= cycle) return &journey->legs[i - 1];
    return NULL;
}

uint64_t journey_leg_end(const struct journey *journey, const struct leg *leg) {
    return leg + 1 < journey->legs + journey->leg_count ? leg[1].cycle : journey->end;
}

struct journey *journey_copy(const struct journey *journey) {
    struct journey *copy = malloc(sizeof *copy);
    if (copy == NULL) return NULL;
    *copy = *journey;
    copy->legs = malloc(journey->leg_room * sizeof *copy->legs);
    if (copy->legs != NULL) {
        memcpy(copy->legs, journey->legs, journey->leg_count * sizeof *copy->legs);
        return copy;
    }
    free(copy);
    return NULL;
}

void journey_free(struct journey *journey) {
    free(journey->legs);
    free(journey);
}
