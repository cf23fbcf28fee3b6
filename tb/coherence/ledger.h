// Who holds each line, as the messages at the homes tell it. Stops the run if two caches could write a
// line, or one write it while another reads it, or if the directory forgets a holder.
#ifndef TB_COHERENCE_LEDGER_H
#define TB_COHERENCE_LEDGER_H

#include "../observers/transaction.h"
#include <uthash.h>

struct ledger_line {
    uint32_t address;
    enum line_state caches[FLYNN_TILES];
    enum directory_state directory;
    uint32_t holders;  // According to the directory.
    UT_hash_handle hh;
};

struct ledger {
    struct ledger_line *lines;
    uint64_t messages[MESSAGE_KINDS];
    uint64_t recalls;                // The L2 took a line from a cache, to replace it.
    uint64_t crossed_evictions;      // A cache and the L2 evicted a dirty line at once.
    uint64_t overtaken_write_backs;  // A probe took the data of a line that was being evicted.
    uint64_t lost_upgrades;          // A line was invalidated while its upgrade was on the way.
};

void ledger_release(struct ledger *ledger);
struct ledger_line *ledger_line(struct ledger *ledger, uint32_t address);

void ledger_message(struct ledger *ledger, const struct transaction *transaction);
void ledger_close(struct ledger *ledger, const struct transaction *transaction, enum directory_state state,
                  uint32_t holders);
void ledger_store(struct ledger *ledger, unsigned tile, uint32_t address);

#endif
