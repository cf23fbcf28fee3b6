// A banked, pipelined memory on the model's AXI4 master.
//
// A burst starts when its bank is free, and answers `latency` cycles later. Lines are interleaved
// over the banks, so bursts finish out of order when some collide. With `jitter`, every channel
// also stalls at random, each burst takes a random time longer, and the beats of reads interleave.
#ifndef TB_SIM_MEMORY_PORT_H
#define TB_SIM_MEMORY_PORT_H

#include "model.h"
#include "ram.h"
#include "settings.h"

enum { MEMORY_BANKS = 16, MEMORY_BANK_CYCLES = 8, MEMORY_BURSTS = 128 };

struct burst {
    uint64_t due;
    uint32_t address;  // Of the next beat.
    uint16_t beats;    // Still to come.
    uint8_t id, response;
};

// Bursts waiting to answer, the one due soonest last.
struct burst_queue {
    struct burst items[MEMORY_BURSTS];
    unsigned count;
};

struct memory_port {
    struct ram *ram;
    unsigned latency;
    bool jitter;
    unsigned short random[3];
    unsigned error_period;  // Unless 0, each burst whose number it divides is answered with SLVERR.
    uint32_t first_refused;

    bool busy;
    uint64_t bank_free[MEMORY_BANKS];
    struct burst_queue reads, writes;
    struct burst sending, receiving;  // On the R and W channels, while they have beats.
    bool beat_offered, response_offered;
    uint64_t lines_read, lines_written;
};

void memory_port_init(struct memory_port *port, struct ram *ram, const struct settings *settings, uint32_t seed);
void memory_port_serve(struct memory_port *port, const struct pins *pins, uint64_t cycle);

static inline bool memory_port_has_work(const struct memory_port *port, const struct pins *pins) {
    return port->busy | *pins->memory_arvalid | *pins->memory_awvalid;
}

#endif
