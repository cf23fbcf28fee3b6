// An AXI4 master on the model's coherent host port. It carries out a queue of transfers, in order.
#ifndef TB_SIM_HOST_PORT_H
#define TB_SIM_HOST_PORT_H

#include "model.h"

// The caller keeps a transfer and its bytes alive while it is `pending`.
struct transfer {
    uint64_t address;  // In RAM, at any alignment.
    size_t count;
    void *into;        // For a read.
    const void *from;  // For a write.
    bool pending;
    struct transfer *next;
};

struct host_port {
    struct transfer *queue;
    bool busy;

    // The burst in progress, for the first transfer of the queue.
    bool open, address_taken;
    uint64_t word;       // The address of its next beat.
    unsigned beats;      // Still to move.
    uint64_t next_word;  // Where the transfer's next burst begins; 0 before its first.
};

void host_port_connect(const struct pins *pins);
void host_port_read(struct host_port *port, struct transfer *transfer, uint64_t address, void *bytes, size_t count);
void host_port_write(struct host_port *port, struct transfer *transfer, uint64_t address, const void *bytes,
                     size_t count);
// Call in every cycle in which the port is `busy`.
void host_port_serve(struct host_port *port, const struct pins *pins);

#endif
