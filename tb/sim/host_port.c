#include "host_port.h"

#include <sys/param.h>
#include <utlist.h>

enum { WORD_BYTES = 8, WORD_SIZE_CODE = 3, BURST_INCREMENTING = 1, BURST_BYTES = 256 };

void host_port_connect(const struct pins *pins) {
    *pins->host_arsize = *pins->host_awsize = WORD_SIZE_CODE;
    *pins->host_arburst = *pins->host_awburst = BURST_INCREMENTING;
    *pins->host_rready = *pins->host_bready = true;
}

static void enqueue(struct host_port *port, struct transfer *transfer) {
    if (transfer->count == 0) return;
    transfer->pending = port->busy = true;
    LL_APPEND(port->queue, transfer);
}

void host_port_read(struct host_port *port, struct transfer *transfer, uint64_t address, void *bytes, size_t count) {
    *transfer = (struct transfer){.address = address, .count = count, .into = bytes};
    enqueue(port, transfer);
}

void host_port_write(struct host_port *port, struct transfer *transfer, uint64_t address, const void *bytes,
                     size_t count) {
    *transfer = (struct transfer){.address = address, .count = count, .from = bytes};
    enqueue(port, transfer);
}

static void open_burst(struct host_port *port, const struct pins *pins, const struct transfer *transfer) {
    port->word = port->next_word != 0 ? port->next_word : transfer->address / WORD_BYTES * WORD_BYTES;
    const uint64_t end = roundup(transfer->address + transfer->count, WORD_BYTES);
    port->next_word = MIN(end, roundup(port->word + 1, BURST_BYTES));
    port->beats = (unsigned)((port->next_word - port->word) / WORD_BYTES);
    port->open = true;
    port->address_taken = false;
    *pins->host_araddr = *pins->host_awaddr = (uint32_t)port->word;
    *pins->host_arlen = *pins->host_awlen = (uint8_t)(port->beats - 1);
}

static void count_beat(struct host_port *port) {
    port->word += WORD_BYTES;
    port->beats--;
}

// Each of these two returns whether the burst is over.
static bool serve_read(struct host_port *port, const struct pins *pins, const struct transfer *transfer) {
    *pins->host_arvalid = !port->address_taken;
    if (*pins->host_arready) port->address_taken = true;
    if (!*pins->host_rvalid) return false;
    for (unsigned lane = 0; lane < WORD_BYTES; lane++) {
        const uint64_t index = port->word + lane - transfer->address;
        if (index < transfer->count) ((uint8_t *)transfer->into)[index] = (uint8_t)(*pins->host_rdata >> 8 * lane);
    }
    count_beat(port);
    return port->beats == 0;
}

static bool serve_write(struct host_port *port, const struct pins *pins, const struct transfer *transfer) {
    *pins->host_awvalid = !port->address_taken;
    if (*pins->host_awready) port->address_taken = true;
    *pins->host_wvalid = port->beats > 0;
    if (port->beats == 0) return *pins->host_bvalid;

    *pins->host_wdata = *pins->host_wstrb = 0;
    *pins->host_wlast = port->beats == 1;
    for (unsigned lane = 0; lane < WORD_BYTES; lane++) {
        const uint64_t index = port->word + lane - transfer->address;
        if (index >= transfer->count) continue;
        *pins->host_wdata |= (uint64_t)((const uint8_t *)transfer->from)[index] << 8 * lane;
        *pins->host_wstrb |= 1U << lane;
    }
    if (*pins->host_wready) count_beat(port);
    return false;
}

void host_port_serve(struct host_port *port, const struct pins *pins) {
    struct transfer *transfer = port->queue;
    if (!port->open) open_burst(port, pins, transfer);
    if (!(transfer->from != NULL ? serve_write(port, pins, transfer) : serve_read(port, pins, transfer))) return;

    port->open = false;
    if (port->next_word < transfer->address + transfer->count) return;
    port->next_word = 0;
    transfer->pending = false;
    port->queue = transfer->next;
    port->busy = port->queue != NULL;
}
