#include "traffic.h"

#include "options.h"
#include "scoreboard.h"
#include <stdlib.h>

enum {
    WARM_UP_CYCLES = 1000,
    DEADLOCK_CYCLES = 10000,
    PATIENCE_PER_PORT = 1000,  // Cycles before a packet counts as starved: several times the worst seen.
    PHASE_CYCLES = 512,        // The stress changes its mix this often.
};

struct source {
    const struct packet *packet;  // Being sent, if any.
    unsigned flit;
    uint64_t clock;  // Creations are drawn up to here, so an unbounded source queue needs no memory.
};

struct traffic {
    struct network *network;
    struct scoreboard *board;
    uint64_t random, now, last_delivery;
    uint64_t sending;  // The sources that have a packet.
    struct source sources[MAX_PORTS];

    // Sums over deliveries.
    uint64_t flits, packets, latency, network_latency, longest_in_network;
    unsigned *histogram;  // Packets of each latency, if wanted.
};

static void *allocate(size_t count, size_t size) {
    void *memory = calloc(count, size);
    if (!memory) fail("out of memory");
    return memory;
}

static struct traffic start(struct network *network, uint64_t seed) {
    unsigned capacity = network->switches * network->radix * BUFFER_FLITS + 2 * network->ports;
    return (struct traffic){
        .network = network, .board = scoreboard_create(network->ports, capacity), .random = scramble(seed)};
}

static void open_packet(struct traffic *traffic, unsigned port, uint64_t targets, unsigned length, uint64_t created) {
    struct packet packet = {
        .targets = targets, .created = created, .offered = traffic->now, .source = port, .length = length};
    traffic->sources[port].packet = scoreboard_open(traffic->board, packet);
    traffic->sources[port].flit = 0;
    traffic->sending |= port_bit(port);
    traffic->network->in_targets[port] = targets;
}

static void receive(struct traffic *traffic, unsigned port) {
    const struct network *network = traffic->network;
    bool last = *network->out_last >> port & 1;
    const struct packet *packet = scoreboard_receive(traffic->board, port, network->out_payload[port], last);
    traffic->flits++;
    traffic->last_delivery = traffic->now;
    if (!last) return;
    uint64_t in_network = traffic->now - packet->offered;
    traffic->packets++;
    traffic->latency += traffic->now - packet->created;
    traffic->network_latency += in_network;
    if (in_network > traffic->longest_in_network) traffic->longest_in_network = in_network;
    if (traffic->histogram) traffic->histogram[traffic->now - packet->created]++;
}

// One cycle, in which the sources in `pausing` make no new offer and the sinks in `ready` take flits.
static void run_cycle(struct traffic *traffic, uint64_t pausing, uint64_t ready) {
    struct network *network = traffic->network;
    for (uint64_t set = traffic->sending & ~*network->in_valid & ~pausing; set; set &= set - 1) {
        unsigned port = first_port(set);
        const struct source *source = &traffic->sources[port];
        uint64_t last = source->flit + 1 == source->packet->length;
        network->in_payload[port] = scoreboard_payload(traffic->board, source->packet, source->flit);
        *network->in_last = (*network->in_last & ~port_bit(port)) | last << port;
        *network->in_valid |= port_bit(port);
    }
    *network->out_ready = ready;
    for (uint64_t set = *network->out_valid & ready; set; set &= set - 1) receive(traffic, first_port(set));

    uint64_t taken = *network->in_valid & *network->in_ready;
    if (!*network->busy) traffic->last_delivery = traffic->now;
    network_tick(network);
    *network->in_valid &= ~taken;
    traffic->sending &= ~(taken & *network->in_last);
    for (; taken; taken &= taken - 1) traffic->sources[first_port(taken)].flit++;
    if (++traffic->now - traffic->last_delivery > DEADLOCK_CYCLES) fail("deadlock: flits are inside, and none leaves");
}

static void drain(struct traffic *traffic) {
    while (traffic->sending || *traffic->network->busy) run_cycle(traffic, 0, UINT64_MAX);
    scoreboard_check_empty(traffic->board);
    scoreboard_destroy(traffic->board);
}

// ---- Measurement ----

static void run_loaded_cycle(struct traffic *traffic, const struct workload *workload) {
    double chance = workload->load / workload->length;
    for (uint64_t set = all_ports(traffic->network->ports) & ~traffic->sending; set; set &= set - 1) {
        unsigned port = first_port(set);
        uint64_t *clock = &traffic->sources[port].clock;
        while (*clock <= traffic->now) {
            uint64_t created = (*clock)++;
            if ((double)(next_random(&traffic->random) >> 11) * 0x1p-53 >= chance) continue;
            unsigned target = pattern_target(workload->pattern, port, next_random(&traffic->random));
            open_packet(traffic, port, port_bit(target), workload->length, created);
            break;
        }
    }
    run_cycle(traffic, 0, UINT64_MAX);
}

static unsigned percentile(const struct traffic *traffic, unsigned percent) {
    unsigned latency = 0;
    for (uint64_t seen = traffic->histogram[0]; 100 * seen < percent * traffic->packets;)
        seen += traffic->histogram[++latency];
    return latency;
}

struct measurement traffic_measure(struct network *network, const struct workload *workload, double *link_use) {
    struct traffic traffic = start(network, workload->seed);
    unsigned links = network->switches * network->radix;
    while (traffic.now < WARM_UP_CYCLES) run_loaded_cycle(&traffic, workload);

    traffic.flits = traffic.packets = traffic.latency = traffic.network_latency = 0;
    traffic.histogram = allocate(WARM_UP_CYCLES + workload->cycles, sizeof *traffic.histogram);
    uint64_t *crossings = allocate(links, sizeof *crossings), all_crossings = 0;
    for (uint64_t cycle = 0; cycle < workload->cycles; cycle++) {
        run_loaded_cycle(&traffic, workload);
        for (unsigned link = 0; link < links; link++) crossings[link] += network->link_contenders[link] != 0;
    }
    if (!traffic.packets) refuse("no packet arrived in the measured cycles: raise LOAD or CYCLES");
    for (unsigned link = 0; link < links; link++) {
        link_use[link] = (double)crossings[link] / workload->cycles;
        all_crossings += crossings[link];
    }
    struct measurement result = {
        .packets = traffic.packets,
        .throughput = (double)traffic.flits / workload->cycles / network->ports,
        .latency = (double)traffic.latency / traffic.packets,
        .network_latency = (double)traffic.network_latency / traffic.packets,
        .hops = (double)all_crossings / traffic.flits,
        .median = percentile(&traffic, 50),
        .p90 = percentile(&traffic, 90),
        .p99 = percentile(&traffic, 99),
        .longest = percentile(&traffic, 100),
    };
    free(crossings);
    free(traffic.histogram);
    traffic.histogram = NULL;
    drain(&traffic);
    return result;
}

// ---- Stress ----

// Each port is in the set with probability 0, 1/8, 1/4 or 1/2.
static uint64_t random_ports(struct traffic *traffic, unsigned density) {
    uint64_t set = density ? all_ports(traffic->network->ports) : 0;
    for (unsigned i = density; i < 4; i++) set &= next_random(&traffic->random);
    return set;
}

static void open_random_packet(struct traffic *traffic, unsigned port, struct pattern pattern) {
    uint64_t dice = next_random(&traffic->random);
    uint64_t targets = port_bit(pattern_target(pattern, port, next_random(&traffic->random)));
    unsigned length = dice & 1 ? 1 : 1 + (dice >> 8) % 4;
    if (dice % 64 == 0) length = 1 + (dice >> 8) % (2 * BUFFER_FLITS);
    if (dice % 32 == 1) targets |= random_ports(traffic, 1 + (dice >> 8) % 3);
    open_packet(traffic, port, targets, length, traffic->now);
}

uint64_t traffic_stress(struct network *network, uint64_t packets, uint64_t seed) {
    struct traffic traffic = start(network, seed);
    uint64_t everyone = all_ports(network->ports), mix = 0;
    while (packets) {
        if (traffic.now % PHASE_CYCLES == 0) {
            mix = next_random(&traffic.random);
            scoreboard_check_ages(traffic.board, traffic.now, PATIENCE_PER_PORT * network->ports);
        }
        struct pattern pattern = {mix % 8 ? PATTERN_UNIFORM : PATTERN_HOT_SPOT, first_port(network->ports), 0};
        for (uint64_t set = everyone & ~traffic.sending; set && packets; set &= set - 1, packets--)
            open_random_packet(&traffic, first_port(set), pattern);

        // Some phases also stop one sink for a while, so that every buffer on the way to it fills.
        uint64_t stalled = random_ports(&traffic, mix >> 8 & 3);
        if ((mix >> 16 & 3) == 0 && traffic.now % PHASE_CYCLES < 64) stalled |= port_bit(mix >> 24 & 63);
        run_cycle(&traffic, random_ports(&traffic, mix >> 12 & 1), ~stalled);
    }
    drain(&traffic);
    return traffic.longest_in_network;
}
