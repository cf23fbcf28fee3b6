// `make noc` for a packet network.
#include "routing.h"
#include "traffic.h"
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { MAX_LINKS = 512, SWEEP_POINTS = 20, MOST_WAVE_CYCLES = 10000 };

static struct workload read_workload(const struct network *network, const struct options *options) {
    return (struct workload){
        .pattern = pattern_parse(options->pattern ? options->pattern : "uniform", network->ports),
        .length = parse_count("LENGTH", options->length, 1, 1, 256),
        .seed = parse_count("SEED", options->seed, 1, 0, INT64_MAX),
        .cycles = options->vcd ? parse_count("CYCLES, with WAVE,", options->cycles, 200, 100, MOST_WAVE_CYCLES)
                               : parse_count("CYCLES", options->cycles, options->load ? 20000 : 5000, 100, 100000000),
    };
}

// Prints the conditions of a measurement, and starts its statistics with them.
static json_t *describe(struct network *network, const struct options *options, const struct workload *workload) {
    const char *pattern = options->pattern ? options->pattern : "uniform";
    json_t *stats = is_direct(network) ? report_distances(network) : json_object();
    printf("%s, %u ports, %u switch%s: %s traffic, %u-flit packets, %" PRIu64 " cycles, seed %" PRIu64 "\n",
           network->name, network->ports, network->switches, network->switches == 1 ? "" : "es", pattern,
           workload->length, workload->cycles, workload->seed);
    json_object_update_new(stats, json_pack("{si si ss si sI sI}", "switches", network->switches, "buffer_flits",
                                            BUFFER_FLITS, "pattern", pattern, "length", workload->length, "seed",
                                            (json_int_t)workload->seed, "cycles", (json_int_t)workload->cycles));
    return stats;
}

static json_t *pack_measurement(double load, const struct measurement *result) {
    return json_pack("{sf sf sf sf s{si si si si} sf sI}", "load", load, "throughput", result->throughput, "latency",
                     result->latency, "network_latency", result->network_latency, "percentiles", "p50", result->median,
                     "p90", result->p90, "p99", result->p99, "max", result->longest, "hops", result->hops, "packets",
                     (json_int_t)result->packets);
}

// A line for each stage of a multistage network, and for each switch of the others.
static json_t *report_links(const struct network *network, const double *use) {
    json_t *links = json_array();
    unsigned per_line = is_multistage(network) ? network->ports : network->radix;
    bool bus = strcmp(network->name, "bus") == 0;
    printf("link use    flits per cycle at each output");
    for (unsigned link = 0; link < network->switches * network->radix; link++) {
        unsigned number = link / network->radix, side = link % network->radix;
        struct name name = name_switch(network, number);
        if (link % per_line == 0)
            printf("\n  %-9.*s", is_multistage(network) ? (int)strlen("stage 0") : (int)sizeof name.text, name.text);
        // Where a side of a switch has no input, it has no output either; but for the bus's receiver.
        if (bus ? number == 0 && side > 0 : network->feeders[link] == NO_LINK) {
            if (!bus) printf("    -");
            continue;
        }
        printf(" %.2f", use[link]);
        json_array_append_new(links, json_pack("{ss ss sf}", "switch", name.text, "output",
                                               name_output(network, number, side).text, "use", use[link]));
    }
    putchar('\n');
    return links;
}

static json_t *measure(struct network *network, const struct options *options) {
    options_allow(options, "PATTERN LOAD LENGTH SEED CYCLES STATS VCD", "a measurement at one LOAD");
    struct workload workload = read_workload(network, options);
    workload.load = parse_load(options->load);
    json_t *stats = describe(network, options, &workload);
    double use[MAX_LINKS];
    struct measurement result = traffic_measure(network, &workload, use);
    printf("throughput  %.3f flits per port per cycle, of %.3f offered\n", result.throughput, workload.load);
    printf("latency     %.2f cycles, of which %.2f after the source's queue\n", result.latency, result.network_latency);
    printf("percentiles 50%% %u, 90%% %u, 99%% %u, longest %u\n", result.median, result.p90, result.p99,
           result.longest);
    printf("hops        %.2f switches\n", result.hops);
    json_object_update_new(stats, pack_measurement(workload.load, &result));
    json_object_set_new(stats, "links", report_links(network, use));
    return stats;
}

// The loads run up to the saturation throughput, where the curve is, and end with a full load.
static json_t *sweep(struct network *network, const struct options *options) {
    options_allow(options, "PATTERN LENGTH SEED CYCLES STATS PLOT", "a sweep: give a LOAD or a ROUTE");
    struct workload workload = read_workload(network, options);
    json_t *stats = describe(network, options, &workload), *points = json_array();
    FILE *plot = options->plot ? fopen(options->plot, "w") : NULL;
    if (options->plot && !plot) refuse("cannot write %s", options->plot);
    double use[MAX_LINKS];
    workload.load = 1;
    struct measurement saturated = traffic_measure(network, &workload, use);

    puts("   load  throughput   latency    99%");
    for (unsigned point = 1; point <= SWEEP_POINTS; point++) {
        bool full = point == SWEEP_POINTS;
        workload.load = full ? 1 : saturated.throughput * point / SWEEP_POINTS;
        struct measurement result = full ? saturated : traffic_measure(network, &workload, use);
        printf("%7.3f %11.3f %9.2f %6u\n", workload.load, result.throughput, result.latency, result.p99);
        if (plot && !full) fprintf(plot, "%f %f %u\n", workload.load, result.latency, result.p99);
        json_array_append_new(points, pack_measurement(workload.load, &result));
    }
    if (plot && fclose(plot) != 0) refuse("cannot write %s", options->plot);
    printf("saturation: %.3f flits per port per cycle\n", saturated.throughput);
    json_object_update_new(stats, json_pack("{sf so}", "saturation", saturated.throughput, "sweep", points));
    return stats;
}

static json_t *stress(struct network *network, const struct options *options) {
    options_allow(options, "PACKETS SEED STATS", "a stress run, which mixes its own traffic");
    uint64_t packets = parse_count("PACKETS", options->packets, 0, 1, UINT32_MAX);
    uint64_t seed = parse_count("SEED", options->seed, 1, 0, INT64_MAX);
    printf("make noc NOC=%s PORTS=%u PACKETS=%" PRIu64 " SEED=%" PRIu64 "\n", network->name, network->ports, packets,
           seed);
    uint64_t longest = traffic_stress(network, packets, seed);
    printf("%" PRIu64 " packets arrived whole, once and in order; the slowest took %" PRIu64 " cycles\n", packets,
           longest);
    return json_pack("{sI sI}", "packets", (json_int_t)packets, "longest", (json_int_t)longest);
}

static json_t *show(struct network *network, const struct options *options) {
    options_allow(options, "SHOW STATS", "SHOW");
    if (strcasecmp(options->show, "functions") == 0) return report_functions(network);
    if (strcasecmp(options->show, "permutations") == 0) return report_permutations(network);
    if (strcasecmp(options->show, "distances") == 0) return report_distances(network);
    refuse("cannot SHOW '%s', choose from: functions, permutations, distances", options->show);
}

static json_t *route(struct network *network, const struct options *options) {
    options_allow(options, "ROUTE STATS VCD", "ROUTE, which sends single flits");
    struct routes routes = parse_routes(options->route, network->ports);
    for (unsigned port = 0; port < network->ports; port++)
        if (strcmp(network->name, "cube") == 0 && port_count(routes.targets[port]) > 1)
            refuse("the textbook cube's switches go straight or exchange only: broadcast through NOC=omega");
    json_t *stats = report_journey(network, &routes);
    if (is_direct(network) && !options->vcd) json_object_update_new(stats, report_distances(network));
    return stats;
}

static json_t *flip(struct network *network, const struct options *options) {
    options_allow(options, "CONTROL STATS VCD", "CONTROL");
    return report_flip(network, options->control);
}

int main(int argc, char **argv) {
    struct options options = options_parse(argc, argv);
    struct network *network = network_create(options.vcd);
    json_t *stats = options.route     ? route(network, &options)
                    : options.control ? flip(network, &options)
                    : options.show    ? show(network, &options)
                    : options.packets ? stress(network, &options)
                    : options.load    ? measure(network, &options)
                                      : sweep(network, &options);
    write_stats(options.stats, network->name, network->ports, stats);
    if (options.vcd) {
        network_tick(network);
        write_layout(network, options.vcd);
    }
    network_destroy(network);
    return 0;
}
