#include "routing.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_CYCLES = 255 };

bool is_multistage(const struct network *network) {
    return strcmp(network->name, "omega") == 0 || strcmp(network->name, "cube") == 0;
}

bool is_direct(const struct network *network) {
    return strcmp(network->name, "hypercube") == 0 || strcmp(network->name, "mesh") == 0;
}

struct name name_switch(const struct network *network, unsigned number) {
    struct name name;
    unsigned rows = network->ports / 2;
    if (is_multistage(network))
        snprintf(name.text, sizeof name.text, "stage %u switch %u", number / rows, number % rows);
    else if (is_direct(network))
        snprintf(name.text, sizeof name.text, "node %u", number);
    else
        snprintf(name.text, sizeof name.text, "%s", number ? "bus receiver" : network->name);
    return name;
}

struct name name_output(const struct network *network, unsigned number, unsigned side) {
    static const char *const compass[] = {"local", "west", "east", "north", "south"};
    struct name name;
    if (is_multistage(network))
        snprintf(name.text, sizeof name.text, "%s", side ? "lower" : "upper");
    else if (strcmp(network->name, "mesh") == 0 || (is_direct(network) && side == 0))
        snprintf(name.text, sizeof name.text, "%s", compass[side]);
    else if (is_direct(network))
        snprintf(name.text, sizeof name.text, "dimension %u", side - 1);
    else if (strcmp(network->name, "bus") == 0 && number == 0)
        snprintf(name.text, sizeof name.text, "shared");
    else
        snprintf(name.text, sizeof name.text, "port %u", side);
    return name;
}

static void record_moves(const struct network *network, struct journey *journey, unsigned room) {
    for (unsigned link = 0; link < network->switches * network->radix; link++) {
        if (!network->link_contenders[link]) continue;
        if (journey->move_count == room) fail("the packets crossed more links than any route has");
        struct move move = {
            .cycle = journey->cycles,
            .packet = network->link_packet[link],
            .input = network->link_input[link],
            .output = link % network->radix,
            .switch_number = link / network->radix,
            .rivals = network->link_contenders[link] & ~port_bit(network->link_input[link]),
        };
        journey->moves[journey->move_count++] = move;
        journey->collisions += move.rivals != 0;
    }
}

struct journey routing_send(struct network *network, const struct routes *routes) {
    unsigned room = network->ports * (network->switches + network->ports);
    struct journey journey = {.routes = *routes, .moves = malloc(room * sizeof *journey.moves)};
    struct routes missing = *routes;
    if (!journey.moves) fail("out of memory");

    *network->in_last = *network->out_ready = UINT64_MAX;
    for (unsigned port = 0; port < network->ports; port++) {
        network->in_targets[port] = routes->targets[port];
        network->in_payload[port] = port;
        if (routes->targets[port]) *network->in_valid |= port_bit(port);
    }
    network_tick(network);
    *network->in_valid = 0;

    while (*network->busy) {
        if (++journey.cycles > MOST_CYCLES) fail("the packets never left the network");
        for (uint64_t set = *network->out_valid; set; set &= set - 1) {
            unsigned port = first_port(set);
            uint64_t source = network->out_payload[port];
            if (source >= network->ports || !(missing.targets[source] & port_bit(port)))
                fail("port %u received a packet that was not for it", port);
            missing.targets[source] &= ~port_bit(port);
        }
        network_tick(network);
        record_moves(network, &journey, room);
    }
    for (unsigned port = 0; port < network->ports; port++)
        if (missing.targets[port]) fail("the packet from port %u was lost", port);
    return journey;
}

void write_layout(const struct network *network, const char *vcd) {
    char path[4096];
    snprintf(path, sizeof path, "%.*s.gtkw", (int)(strlen(vcd) - strlen(".vcd")), vcd);
    FILE *file = fopen(path, "w");
    if (!file) refuse("cannot write %s", path);
    // GTKWave's flags: 28 is binary, 200 a comment, 820 text.
    fprintf(file, "[timestart] 0\n[signals_width] 260\n[sst_expanded] 0\n*-1.0 -1\n@28\nTOP.clk\n");
    unsigned group = is_multistage(network) ? network->ports / 2 : 1;
    for (unsigned number = 0; number < network->switches; number++) {
        struct name name = name_switch(network, number);
        if (number % group == 0 && is_multistage(network)) fprintf(file, "@200\n-Leaving stage %u\n", number / group);
        unsigned sides = strcmp(network->name, "bus") == 0 && number == 0 ? 1 : network->radix;
        for (unsigned side = 0; side < sides; side++)
            fprintf(file, "@820\n+{%s %s} TOP.network_bench.switches[%u].sides[%u].probe.packet[39:0]\n", name.text,
                    name_output(network, number, side).text, number, side);
    }
    if (fclose(file) != 0) refuse("cannot write %s", path);
}
