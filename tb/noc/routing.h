// Sends a few single flits through the RTL together, and records where they go.
#ifndef TB_NOC_ROUTING_H
#define TB_NOC_ROUTING_H

#include "options.h"

// A packet leaving a switch. Packets are known by their sources.
struct move {
    uint8_t cycle, packet, input, output;
    uint16_t switch_number;
    uint64_t rivals;  // The other inputs that wanted the same output.
};

struct journey {
    struct routes routes;
    unsigned cycles, collisions, move_count;
    struct move *moves;  // In order of time.
};

// Fails unless every packet reaches exactly its targets. The caller frees `moves`.
struct journey routing_send(struct network *network, const struct routes *routes);

// ---- Names ----

struct name {
    char text[48];
};

bool is_multistage(const struct network *network);
bool is_direct(const struct network *network);
struct name name_switch(const struct network *network, unsigned switch_number);
struct name name_output(const struct network *network, unsigned switch_number, unsigned side);

// ---- Reports, on standard output ----

// The switches' settings, each packet's path, and any collisions.
json_t *report_journey(struct network *network, const struct routes *routes);

// Where the cube's stage control takes each port, and the same permutation as packets.
json_t *report_flip(struct network *network, const char *control);

json_t *report_functions(struct network *network);
json_t *report_permutations(struct network *network);

// A direct network's degree and diameter, from sending a packet between every two ports.
json_t *report_distances(struct network *network);

// Writes a GTKWave layout of the links, in the order in which packets cross them, beside `vcd`.
void write_layout(const struct network *network, const char *vcd);

#endif
