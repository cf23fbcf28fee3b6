// A flat Yosys netlist after `sta`, with each cell charged to an instance of the RTL.
//
// Flattening keeps only the names of registers and RAMs. So those belong to the instance that their
// name says, and every other cell belongs with the nearest of them that it feeds.
#ifndef FPGA_SYNTHESIS_NETLIST_H
#define FPGA_SYNTHESIS_NETLIST_H

#include <jansson.h>
#include <stdbool.h>
#include <stddef.h>

struct area {
    double luts, flip_flops, dsps, block_rams;
};

struct cell {
    const char *name, *type;
    const char *source;  // "file:line..." or NULL.
    struct area area;
    bool holds_state;
    const char *signal;  // The RTL's name for what it drives or stores, or NULL.
    const char *owner;   // The register or RAM that it is charged to; NULL if it feeds only ports.
    long settles_ps;     // When its last input arrives.
    json_t *json;
};

struct netlist {
    json_t *json;
    struct cell *cells;
    size_t count;
};

// Returns false, after saying why on standard error, if the file has no such module.
bool netlist_read(struct netlist *netlist, const char *path, const char *module);
void netlist_free(struct netlist *netlist);

#endif
