// Memory in the order in which stores were performed, with the recent past of each word.
#ifndef TB_REFERENCE_HISTORY_H
#define TB_REFERENCE_HISTORY_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct history;

// A value that an aligned 64-bit word has held.
struct version {
    uint64_t value;
    uint64_t since;   // The cycle of the store that made it; 0 if there was none, or it is forgotten.
    unsigned agent;   // Of that store,
    uint8_t mask;     // and the bytes that it wrote.
    uint64_t serial;  // Its number among all stores, from 1.
};

// `read` supplies each 4 KiB page when it is first used.
struct history *history_create(void (*read)(void *context, uint64_t address, void *bytes, size_t count), void *context);
void history_destroy(struct history *history);

// Returns the word's previous value.
uint64_t history_store(struct history *history, uint64_t cycle, unsigned agent, uint32_t address, uint8_t mask,
                       uint64_t data);

// The word after all stores of `cycle` and before.
struct version history_at(struct history *history, uint32_t address, uint64_t cycle);

// The version before one whose `since` is not 0.
struct version history_before(const struct history *history, struct version version);

#endif
