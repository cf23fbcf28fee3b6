// Finds the lines that caches take from each other most often, and logs the messages about a watched line.
#include "observer.h"
#include "transaction.h"
#include <inttypes.h>
#include <uthash.h>

enum { REPORTED_LINES = 10, SUMMARISED_LINES = 3, SYMBOL_BYTES = 200 };

struct line {
    uint32_t address;
    uint32_t holders;    // Now.
    uint32_t users;      // Ever.
    uint64_t transfers;  // Probes that one cache's request sent to another cache that had the line.
    UT_hash_handle hh;
};

struct contention {
    struct transactions transactions;
    struct line *lines;
};

extern const struct observer contention_observer;

static void *create(void) { return calloc(1, sizeof(struct contention)); }

static void destroy(void *state) {
    struct contention *contention = state;
    struct line *line = contention->lines;
    HASH_CLEAR(hh, contention->lines);
    while (line != NULL) {
        struct line *gone = line;
        line = line->hh.next;
        free(gone);
    }
    free(contention);
}

static void count(struct contention *contention, const struct transaction *transaction) {
    const struct hop *hop = last_hop(transaction), *request = &transaction->hops[0];
    struct line *line;
    HASH_FIND(hh, contention->lines, &hop->line, sizeof hop->line, line);
    if (is_grant(hop->kind) && transaction->unit == UNIT_DATA) {
        if (line == NULL && (line = calloc(1, sizeof *line)) != NULL) {
            line->address = hop->line;
            HASH_ADD(hh, contention->lines, address, sizeof line->address, line);
        }
        if (line == NULL) abort();
        line->holders |= hop->tiles;
        line->users |= hop->tiles;
    } else if (line != NULL && (answers_probe(hop->kind) || hop->kind == MESSAGE_RELEASE)) {
        line->transfers += transaction->unit == UNIT_DATA && hop->line == request->line &&
                           (line->holders & hop->tiles & ~request->tiles) != 0;
        if (hop->state == LINE_INVALID) line->holders &= ~hop->tiles;
    }
}

static void see(struct contention *contention, const struct transaction *transaction) {
    const struct hop *hop = last_hop(transaction);
    char text[TRANSACTION_TEXT_BYTES];
    count(contention, transaction);
    if (!observer_watches(hop->line, FLYNN_LINE_BYTES)) return;
    const char *remark = hop->line != transaction->hops[0].line         ? " (the L2 is evicting the line)"
                         : transaction->count == 1 && !transaction->hit ? " (L2 miss)"
                                                                        : "";
    observer_log("%s%s", hop_text(transaction, hop, text), remark);
}

void probe_transaction_opened(unsigned home, unsigned slot, unsigned kind, unsigned source, unsigned unit,
                              unsigned address, uint8_t hit) {
    struct contention *contention = observer_state(&contention_observer);
    see(contention, transaction_open(&contention->transactions, home, slot, kind, source, unit, address, hit));
}

void probe_transaction_message(unsigned home, unsigned slot, unsigned kind, unsigned tiles, unsigned state,
                               unsigned address) {
    struct contention *contention = observer_state(&contention_observer);
    see(contention, transaction_add(&contention->transactions, home, slot, kind, tiles, state, address));
}

void probe_transaction_closed(unsigned home, unsigned slot, unsigned state, unsigned holders) {
    const struct contention *contention = observer_state(&contention_observer);
    char text[TRANSACTION_TEXT_BYTES];
    if (strcmp(FLYNN_DIRECTORY, "none") != 0 &&
        observer_watches(contention->transactions.open[home][slot].hops[0].line, FLYNN_LINE_BYTES))
        observer_log("directory: %s {%s}", directory_state_name(state), caches_text(holders, text));
}

// Fills `top` with the lines that had most transfers, and returns how many had any.
static unsigned rank(const struct contention *contention, const struct line *top[REPORTED_LINES + 1]) {
    unsigned ranked = 0;
    for (const struct line *line = contention->lines; line != NULL; line = line->hh.next) {
        unsigned place = ranked;
        for (; place > 0 && top[place - 1]->transfers < line->transfers; place--) top[place] = top[place - 1];
        top[place] = line;
        ranked += ranked < REPORTED_LINES && line->transfers > 0;
    }
    return ranked;
}

// Names every object in the line, since two that share one are the usual cause of contention.
static const char *name_line(uint32_t address, char text[SYMBOL_BYTES]) {
    char last[SYMBOL_BYTES] = "", here[SYMBOL_BYTES];
    int length = 0;
    for (unsigned offset = 0; offset < FLYNN_LINE_BYTES && length < SYMBOL_BYTES; offset++) {
        observer_symbol(address + offset, here, sizeof here);
        const size_t stem = strcspn(here, "+");
        if (strncmp(here, "0x", 2) == 0 || (strncmp(here, last, stem) == 0 && last[stem] == '\0')) continue;
        length += snprintf(text + length, SYMBOL_BYTES - length, "%s%s", length ? ", " : "", here);
        snprintf(last, sizeof last, "%.*s", (int)stem, here);
    }
    if (length == 0) observer_symbol(address, text, SYMBOL_BYTES);
    return text;
}

static void report(void *state, json_t *statistics) {
    const struct line *top[REPORTED_LINES + 1];
    char name[SYMBOL_BYTES];
    json_t *lines = json_array();
    for (unsigned i = 0, ranked = rank(state, top); i < ranked; i++)
        json_array_append_new(lines,
                              json_pack("{sIso?sIsi}", "address", (json_int_t)top[i]->address, "symbols",
                                        json_string(name_line(top[i]->address, name)), "transfers",
                                        (json_int_t)top[i]->transfers, "caches", __builtin_popcount(top[i]->users)));
    json_object_set_new(statistics, "contended_lines", lines);
}

static void summarise(void *state, FILE *out) {
    const struct line *top[REPORTED_LINES + 1];
    char name[SYMBOL_BYTES], caches[TRANSACTION_TEXT_BYTES];
    for (unsigned i = 0, ranked = rank(state, top); i < ranked && i < SUMMARISED_LINES; i++)
        fprintf(out, "  contended: %s, %" PRIu64 " transfers among %s\n", name_line(top[i]->address, name),
                top[i]->transfers, caches_text(top[i]->users, caches));
}

const struct observer contention_observer = {create, destroy, report, summarise};
