#include <stdlib.h>
#include <string.h>
#include <uthash.h>

#include "state.h"
#include "text.h"

enum { MOST_SAMPLES = 512, FIRST_INTERVAL = 8, CACHED_PCS = 4096 };

struct function {
    const struct extent *symbol;  // NULL for code that none covers.
    uint64_t cycles[CAUSES];
    UT_hash_handle hh;
};

struct profile {
    struct function *functions;
    struct {
        uint64_t pc;
        struct function *function;
    } cache[CACHED_PCS];

    uint64_t *samples;  // Snapshots of the counters, at cycle 0 and after each interval.
    size_t sample_count;
    uint64_t interval;
};

struct profile *profile_create(void) {
    struct profile *profile = calloc(1, sizeof *profile);
    if (profile != NULL) profile->interval = FIRST_INTERVAL;
    return profile;
}

void profile_destroy(struct profile *profile) {
    if (profile == NULL) return;
    struct function *function = profile->functions;
    HASH_CLEAR(hh, profile->functions);
    for (struct function *next = NULL; function != NULL; function = next) {
        next = function->hh.next;
        free(function);
    }
    free(profile->samples);
    free(profile);
}

static struct function *function_of(struct profile *profile, const struct extent *symbol) {
    struct function *function = NULL;
    HASH_FIND_PTR(profile->functions, &symbol, function);
    if (function == NULL && (function = calloc(1, sizeof *function)) != NULL) {
        function->symbol = symbol;
        HASH_ADD_PTR(profile->functions, symbol, function);
    }
    return function;
}

static void take_snapshot(struct profile *profile, const struct counters *counters) {
    const size_t words = counters->words, bytes = words * sizeof(uint64_t);
    if (profile->samples == NULL && (profile->samples = malloc(MOST_SAMPLES * bytes)) == NULL) return;
    if (profile->sample_count == MOST_SAMPLES) {
        profile->sample_count /= 2;
        profile->interval *= 2;
        for (size_t i = 1; i < profile->sample_count; i++)
            memcpy(profile->samples + i * words, profile->samples + 2 * i * words, bytes);
    }
    counters_read(counters, profile->samples + profile->sample_count++ * words);
}

void profile_sample(struct flynn_sim *sim) {
    struct profile *profile = sim->profile;
    for (unsigned hart = 0; hart < sim->harts; hart++) {
        const uint64_t pc = sim->pins.status_pc[hart];
        const size_t slot = pc / 2 % CACHED_PCS;
        if (profile->cache[slot].pc != pc || profile->cache[slot].function == NULL) {
            profile->cache[slot].pc = pc;
            profile->cache[slot].function = function_of(profile, program_symbol_at(&sim->program, pc));
        }
        if (profile->cache[slot].function != NULL)
            profile->cache[slot].function->cycles[sim->pins.status_cause[hart] % CAUSES]++;
    }
    if (sim->cycle == profile->sample_count * profile->interval) take_snapshot(profile, &sim->counters);
}

static json_t *functions_json(const struct profile *profile) {
    json_t *list = json_array();
    for (const struct function *function = profile->functions; function != NULL; function = function->hh.next) {
        json_t *causes = json_object();
        json_int_t total = 0;
        for (size_t cause = 0; cause < CAUSES; cause++) {
            json_object_set_new(causes, core_counters[cause].name, json_integer((json_int_t)function->cycles[cause]));
            total += (json_int_t)function->cycles[cause];
        }
        json_t *name = text_json(function->symbol != NULL ? function->symbol->name : "(no symbol)");
        json_array_append_new(list, json_pack("{so sI so}", "name", name, "cycles", total, "causes", causes));
    }
    return list;
}

// Adds each of `counts` to the end of its own array in `series`.
static void extend_series(json_t *series, json_t *counts) {
    const char *group = NULL, *name = NULL;
    json_t *members = NULL, *count = NULL;
    json_object_foreach(counts, group, members) json_object_foreach(members, name, count) {
        char key[128];
        snprintf(key, sizeof key, "%s.%s", group, name);
        if (json_object_get(series, key) == NULL) json_object_set_new(series, key, json_array());
        json_array_append(json_object_get(series, key), count);
    }
    json_decref(counts);
}

void profile_report(struct flynn_sim *sim, json_t *statistics) {
    const struct profile *profile = sim->profile;
    const size_t words = sim->counters.words;
    json_t *series = json_object();
    uint64_t *gain = calloc(words + 1, sizeof *gain);
    for (size_t sample = 1; sample < profile->sample_count && gain != NULL; sample++) {
        const uint64_t *end = profile->samples + sample * words, *start = end - words;
        for (size_t i = 0; i < words; i++) gain[i] = end[i] - start[i];
        extend_series(series, counters_json(&sim->counters, gain, ANY_TILE));
    }
    free(gain);
    json_object_set_new(statistics, "functions", functions_json(profile));
    json_object_set_new(statistics, "timeline",
                        json_pack("{sI so}", "interval", (json_int_t)profile->interval, "counters", series));
}
