// The classic properties of a network, each found by sending packets through the RTL.
#include "distances.h"
#include "pattern.h"
#include "routing.h"
#include <stdlib.h>
#include <string.h>

enum { MOST_PERMUTED_PORTS = 8 };

static bool passes(struct network *network, const struct routes *routes) {
    struct journey journey = routing_send(network, routes);
    free(journey.moves);
    return journey.collisions == 0;
}

json_t *report_flip(struct network *network, const char *control) {
    unsigned stages = first_port(network->ports);
    if (strcmp(network->name, "cube") != 0) refuse("CONTROL sets the stages of NOC=cube, not of %s", network->name);
    if (strlen(control) != stages || strspn(control, "01") != stages)
        refuse("CONTROL must be %u binary digits, the last for stage 0, not '%s'", stages, control);
    *network->flip_control = strtoul(control, NULL, 2);
    network_tick(network);

    struct routes routes = {0};
    for (unsigned port = 0; port < network->ports; port++)
        routes.targets[network->flip_arrivals[port]] = port_bit(port);
    json_t *stats = report_journey(network, &routes), *arrivals = json_array();
    printf("control %s leaves the ports' words in the order", control);
    for (unsigned port = 0; port < network->ports; port++) {
        printf(" %u", network->flip_arrivals[port]);
        json_array_append_new(arrivals, json_integer(network->flip_arrivals[port]));
    }
    putchar('\n');
    json_object_set_new(stats, "arrivals", arrivals);
    return stats;
}

static void report_function(struct network *network, const char *name, json_t *stats) {
    struct pattern pattern = pattern_parse(name, network->ports);
    struct routes routes = {0};
    json_t *targets = json_array();
    printf("%-13s", name);
    for (unsigned port = 0; port < network->ports; port++) {
        unsigned target = pattern_target(pattern, port, 0);
        routes.targets[port] = port_bit(target);
        printf(" %2u", target);
        json_array_append_new(targets, json_integer(target));
    }
    bool together = passes(network, &routes);
    puts(together ? "   passes" : "   collides");
    json_object_set_new(stats, name, json_pack("{so sb}", "targets", targets, "passes", together));
}

json_t *report_functions(struct network *network) {
    static const char *const plain[] = {"shuffle", "unshuffle", "butterfly", "bit_reversal", "shift_1"};
    static const char *const indexed[] = {"cube_", "pm2+", "pm2-"};
    unsigned bits = first_port(network->ports);
    json_t *functions = json_object();
    printf("%-13s", "from port");
    for (unsigned port = 0; port < network->ports; port++) printf(" %2u", port);
    printf("   in %s\n", network->name);
    for (size_t i = 0; i < sizeof plain / sizeof *plain; i++) report_function(network, plain[i], functions);
    if (bits > 1) report_function(network, "shift_3", functions);
    if (bits % 2 == 0) report_function(network, "transpose", functions);
    for (size_t i = 0; i < sizeof indexed / sizeof *indexed; i++)
        for (unsigned bit = 0; bit < bits; bit++) {
            char name[24];
            snprintf(name, sizeof name, "%s%u", indexed[i], bit);
            report_function(network, name, functions);
        }
    return json_pack("{so}", "functions", functions);
}

// Gives `port` and those after it every order of the `unused` targets.
static void permute(struct network *network, struct routes *routes, unsigned port, uint64_t unused, int counts[2]) {
    if (!unused) counts[passes(network, routes)]++;
    for (uint64_t set = unused; set; set &= set - 1) {
        routes->targets[port] = port_bit(first_port(set));
        permute(network, routes, port + 1, unused & ~routes->targets[port], counts);
    }
}

json_t *report_permutations(struct network *network) {
    if (network->ports > MOST_PERMUTED_PORTS)
        refuse("%u ports have too many permutations to try: the limit is %d ports", network->ports,
               MOST_PERMUTED_PORTS);
    int counts[2] = {0};
    permute(network, &(struct routes){0}, 0, all_ports(network->ports), counts);
    printf("%s passes %d of the %d permutations of %u ports without a conflict\n", network->name, counts[true],
           counts[false] + counts[true], network->ports);
    return json_pack("{si si}", "permutations", counts[false] + counts[true], "passed", counts[true]);
}

json_t *report_distances(struct network *network) {
    if (!is_direct(network))
        refuse("every route through %s is equally long: degree and diameter belong to the direct and "
               "single-stage networks",
               network->name);
    struct distances distances = {0};
    for (unsigned source = 0; source < network->ports; source++) {
        // One broadcast follows the route to every port, a step a cycle.
        struct routes routes = {0};
        routes.targets[source] = all_ports(network->ports);
        struct journey journey = routing_send(network, &routes);
        for (unsigned i = 0; i < journey.move_count; i++)
            distances.steps[source][journey.moves[i].switch_number] = journey.moves[i].cycle - 1;
        free(journey.moves);
    }
    return distances_report(network->name, network->ports, &distances);
}
