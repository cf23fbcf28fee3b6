// One model and all that the harness keeps around it, and what the files of the library ask of each other.
#ifndef TB_SIM_STATE_H
#define TB_SIM_STATE_H

#include <flynn/sim.h>

#include "counters.h"
#include "disassembler.h"
#include "htif.h"
#include "jtag.h"
#include "memory_port.h"
#include "peripherals.h"
#include "profile.h"
#include "program.h"
#include "regions.h"
#include "settings.h"
#include "watchdog.h"

struct flynn_sim {
    struct model *model;      // NULL until the first flynn_run().
    struct model *inherited;  // By flynn_take_over(), until then.
    struct pins pins;
    uint64_t cycle;
    bool attentive;  // Something in the harness has work in this cycle, whatever the pins say.
    enum flynn_state state;
    bool stopped;  // By flynn_stop().
    int64_t exit_code;

    // A run that has ended is still clocked for the host port's sake, so these keep how it ended.
    bool concluded;
    uint64_t final_cycle;
    uint64_t *final_counts;

    struct settings settings;
    unsigned harts;
    uint32_t seed;
    struct flynn_console console;
    struct program program;
    struct disassembler disassembler;

    struct memory_port memory_port;
    struct host_port host_port;
    struct peripherals peripherals;
    struct counters counters;
    struct regions regions;
    struct watchdog watchdog;
    struct profile *profile;  // NULL unless it was asked for.
    struct jtag *jtag;        // Likewise.
    struct ram *first_ram;    // With `jtag`: RAM as it was loaded.
    bool was_in_reset;
    struct checking *checking;  // NULL in the plain model.

    struct failure failure;
    struct syscalls syscalls;
    struct htif htif;
    struct ram ram;
};

// The last 2 MiB of RAM.
#define DEVICE_TREE_ADDRESS ((uint64_t)FLYNN_RAM_BASE + FLYNN_RAM_BYTES - (2 << 20))

static inline bool sim_has_ended(const struct flynn_sim *sim) {
    return sim->state != FLYNN_RUNNING && sim->state != FLYNN_HUNG;
}

// Fails, naming `what`, if the run has begun.
bool sim_is_unstarted(struct flynn_sim *sim, const char *what);
// Builds the model and takes it through reset.
bool sim_start(struct flynn_sim *sim);
// Clocks the model, even after the run has ended, until the transfer is done.
bool sim_complete(struct flynn_sim *sim, const struct transfer *transfer);
// Every counter as it is now, or as it was when the run ended.
const uint64_t *sim_counts(struct flynn_sim *sim);

// With a JTAG server: its start; one cycle of it, which says whether it wants the next; and a look at its socket.
bool debugger_start(struct flynn_sim *sim);
bool debugger_serve(struct flynn_sim *sim);
void debugger_poll(struct flynn_sim *sim);

bool device_tree_place(struct flynn_sim *sim);
void caches_summarise(struct flynn_sim *sim, FILE *out);
void traffic_summarise(struct flynn_sim *sim, FILE *out);

#endif
