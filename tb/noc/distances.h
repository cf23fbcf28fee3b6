// The report on a network whose ports are different distances apart.
#ifndef TB_NOC_DISTANCES_H
#define TB_NOC_DISTANCES_H

#include "options.h"

struct distances {
    uint8_t steps[MAX_PORTS][MAX_PORTS];  // From, to.
};

// Prints the degree (the most neighbours that a port has, in either direction), the diameter, and the
// steps from port 0. Returns those and the whole table.
json_t *distances_report(const char *name, unsigned ports, const struct distances *distances);

#endif
