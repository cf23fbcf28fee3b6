// Gathers what home_monitor.sv reports into whole transactions, and puts their messages into words.
#ifndef TB_OBSERVERS_TRANSACTION_H
#define TB_OBSERVERS_TRANSACTION_H

#include "protocol.h"
#include <stdint.h>

enum { TRANSACTION_TEXT_BYTES = 120 };

struct hop {
    enum message kind;
    uint32_t tiles;         // That send it to the home, or receive it from there.
    enum line_state state;  // That a grant gives or an answer leaves.
    uint32_t line;          // For probes and their answers, perhaps the line that the L2 is replacing.
};

struct transaction {
    unsigned home, source;
    enum unit unit;
    bool hit;  // In the L2.
    unsigned count;
    struct hop hops[FLYNN_TILES + 4];  // The request, a probe, its answers, a grant and its answer.
};

// The transactions in progress, by home and slot.
struct transactions {
    struct transaction open[FLYNN_TILES][HOME_SLOTS];
};

// These take the arguments of the DPI calls, and return the transaction with the new message last.
struct transaction *transaction_open(struct transactions *all, unsigned home, unsigned slot, unsigned kind,
                                     unsigned source, unsigned unit, uint32_t address, bool hit);
struct transaction *transaction_add(struct transactions *all, unsigned home, unsigned slot, unsigned kind,
                                    uint32_t tiles, unsigned state, uint32_t address);

static inline const struct hop *last_hop(const struct transaction *transaction) {
    return &transaction->hops[transaction->count - 1];
}

// Such as "H1 -> C0,C2  INVALIDATE", where H is a home and C a data cache. Returns `text`.
const char *hop_text(const struct transaction *transaction, const struct hop *hop, char text[TRANSACTION_TEXT_BYTES]);
// Such as "C0,C2". Returns `text`.
const char *caches_text(uint32_t tiles, char text[TRANSACTION_TEXT_BYTES]);

#endif
