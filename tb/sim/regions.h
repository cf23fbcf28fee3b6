// Timed regions: what every counter gained between a hart's two markers, summed over the visits of one name.
#ifndef TB_SIM_REGIONS_H
#define TB_SIM_REGIONS_H

#include <flynn/sim.h>

#include "host_port.h"

enum { REGION_NAME_BYTES = 64, MOST_REGIONS = 1024, MOST_OPEN_REGIONS = 256 };

// One visit, or the total of several.
struct region {
    char name[REGION_NAME_BYTES + 1];
    struct transfer fetch;  // Of a name that may be in a cache.
    unsigned hart;
    bool open;
    uint64_t visits, first_cycle, cycles, least_cycles;
    struct region *next;
    uint64_t counts[];
};

struct regions {
    struct region *visits;  // Open, or waiting for their names; the newest first.
    struct region *totals;  // In the order of their first ending.
    unsigned visit_count, total_count;
    bool unsettled;  // A visit has ended and is not in the totals yet.
};

void regions_release(struct regions *regions);
// These two fail past the limits above.
bool regions_mark(struct flynn_sim *sim);
bool regions_settle(struct flynn_sim *sim);

// Whether this cycle belongs to the window, of which `recorded` cycles have gone.
bool window_is_open(const struct flynn_sim *sim, const struct flynn_window *window, uint64_t recorded);

#endif
