#include "ledger.h"

#include "stop.h"

void ledger_release(struct ledger *ledger) {
    struct ledger_line *line = ledger->lines;
    HASH_CLEAR(hh, ledger->lines);
    for (struct ledger_line *next; line != NULL; line = next) {
        next = line->hh.next;
        free(line);
    }
}

struct ledger_line *ledger_line(struct ledger *ledger, uint32_t address) {
    struct ledger_line *line;
    address &= -FLYNN_LINE_BYTES;
    HASH_FIND(hh, ledger->lines, &address, sizeof address, line);
    if (line != NULL) return line;
    line = calloc(1, sizeof *line);
    if (line == NULL) stop(CANNOT_RUN, "out of memory");
    line->address = address;
    HASH_ADD(hh, ledger->lines, address, sizeof address, line);
    return line;
}

static void check_others(const struct ledger_line *line, uint32_t exempt, enum line_state most, const char *event) {
    for (unsigned tile = 0; tile < FLYNN_TILES; tile++)
        if (!(exempt >> tile & 1) && line->caches[tile] > most)
            stop(CHECK_FAILED, "single writer: %s of line %08x while C%u holds it %s", event, line->address, tile,
                 line_state_name(line->caches[tile]));
}

static void grant(struct ledger *ledger, const struct transaction *transaction, struct ledger_line *line) {
    const struct hop *hop = last_hop(transaction);
    const bool writes = hop->state >= LINE_EXCLUSIVE || hop->kind == MESSAGE_PULL;
    const bool caches = transaction->unit == UNIT_DATA;
    check_others(line, caches ? hop->tiles : 0, writes ? LINE_INVALID : LINE_OWNED, message_name(hop->kind));
    if (!caches) return;

    enum line_state *state = &line->caches[transaction->source];
    if (*state == LINE_INVALID && hop->kind == MESSAGE_PERMIT)
        stop(CHECK_FAILED, "PERMIT for line %08x, which C%u has lost", line->address, transaction->source);
    ledger->lost_upgrades += *state == LINE_INVALID && transaction->hops[0].kind == MESSAGE_UPGRADE;
    *state = hop->state;
}

void ledger_message(struct ledger *ledger, const struct transaction *transaction) {
    const struct hop *hop = last_hop(transaction);
    struct ledger_line *line = ledger_line(ledger, hop->line);
    enum line_state *state = &line->caches[__builtin_ctz(hop->tiles)];
    ledger->messages[hop->kind]++;
    ledger->crossed_evictions += hop->kind == MESSAGE_PUT_DIRTY && !transaction->hit;
    ledger->overtaken_write_backs += hop->kind == MESSAGE_ACK && transaction->hops[1].kind == MESSAGE_COLLECT;

    if (is_grant(hop->kind)) grant(ledger, transaction, line);
    if (hop->kind == MESSAGE_RELEASE) *state = LINE_INVALID;
    if (answers_probe(hop->kind)) {
        if (hop->state > *state)
            stop(CHECK_FAILED, "C%d claims line %08x as %s, which it was not granted", __builtin_ctz(hop->tiles),
                 line->address, line_state_name(hop->state));
        *state = hop->state;
    }
}

void ledger_close(struct ledger *ledger, const struct transaction *transaction, enum directory_state state,
                  uint32_t holders) {
    struct ledger_line *line = ledger_line(ledger, transaction->hops[0].line);
    line->directory = state;
    line->holders = holders;
    check_others(line, holders, LINE_INVALID, "the directory's loss");

    if (transaction->hops[1].line == line->address) return;
    line = ledger_line(ledger, transaction->hops[1].line);
    check_others(line, 0, LINE_INVALID, "the L2's eviction");
    line->directory = DIRECTORY_UNCACHED;
    line->holders = 0;
    ledger->recalls++;
}

void ledger_store(struct ledger *ledger, unsigned tile, uint32_t address) {
    enum line_state *state = &ledger_line(ledger, address)->caches[tile];
    if (*state < LINE_EXCLUSIVE)
        stop(CHECK_FAILED, "single writer: C%u wrote %08x, which it holds %s", tile, address, line_state_name(*state));
    *state = LINE_MODIFIED;
}
