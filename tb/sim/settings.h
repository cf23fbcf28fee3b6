// The run-time settings: the straps of config/settings.cmake, and those of the harness itself.
#ifndef TB_SIM_SETTINGS_H
#define TB_SIM_SETTINGS_H

#include <jansson.h>
#include <stdint.h>
#include <stdio.h>

#include "failure.h"

struct settings {
    uint32_t straps;  // As settings_t.
    uint32_t memory_jitter;
    uint32_t memory_latency;
    uint32_t memory_error;  // Every so many bursts get an error response; 0 for none.
    uint32_t timebase_hz;   // What the device tree says that the clock's rate is.
    uint32_t hang_cycles;
};

struct settings settings_default(void);
bool settings_set(struct settings *settings, const char *key, const char *value, struct failure *failure);
// The position of a setting's value among its codes, and that value's name. `key` must have named values.
unsigned settings_code(const struct settings *settings, const char *key);
const char *settings_name(const struct settings *settings, const char *key, char *text, size_t size);
json_t *settings_json(const struct settings *settings);
void settings_describe(FILE *out);

#endif
