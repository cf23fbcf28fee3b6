// Sources and sinks at every port of a network, under the scoreboard's eye.
#ifndef TB_NOC_TRAFFIC_H
#define TB_NOC_TRAFFIC_H

#include "model.h"
#include "pattern.h"

struct workload {
    struct pattern pattern;
    double load;      // Flits offered at each port in each cycle, at random times.
    unsigned length;  // Flits in a packet.
    uint64_t seed, cycles;
};

// Latencies run to the cycle in which a packet's last flit leaves.
struct measurement {
    uint64_t packets;
    double throughput;       // Flits per port per cycle.
    double latency;          // From creation, so it grows without bound beyond saturation.
    double network_latency;  // From reaching the front of the source's queue.
    double hops;             // Switches crossed.
    unsigned median, p90, p99, longest;
};

// Warms up, measures for `cycles`, and drains. Sets the flits per cycle of each switch output in `link_use`.
struct measurement traffic_measure(struct network *network, const struct workload *workload, double *link_use);

// Saturates the network with `packets` of mixed lengths, with broadcasts, gaps and back-pressure.
// Returns the longest that one took.
uint64_t traffic_stress(struct network *network, uint64_t packets, uint64_t seed);

#endif
