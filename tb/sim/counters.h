// The RTL's `event_counters` instances, found by name, and named from config/counters.
//
// A snapshot of them all is an array of `words` counts, which these functions interpret.
#ifndef TB_SIM_COUNTERS_H
#define TB_SIM_COUNTERS_H

#include <flynn/config.h>
#include <jansson.h>

#include "model.h"

#define COUNTER_INDEX(name, NAME, description) CORE_##NAME,
enum core_counter { FLYNN_CORE_COUNTERS(COUNTER_INDEX) };
#undef COUNTER_INDEX

enum { CAUSES = CORE_SLEEP + 1, MOST_BANKS = 512, NO_TILE = -1, ANY_TILE = -2 };

struct counter {
    const char *name, *description;
};

struct counter_group {
    const char *name;
    const struct counter *counters;
    size_t count;
};

extern const struct counter core_counters[];

struct counters {
    struct counter_bank {
        const struct counter_group *group;
        int tile;
        const uint64_t *live;
        size_t offset;  // In a snapshot.
    } banks[MOST_BANKS];
    size_t bank_count, words;
    const struct counter_bank *cores[FLYNN_TILES];
};

void counters_find(struct counters *counters, struct model *model);
void counters_read(const struct counters *counters, uint64_t *counts);

// Sums a counter such as "core.retired", or a whole group such as "messages", over the banks of
// `tile` and those of no tile. Returns false if there is no such bank.
bool counters_sum(const struct counters *counters, const uint64_t *counts, int tile, const char *name, uint64_t *sum);

static inline const uint64_t *counters_of_core(const struct counters *counters, const uint64_t *counts, unsigned hart) {
    return counts + counters->cores[hart]->offset;
}

// An object of groups, each summed over the banks of exactly `tile`, or over all for ANY_TILE.
json_t *counters_json(const struct counters *counters, const uint64_t *counts, int tile);
// Sets "harts", "tiles" and "system" in `into`.
void counters_report(const struct counters *counters, const uint64_t *counts, unsigned harts, json_t *into);
// What each counter counts.
void counters_describe(FILE *out);

#endif
