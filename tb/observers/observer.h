// Observers turn the checked model's DPI calls into statistics and logs. They never steer a run.
//
// Each is one file in this folder and one line in list.h, and has its own state in every model.
#ifndef TB_OBSERVERS_OBSERVER_H
#define TB_OBSERVERS_OBSERVER_H

#include <jansson.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

struct observer {
    void *(*create)(void);  // Called at reset. Returns NULL if there is no memory.
    void (*destroy)(void *state);
    void (*report)(void *state, json_t *statistics);  // Adds to the statistics' root object. Optional.
    void (*summarise)(void *state, FILE *out);        // Adds lines to the summary of a run. Optional.
};

// These answer for the model that is calling: use them inside a DPI function or one of the four above.
void *observer_state(const struct observer *observer);
uint64_t observer_cycle(void);
const char *observer_setting(const char *key);
// Writes "name", "name+0x18", or the bare address if no symbol of the program covers it.
void observer_symbol(uint64_t address, char *text, size_t size);
// Whether the user asked, with --watch, about an address in these bytes.
bool observer_watches(uint64_t address, uint64_t bytes);
// Adds a line to the log of the watched address. The cycle and the newline are supplied.
void observer_log(const char *format, ...) __attribute__((format(printf, 1, 2)));

#endif
