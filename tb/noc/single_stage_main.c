// `make noc` for a single-stage network. It learns each function from the RTL, searches for the
// shortest programs, and runs every one on the RTL before it reports its length.
#include "distances.h"
#include <string.h>
#include <strings.h>

enum { MAX_FUNCTIONS = 12 };

struct wiring {
    uint8_t target[MAX_FUNCTIONS][MAX_PORTS];
};

struct program {
    unsigned length;
    uint8_t choices[MAX_PORTS];
};

static struct wiring learn_wiring(struct single_stage *network) {
    struct wiring wiring = {0};
    for (unsigned choice = 0; choice < network->functions; choice++) {
        single_stage_load(network);
        single_stage_step(network, choice);
        for (unsigned port = 0; port < network->ports; port++) wiring.target[choice][network->held[port]] = port;
    }
    return wiring;
}

// A breadth-first search, which fills in the program from `source` to each port.
static void find_programs(struct single_stage *network, const struct wiring *wiring, unsigned source,
                          struct program programs[MAX_PORTS]) {
    uint8_t queue[MAX_PORTS] = {source};
    uint64_t reached = port_bit(source);
    programs[source].length = 0;
    for (unsigned head = 0, tail = 1; head < tail; head++)
        for (unsigned choice = 0; choice < network->functions; choice++) {
            unsigned next = wiring->target[choice][queue[head]];
            if (reached & port_bit(next)) continue;
            reached |= port_bit(next);
            queue[tail++] = next;
            programs[next] = programs[queue[head]];
            programs[next].choices[programs[next].length++] = choice;
        }
    if (reached != all_ports(network->ports)) fail("port %u cannot reach port %u", source, first_port(~reached));

    for (unsigned port = 0; port < network->ports; port++) {
        single_stage_load(network);
        for (unsigned i = 0; i < programs[port].length; i++) single_stage_step(network, programs[port].choices[i]);
        if (network->held[port] != source) fail("the program from port %u does not reach port %u", source, port);
    }
}

static void print_function(const struct single_stage *network, const struct wiring *wiring, unsigned choice) {
    unsigned distance = wiring->target[choice & ~1u][0];
    if (strcmp(network->name, "shuffle") == 0)
        printf("%-8s", choice ? "exchange" : "shuffle");
    else
        printf("%c%-7u", choice % 2 ? '-' : '+', distance);
}

static json_t *report_functions(struct single_stage *network, const struct wiring *wiring) {
    json_t *functions = json_array();
    printf("from    ");
    for (unsigned port = 0; port < network->ports; port++) printf(" %2u", port);
    putchar('\n');
    for (unsigned choice = 0; choice < network->functions; choice++) {
        json_t *targets = json_array();
        print_function(network, wiring, choice);
        for (unsigned port = 0; port < network->ports; port++) {
            printf(" %2u", wiring->target[choice][port]);
            json_array_append_new(targets, json_integer(wiring->target[choice][port]));
        }

        unsigned steps = 0, displaced;
        single_stage_load(network);
        do {
            single_stage_step(network, choice);
            displaced = 0;
            for (unsigned port = 0; port < network->ports; port++) displaced += network->held[port] != port;
        } while (++steps <= network->ports && displaced);
        if (displaced) fail("function %u never restores the order", choice);
        printf("   %u restore the order\n", steps);
        json_array_append_new(functions, json_pack("{so si}", "targets", targets, "period", steps));
    }
    return functions;
}

static void print_route(const struct single_stage *network, const struct wiring *wiring, unsigned source,
                        unsigned target, const struct program *program) {
    printf("%u:%u takes %u step%s\n", source, target, program->length, program->length == 1 ? "" : "s");
    for (unsigned i = 0, port = source; i < program->length; i++) {
        port = wiring->target[program->choices[i]][port];
        printf("  ");
        print_function(network, wiring, program->choices[i]);
        printf(" to port %u\n", port);
    }
}

int main(int argc, char **argv) {
    struct options options = options_parse(argc, argv);
    options_allow(&options, "ROUTE SHOW STATS", "a single-stage network, which moves every word at every step");
    bool functions = options.show && strcasecmp(options.show, "functions") == 0;
    if (options.show && !functions && strcasecmp(options.show, "distances") != 0)
        refuse("a single-stage network can SHOW functions or distances, not '%s'", options.show);
    struct single_stage *network = single_stage_create();
    struct routes routes = options.route ? parse_routes(options.route, network->ports) : (struct routes){0};

    struct wiring wiring = learn_wiring(network);
    struct distances distances = {0};
    for (unsigned source = 0; source < network->ports; source++) {
        struct program programs[MAX_PORTS] = {0};
        find_programs(network, &wiring, source, programs);
        for (unsigned port = 0; port < network->ports; port++) {
            distances.steps[source][port] = programs[port].length;
            if (routes.targets[source] & port_bit(port)) print_route(network, &wiring, source, port, &programs[port]);
        }
    }
    json_t *stats = distances_report(network->name, network->ports, &distances);
    if (functions) json_object_set_new(stats, "functions", report_functions(network, &wiring));
    write_stats(options.stats, network->name, network->ports, stats);
    single_stage_destroy(network);
    return 0;
}
