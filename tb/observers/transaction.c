#include "transaction.h"

#include <stdio.h>

struct transaction *transaction_open(struct transactions *all, unsigned home, unsigned slot, unsigned kind,
                                     unsigned source, unsigned unit, uint32_t address, bool hit) {
    struct transaction *transaction = &all->open[home][slot];
    *transaction = (struct transaction){.home = home, .source = source, .unit = unit, .hit = hit, .count = 1};
    transaction->hops[0] = (struct hop){kind, 1U << source, LINE_INVALID, address & -FLYNN_LINE_BYTES};
    return transaction;
}

struct transaction *transaction_add(struct transactions *all, unsigned home, unsigned slot, unsigned kind,
                                    uint32_t tiles, unsigned state, uint32_t address) {
    struct transaction *transaction = &all->open[home][slot];
    // A probe comes straight after the request.
    if (!is_probe(kind)) address = transaction->hops[answers_probe(kind) ? 1 : 0].line;
    if (transaction->count < sizeof transaction->hops / sizeof *transaction->hops)
        transaction->hops[transaction->count++] = (struct hop){kind, tiles, state, address};
    return transaction;
}

const char *caches_text(uint32_t tiles, char text[TRANSACTION_TEXT_BYTES]) {
    int length = 0;
    text[0] = '\0';
    for (unsigned tile = 0; tile < FLYNN_TILES; tile++)
        if (tiles >> tile & 1)
            length += snprintf(text + length, TRANSACTION_TEXT_BYTES - length, "%sC%u", length ? "," : "", tile);
    return text;
}

static const char *party_text(const struct transaction *transaction, const struct hop *hop,
                              char text[TRANSACTION_TEXT_BYTES]) {
    if (transaction->unit == UNIT_DATA || is_probe(hop->kind) || answers_probe(hop->kind))
        return caches_text(hop->tiles, text);
    if (transaction->unit != UNIT_INSTRUCTION) return transaction->unit == UNIT_HOST ? "host" : "DMA";
    snprintf(text, TRANSACTION_TEXT_BYTES, "I%u", transaction->source);
    return text;
}

const char *hop_text(const struct transaction *transaction, const struct hop *hop, char text[TRANSACTION_TEXT_BYTES]) {
    char buffer[TRANSACTION_TEXT_BYTES], home[8];
    const char *party = party_text(transaction, hop, buffer), *remark = "", *state = "";
    const bool from_home = is_probe(hop->kind) || is_grant(hop->kind);
    if (answers_probe(hop->kind) || hop->state != LINE_INVALID) {
        remark = from_home ? " as " : ", now ";
        state = line_state_name(hop->state);
    }
    snprintf(home, sizeof home, "H%u", transaction->home);
    snprintf(text, TRANSACTION_TEXT_BYTES, "%s -> %s  %s%s%s", from_home ? home : party, from_home ? party : home,
             message_name(hop->kind), remark, state);
    return text;
}
