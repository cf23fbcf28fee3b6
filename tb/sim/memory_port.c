#include "memory_port.h"

#include <stdlib.h>
#include <sys/param.h>

enum { BEAT_BYTES = 32, JITTER_CYCLES = 64, SLVERR = 2 };

void memory_port_init(struct memory_port *port, struct ram *ram, const struct settings *settings, uint32_t seed) {
    *port = (struct memory_port){.ram = ram,
                                 .latency = settings->memory_latency,
                                 .jitter = settings->memory_jitter,
                                 .error_period = settings->memory_error,
                                 .random = {0x330e, seed & 0xffff, seed >> 16}};
}

static unsigned random_below(struct memory_port *port, unsigned limit) {
    return port->jitter ? (unsigned)(erand48(port->random) * limit) : 0;
}

static bool stalls(struct memory_port *port) { return random_below(port, 4) == 1; }

static void insert(struct burst_queue *queue, struct burst burst) {
    unsigned place = queue->count++;
    for (; place > 0 && queue->items[place - 1].due <= burst.due; place--)
        queue->items[place] = queue->items[place - 1];
    queue->items[place] = burst;
}

static void schedule(struct memory_port *port, struct burst_queue *queue, struct burst burst, uint64_t cycle) {
    uint64_t *bank_free = &port->bank_free[burst.address / FLYNN_LINE_BYTES % MEMORY_BANKS];
    const uint64_t start = MAX(cycle, *bank_free);
    *bank_free = start + MEMORY_BANK_CYCLES;
    burst.due = start + port->latency + random_below(port, JITTER_CYCLES);
    if (port->error_period != 0 && (port->lines_read + port->lines_written + 1) % port->error_period == 0) {
        burst.response = SLVERR;
        if (port->first_refused == 0) port->first_refused = burst.address & -FLYNN_LINE_BYTES;
    }
    insert(queue, burst);
}

static bool has_due(const struct burst_queue *queue, uint64_t cycle) {
    return queue->count > 0 && queue->items[queue->count - 1].due <= cycle;
}

// The RTL sends only addresses in RAM. Setting the top bit keeps a faulty design from crashing its host.
static uint32_t in_ram(uint32_t address) { return (address | FLYNN_RAM_BASE) & ~(uint32_t)(FLYNN_LINE_BYTES - 1); }

static void serve_reads(struct memory_port *port, const struct pins *pins, uint64_t cycle) {
    struct burst *sending = &port->sending;
    if (sending->beats == 0 && has_due(&port->reads, cycle)) *sending = port->reads.items[--port->reads.count];
    if (!port->beat_offered && sending->beats > 0 && !stalls(port)) {
        ram_read(port->ram, sending->address, pins->memory_rdata, BEAT_BYTES);
        *pins->memory_rid = sending->id;
        *pins->memory_rresp = sending->response;
        *pins->memory_rlast = sending->beats == 1;
        port->beat_offered = true;
    }
    *pins->memory_rvalid = port->beat_offered;
    if (port->beat_offered && *pins->memory_rready) {
        port->beat_offered = false;
        sending->address += BEAT_BYTES;
        if (--sending->beats > 0 && port->reads.count < MEMORY_BURSTS && stalls(port)) {
            sending->due = cycle + random_below(port, JITTER_CYCLES);
            insert(&port->reads, *sending);
            sending->beats = 0;
        }
    }

    *pins->memory_arready = port->reads.count < MEMORY_BURSTS && !stalls(port);
    if (*pins->memory_arvalid && *pins->memory_arready) {
        const struct burst burst = {
            .address = in_ram(*pins->memory_araddr), .beats = *pins->memory_arlen + 1, .id = *pins->memory_arid};
        schedule(port, &port->reads, burst, cycle);
        port->lines_read++;
    }
}

static void serve_writes(struct memory_port *port, const struct pins *pins, uint64_t cycle) {
    if (!port->response_offered && has_due(&port->writes, cycle) && !stalls(port)) {
        *pins->memory_bid = port->writes.items[--port->writes.count].id;
        *pins->memory_bresp = port->writes.items[port->writes.count].response;
        port->response_offered = true;
    }
    *pins->memory_bvalid = port->response_offered;
    if (*pins->memory_bready) port->response_offered = false;

    struct burst *receiving = &port->receiving;
    *pins->memory_awready = receiving->beats == 0 && port->writes.count < MEMORY_BURSTS && !stalls(port);
    if (*pins->memory_awvalid && *pins->memory_awready)
        *receiving = (struct burst){
            .address = in_ram(*pins->memory_awaddr), .beats = *pins->memory_awlen + 1, .id = *pins->memory_awid};

    *pins->memory_wready = receiving->beats > 0 && !stalls(port);
    if (*pins->memory_wvalid && *pins->memory_wready) {
        ram_write(port->ram, receiving->address, pins->memory_wdata, BEAT_BYTES);
        if (--receiving->beats > 0) {
            receiving->address += BEAT_BYTES;
        } else {
            schedule(port, &port->writes, *receiving, cycle);
            port->lines_written++;
        }
    }
}

void memory_port_serve(struct memory_port *port, const struct pins *pins, uint64_t cycle) {
    serve_reads(port, pins, cycle);
    serve_writes(port, pins, cycle);
    port->busy = port->reads.count || port->writes.count || port->sending.beats || port->receiving.beats ||
                 *pins->memory_rvalid || *pins->memory_bvalid;
}
