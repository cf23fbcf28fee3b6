#include "counters.h"

#include <string.h>

#define COUNTER(name, NAME, description) {#name, description},
#define COUNTER_LIST(group, GROUP) const struct counter group##_counters[] = {FLYNN_##GROUP##_COUNTERS(COUNTER)};
FLYNN_COUNTER_GROUPS(COUNTER_LIST)

#define GROUP_ENTRY(group, GROUP) {#group, group##_counters, sizeof group##_counters / sizeof(struct counter)},
static const struct counter_group groups[] = {FLYNN_COUNTER_GROUPS(GROUP_ENTRY){NULL, NULL, 0}};

// The rest of `text`, or NULL if it does not begin with `prefix`.
static const char *after(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0 ? text + strlen(prefix) : NULL;
}

static void add_bank(void *user, const char *scope, const void *live) {
    struct counters *counters = user;
    const char *dot = strrchr(scope, '.'), *instance = dot != NULL ? dot + 1 : scope;
    const char *tile = after(scope, "cluster.tiles[");
    for (const struct counter_group *group = groups; group->name != NULL; group++) {
        const char *rest = after(instance, group->name);
        if (rest == NULL || strcmp(rest, "_counters") != 0 || counters->bank_count == MOST_BANKS) continue;
        struct counter_bank *bank = &counters->banks[counters->bank_count++];
        *bank =
            (struct counter_bank){group, tile != NULL ? (int)strtol(tile, NULL, 10) : NO_TILE, live, counters->words};
        counters->words += group->count;
        if (group->counters == core_counters) counters->cores[bank->tile] = bank;
    }
}

void counters_find(struct counters *counters, struct model *model) {
    model_find_all(model, "count_q", add_bank, counters);
}

#define FOR_BANKS(bank, counters) \
    for (const struct counter_bank *bank = (counters)->banks; bank < (counters)->banks + (counters)->bank_count; bank++)

void counters_read(const struct counters *counters, uint64_t *counts) {
    FOR_BANKS(bank, counters) memcpy(counts + bank->offset, bank->live, bank->group->count * sizeof *counts);
}

bool counters_sum(const struct counters *counters, const uint64_t *counts, int tile, const char *name, uint64_t *sum) {
    bool found = false;
    *sum = 0;
    FOR_BANKS(bank, counters) {
        const char *rest = after(name, bank->group->name);
        if (rest == NULL || (tile != ANY_TILE && bank->tile != NO_TILE && bank->tile != tile)) continue;
        for (size_t i = 0; i < bank->group->count; i++) {
            if (*rest != '\0' && (*rest != '.' || strcmp(rest + 1, bank->group->counters[i].name) != 0)) continue;
            *sum += counts[bank->offset + i];
            found = true;
        }
    }
    return found;
}

json_t *counters_json(const struct counters *counters, const uint64_t *counts, int tile) {
    json_t *all = json_object();
    FOR_BANKS(bank, counters) {
        if (tile != ANY_TILE && bank->tile != tile) continue;
        if (json_object_get(all, bank->group->name) == NULL) json_object_set_new(all, bank->group->name, json_object());
        json_t *group = json_object_get(all, bank->group->name);
        for (size_t i = 0; i < bank->group->count; i++) {
            const char *name = bank->group->counters[i].name;
            const json_int_t before = json_integer_value(json_object_get(group, name));
            json_object_set_new(group, name, json_integer(before + (json_int_t)counts[bank->offset + i]));
        }
    }
    return all;
}

void counters_report(const struct counters *counters, const uint64_t *counts, unsigned harts, json_t *into) {
    json_t *running = json_array(), *tiles = json_array();
    for (unsigned tile = 0; tile < FLYNN_TILES && counters->bank_count > 0; tile++) {
        json_t *units = counters_json(counters, counts, (int)tile);
        if (tile < harts) json_array_append(running, json_object_get(units, "core"));
        json_object_del(units, "core");
        json_array_append_new(tiles, units);
    }
    json_object_set_new(into, "harts", running);
    json_object_set_new(into, "tiles", tiles);
    json_object_set_new(into, "system", counters_json(counters, counts, NO_TILE));
}

void counters_describe(FILE *out) {
    for (const struct counter_group *group = groups; group->name != NULL; group++)
        for (size_t i = 0; i < group->count; i++)
            fprintf(out, "%s.%s: %s\n", group->name, group->counters[i].name, group->counters[i].description);
}
