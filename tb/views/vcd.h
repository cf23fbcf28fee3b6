// Reads a VCD as Verilator writes it, a command to a line: its signals, then its changes.
#ifndef TB_VIEWS_VCD_H
#define TB_VIEWS_VCD_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

struct signal {
    char *name;   // With its scopes and dots between.
    char *range;  // Such as "[31:0]", or empty.
    char *code;
    unsigned bits;
    struct signal *prev, *next;
};

struct change {
    uint64_t time, value;  // The value's low 64 bits.
    const char *code;
    char *line;
    size_t room;
};

// In the order of their names, with index 9 before index 10.
struct signal *vcd_read_signals(FILE *vcd);
// Start from a `change` of zeros. Returns false at the end.
bool vcd_read_change(FILE *vcd, struct change *change);

#endif
