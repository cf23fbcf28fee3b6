#include "settings.h"

#include <flynn/config.h>
#include <stddef.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

// A bit field of one member of `struct settings`.
struct setting {
    const char *key;
    size_t offset;
    unsigned shift, bits;
    const char *values;  // By code, with a space between; NULL for a number from `least` to `most`.
    uint32_t least, most;
};

#define MEMBER(name) offsetof(struct settings, name)
#define STRAP(name, shift, bits, initial, values) {#name, MEMBER(straps), shift, bits, values, 0, 0},
static const struct setting table[] = {
    FLYNN_SETTINGS(STRAP)  //
    {"memory_latency", MEMBER(memory_latency), 0, 32, NULL, 1, 10000},
    {"memory_jitter", MEMBER(memory_jitter), 0, 1, "off on", 0, 0},
    {"memory_error", MEMBER(memory_error), 0, 32, NULL, 0, 1000000000},
    {"timebase_hz", MEMBER(timebase_hz), 0, 32, NULL, 1000, 1000000000},
    {"hang_cycles", MEMBER(hang_cycles), 0, 32, NULL, 0, 1000000000},
};
enum { SETTING_COUNT = sizeof table / sizeof *table, VALUE_BYTES = 32 };

struct settings settings_default(void) {
    return (struct settings){
        .straps = FLYNN_DEFAULT_SETTINGS, .memory_latency = 40, .timebase_hz = 100000000, .hang_cycles = 100000};
}

static const struct setting *find(const char *key) {
    for (size_t i = 0; i < SETTING_COUNT; i++)
        if (strcasecmp(table[i].key, key) == 0) return &table[i];
    return NULL;
}

static uint32_t field_mask(const struct setting *setting) {
    return (uint32_t)((UINT64_C(1) << setting->bits) - 1) << setting->shift;
}

static uint32_t get(const struct settings *settings, const struct setting *setting) {
    return (*(const uint32_t *)((const char *)settings + setting->offset) & field_mask(setting)) >> setting->shift;
}

static bool put(struct settings *settings, const struct setting *setting, uint32_t code) {
    uint32_t *member = (uint32_t *)((char *)settings + setting->offset);
    *member = (*member & ~field_mask(setting)) | code << setting->shift;
    return true;
}

// Returns `text`, or NULL if no value has this code.
static const char *value_name(const struct setting *setting, uint32_t code, char *text, size_t size) {
    const char *word = setting->values;
    for (; code > 0; code--) {
        word = strchr(word, ' ');
        if (word == NULL) return NULL;
        word++;
    }
    snprintf(text, size, "%.*s", (int)strcspn(word, " "), word);
    return text;
}

bool settings_set(struct settings *settings, const char *key, const char *value, struct failure *failure) {
    const struct setting *setting = find(key);
    if (setting == NULL) {
        fail(failure, "unknown setting '%s'; the settings are:", key);
        for (size_t i = 0; i < SETTING_COUNT; i++) failure_append(failure, " %s", table[i].key);
        return false;
    }
    if (setting->values != NULL) {
        char name[VALUE_BYTES];
        for (uint32_t code = 0; value_name(setting, code, name, sizeof name) != NULL; code++)
            if (strcasecmp(name, value) == 0) return put(settings, setting, code);
        return fail(failure, "%s cannot be '%s'; its values are: %s", setting->key, value, setting->values);
    }
    char *end = NULL;
    const long long number = strtoll(value, &end, 10);
    if (end == value || *end != '\0' || number < setting->least || number > setting->most)
        return fail(failure, "%s cannot be '%s'; it is a number from %u to %u", setting->key, value, setting->least,
                    setting->most);
    return put(settings, setting, (uint32_t)number);
}

unsigned settings_code(const struct settings *settings, const char *key) { return get(settings, find(key)); }

const char *settings_name(const struct settings *settings, const char *key, char *text, size_t size) {
    return value_name(find(key), settings_code(settings, key), text, size);
}

json_t *settings_json(const struct settings *settings) {
    json_t *object = json_object();
    for (const struct setting *setting = table; setting < table + SETTING_COUNT; setting++) {
        char name[VALUE_BYTES];
        const uint32_t code = get(settings, setting);
        json_object_set_new(object, setting->key,
                            setting->values ? json_string(value_name(setting, code, name, sizeof name))
                                            : json_integer(code));
    }
    return object;
}

void settings_describe(FILE *out) {
    const struct settings defaults = settings_default();
    for (const struct setting *setting = table; setting < table + SETTING_COUNT; setting++) {
        char name[VALUE_BYTES];
        const uint32_t code = get(&defaults, setting);
        if (setting->values != NULL)
            fprintf(out, "%s=%s (%s)\n", setting->key, value_name(setting, code, name, sizeof name), setting->values);
        else
            fprintf(out, "%s=%u (%u to %u)\n", setting->key, code, setting->least, setting->most);
    }
}
