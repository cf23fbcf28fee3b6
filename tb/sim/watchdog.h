// Tells a run that can go no further from one that is only waiting, and says where each hart is stuck.
#ifndef TB_SIM_WATCHDOG_H
#define TB_SIM_WATCHDOG_H

#include <flynn/config.h>
#include <flynn/sim.h>

// How things stood at the last look.
struct watchdog {
    uint64_t cycle, lines_moved, messages;
    struct {
        uint64_t pc, retired, traps;
    } harts[FLYNN_TILES];
};

// Looks once every `hang_cycles`. Leaves the report of a hang in the model's failure.
bool watchdog_finds_hang(struct flynn_sim *sim);

#endif
