// What each word of the tester's lines has held, and so what a load may return.
//
// It takes from the RTL only the moment at which a store is performed. Every performed byte must be
// one that its agent stored, in order; every load must return a value that the word held while the
// load was under way, under the agent's own earlier stores. Anything else stops the run.
#ifndef TB_COHERENCE_ORACLE_H
#define TB_COHERENCE_ORACLE_H

#include "bench.h"

// The lines lie in runs, which all fall on the same sets and homes.
enum { RUN_LINES = 8, POOL_LINES = 64, LINE_WORDS = FLYNN_LINE_BYTES / 8, NO_AGENT = AGENTS };
uint32_t pool_address(unsigned line);

struct load {
    unsigned agent;  // NO_AGENT for a reader that is not ordered with any stores.
    uint32_t address;
    uint8_t mask;
    uint64_t since;  // The cycle from which it may take its value.

    // Set by oracle_accept_load().
    uint32_t stores_before;
    uint8_t forwarded_mask;
    uint64_t forwarded;
};

struct oracle;

// Fills the lines in `bench`'s memory, and borrows `bench` for its clock.
struct oracle *oracle_create(struct bench *bench);
void oracle_destroy(struct oracle *oracle);

// Data for a store, in which each byte differs from those of the agent's recent stores there.
uint64_t oracle_fresh_data(struct oracle *oracle, unsigned agent, uint32_t address);

// Acceptance gives an access its place in its agent's program order.
void oracle_accept_store(struct oracle *oracle, unsigned agent, struct word_access store);
void oracle_accept_load(const struct oracle *oracle, struct load *load);
void oracle_check_load(const struct oracle *oracle, const struct load *load, uint64_t data);

void oracle_perform(struct oracle *oracle, unsigned agent, struct word_access store);
// Returns the word's old value.
uint64_t oracle_perform_atomic(struct oracle *oracle, unsigned agent, struct word_access store);

// A port has said that the agent's stores are visible: no load that begins later may miss them.
void oracle_promise(struct oracle *oracle, unsigned agent);

// Stores accepted and not yet performed: how many, and the cycle of the oldest, or else this one.
unsigned oracle_unperformed(const struct oracle *oracle, unsigned agent);
uint64_t oracle_waiting_since(const struct oracle *oracle, unsigned agent);

#endif
