// The compiled RTL of one network, as C sees it. A bench is linked with one model.
#ifndef TB_NOC_MODEL_H
#define TB_NOC_MODEL_H

#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

enum { MAX_PORTS = 64, BUFFER_FLITS = 8, NO_LINK = 0xffff };

// The pins of network_bench.sv. Bit p of a set is port p.
struct network {
    const char *name;
    unsigned ports, switches, radix;
    uint64_t *in_valid, *in_last, *in_targets, *in_payload, *out_ready;
    const uint64_t *in_ready, *out_valid, *out_last, *out_payload;
    const uint8_t *busy;
    uint8_t *flip_control;
    const uint8_t *flip_arrivals;
    const uint16_t *feeders;
    const uint64_t *link_contenders;
    const uint8_t *link_input, *link_packet;
};

// Returns the network, reset. Unless `vcd` is NULL, every cycle is written to that file.
struct network *network_create(const char *vcd);
void network_tick(struct network *network);
void network_destroy(struct network *network);

// The pins of single_stage_bench.sv.
struct single_stage {
    const char *name;
    unsigned ports, functions;
    const uint8_t *held;  // For each port, the port at which its word started.
};

struct single_stage *single_stage_create(void);
void single_stage_load(struct single_stage *network);
void single_stage_step(struct single_stage *network, unsigned choice);
void single_stage_destroy(struct single_stage *network);

#ifdef __cplusplus
}
#endif
#endif
