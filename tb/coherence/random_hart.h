// A hart of the random tester, as the files that drive its ports see it.
#ifndef TB_COHERENCE_RANDOM_HART_H
#define TB_COHERENCE_RANDOM_HART_H

#include "tester.h"

enum {
    ROW_WORDS = FLYNN_LANES > 0 ? FLYNN_LANES : 1,
    ROW_BYTES = 8 * ROW_WORDS,
    FETCH_WORDS = 4,
    LATE_LOADS = 32,
    ROW_READS = 4,
    MOST_BUFFERED = 100,   // Stores before a fence, so that oracle_fresh_data() cannot repeat itself.
    MOST_SC_FAILURES = 50  // In a row, in loops that the ISA guarantees to end.
};

struct operation {
    enum { ABSENT, ACCESS, FENCE, FENCE_I, CLEAR_RESERVATION } kind;
    enum memory_op op;
    bool device, blocking, paired;
    struct word_access access;
    unsigned delay;  // Cycles to wait once the one before has finished.
    unsigned tag;
    uint64_t since;
};

struct random_hart {
    struct tester *tester;
    unsigned tile;
    struct hart_drive now, *next;
    const struct hart_view *view;

    struct operation ex, mem;
    uint32_t line;  // The last that it chose.
    struct load late[LATE_LOADS];
    uint32_t late_tags;  // Those in use.
    uint64_t device_stores;

    struct word_access reserved;  // By the last LR, with the data that it read; no mask if there is none.
    bool wrote_reserved;
    unsigned sc_failures;
    struct {
        bool done, performed;
        struct operation operation;
        uint64_t returned, old, written;
    } atomic;

    struct load rows[ROW_READS][ROW_WORDS];
    unsigned rows_asked, rows_answered;
    uint64_t row_read_since, row_write_since, row_hint_since;

    bool fetching;  // Last cycle, at `fetched`.
    uint32_t fetched;
    uint64_t fetch_since, fenced_at, invalidated_at;
};

static inline uint64_t cycle(const struct random_hart *hart) { return hart->tester->bench->cycle; }

static inline uint32_t choose_address(struct random_hart *hart, unsigned alignment) {
    if (!chance(hart->tester, hart->tester->mood.loyalty)) hart->line = any_line(hart->tester);
    return hart->line + (below(hart->tester, FLYNN_LINE_BYTES) & -alignment);
}

static inline bool same_row(uint32_t left, uint32_t right) { return left / ROW_BYTES == right / ROW_BYTES; }

static inline bool has_buffered_enough(const struct random_hart *hart) {
    return oracle_unperformed(hart->tester->oracle, hart->tile) > MOST_BUFFERED;
}

static inline void accept_store(struct random_hart *hart, struct word_access store) {
    hart->wrote_reserved |= store.address == hart->reserved.address;
    oracle_accept_store(hart->tester->oracle, hart->tile, store);
}

// random_atomics.c: the AMO or SC in MEM is done.
void finish_atomic(struct random_hart *hart, uint64_t returned);
void finish_sc(struct random_hart *hart);

// random_rows.c
void finish_rows(struct random_hart *hart);
void offer_row(struct random_hart *hart);
void step_fetch(struct random_hart *hart);

#endif
