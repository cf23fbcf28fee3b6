#include "netlist.h"

#include <fnmatch.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct net {
    struct cell *driver;
    const char *name;
    long arrival_ps;
};

// Xilinx 7-series cells, then ECP5's. A block RAM is the family's largest: 36 Kibit, or 18.
static const struct {
    const char *pattern;
    struct area area;
    bool holds_state;
} kinds[] = {
    {"LUT[1-6]", {.luts = 1}, false},        {"INV", {.luts = 1}, false},
    {"FD[CPRS]E*", {.flip_flops = 1}, true}, {"SRL*", {.luts = 1}, true},
    {"RAMB36E1", {.block_rams = 1}, true},   {"RAMB18E1", {.block_rams = 0.5}, true},
    {"RAM[36][24]X1S", {.luts = 1}, true},   {"RAM[36][24]X1D", {.luts = 2}, true},
    {"RAM128X1S", {.luts = 2}, true},        {"RAM*", {.luts = 4}, true},
    {"DSP48E1", {.dsps = 1}, false},         {"CCU2C", {.luts = 2}, false},
    {"TRELLIS_FF", {.flip_flops = 1}, true}, {"TRELLIS_DPR16X4", {.luts = 6}, true},
    {"*DP*16KD", {.block_rams = 1}, true},   {"MULT18X18D", {.dsps = 1}, false},
};

static void *allocate(size_t count, size_t size) {
    void *memory = calloc(count + 1, size);
    if (memory != NULL) return memory;
    fputs("flynn: no memory for the netlist\n", stderr);
    exit(EXIT_FAILURE);
}

static const char *attribute(const json_t *object, const char *name) {
    return json_string_value(json_object_get(json_object_get(object, "attributes"), name));
}

// Of a net's many names, a register's own is best, and then the one deepest in the hierarchy.
static int merit(const char *name) {
    if (name == NULL || strchr(name, '$') != NULL) return 0;
    int score = fnmatch("*_q", name, 0) == 0 || fnmatch("*_q[[]*]", name, 0) == 0 ? 1000 : 1;
    for (; *name != '\0'; name++) score += *name == '.';
    return score;
}

// Constant bits are strings, which read as net 0. That number is no real net's.
static size_t net_at(const json_t *bits, size_t index) {
    return (size_t)json_integer_value(json_array_get(bits, index));
}

static struct net *read_nets(json_t *wires) {
    const char *name;
    json_t *wire;
    size_t highest = 0;
    json_object_foreach(wires, name, wire) {
        const json_t *bits = json_object_get(wire, "bits");
        for (size_t i = 0; i < json_array_size(bits); i++)
            if (net_at(bits, i) > highest) highest = net_at(bits, i);
    }
    struct net *nets = allocate(highest, sizeof *nets);
    json_object_foreach(wires, name, wire) {
        const json_t *bits = json_object_get(wire, "bits");
        char *arrivals = (char *)attribute(wire, "sta_arrival");
        for (size_t i = 0; i < json_array_size(bits); i++) {
            struct net *net = &nets[net_at(bits, i)];
            long arrival = arrivals == NULL ? 0 : strtol(arrivals, &arrivals, 10);
            if (arrival > net->arrival_ps) net->arrival_ps = arrival;
            if (merit(name) > merit(net->name)) net->name = name;
        }
    }
    return nets;
}

enum { MOST_PINS = 1024 };

// Lists the nets on a cell's pins of one direction, and returns how many there are.
static size_t list_pins(const struct cell *cell, const char *direction, size_t pins[MOST_PINS]) {
    const char *port;
    json_t *bits;
    size_t count = 0;
    json_object_foreach(json_object_get(cell->json, "connections"), port, bits) {
        const char *its = json_string_value(json_object_get(json_object_get(cell->json, "port_directions"), port));
        if (its == NULL || strcmp(its, direction) != 0) continue;
        for (size_t i = 0; i < json_array_size(bits) && count < MOST_PINS; i++)
            if (net_at(bits, i) != 0) pins[count++] = net_at(bits, i);
    }
    return count;
}

static void read_cell(struct cell *cell, struct net *nets) {
    size_t pins[MOST_PINS];
    cell->type = json_string_value(json_object_get(cell->json, "type"));
    cell->source = attribute(cell->json, "src");
    for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++) {
        if (fnmatch(kinds[i].pattern, cell->type, 0) != 0) continue;
        cell->area = kinds[i].area;
        cell->holds_state = kinds[i].holds_state;
        break;
    }
    for (size_t i = list_pins(cell, "input", pins); i-- > 0;)
        if (nets[pins[i]].arrival_ps > cell->settles_ps) cell->settles_ps = nets[pins[i]].arrival_ps;
    for (size_t i = list_pins(cell, "output", pins); i-- > 0;) {
        nets[pins[i]].driver = cell;
        if (merit(nets[pins[i]].name) > merit(cell->signal)) cell->signal = nets[pins[i]].name;
    }
    if (cell->holds_state && merit(cell->name) > 0) cell->signal = cell->name;
}

// Breadth first, backwards from every register at once.
static void spread_owners(const struct netlist *netlist, const struct net *nets) {
    size_t *queue = allocate(netlist->count, sizeof *queue), queued = 0, pins[MOST_PINS];
    for (size_t i = 0; i < netlist->count; i++) {
        struct cell *cell = &netlist->cells[i];
        if (!cell->holds_state || cell->signal == NULL) continue;
        cell->owner = cell->signal;
        queue[queued++] = i;
    }
    for (size_t next = 0; next < queued; next++) {
        const struct cell *cell = &netlist->cells[queue[next]];
        for (size_t i = list_pins(cell, "input", pins); i-- > 0;) {
            struct cell *driver = nets[pins[i]].driver;
            if (driver == NULL || driver->owner != NULL) continue;
            driver->owner = cell->owner;
            queue[queued++] = (size_t)(driver - netlist->cells);
        }
    }
    free(queue);
}

bool netlist_read(struct netlist *netlist, const char *path, const char *module) {
    json_error_t error = {0};
    *netlist = (struct netlist){.json = json_load_file(path, 0, &error)};
    const json_t *top = json_object_get(json_object_get(netlist->json, "modules"), module);
    if (top == NULL) {
        fprintf(stderr, "flynn: no module %s in %s. %s\n", module, path, error.text);
        return false;
    }
    struct net *nets = read_nets(json_object_get(top, "netnames"));
    json_t *cells = json_object_get(top, "cells"), *json;
    const char *name;
    netlist->cells = allocate(json_object_size(cells), sizeof *netlist->cells);
    json_object_foreach(cells, name, json) {
        struct cell *cell = &netlist->cells[netlist->count++];
        *cell = (struct cell){.name = name, .json = json};
        read_cell(cell, nets);
    }
    spread_owners(netlist, nets);
    free(nets);
    return true;
}

void netlist_free(struct netlist *netlist) {
    json_decref(netlist->json);
    free(netlist->cells);
}
