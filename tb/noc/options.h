// The KEY=VALUE words of `make noc`, and how a bench ends when something is wrong.
#ifndef TB_NOC_OPTIONS_H
#define TB_NOC_OPTIONS_H

#include "model.h"
#include <jansson.h>

// Each is the text after its KEY=, or NULL if that was absent or empty.
struct options {
    const char *pattern, *load, *length, *seed, *cycles, *stats, *route, *control, *show, *packets, *vcd, *plot;
};

// Packets sent together: the set of targets of each port, empty if it sends nothing.
struct routes {
    uint64_t targets[MAX_PORTS];
};

// Say why on standard error and exit: with 125 for input that cannot be run, with 126 for a failed check.
_Noreturn void refuse(const char *format, ...) __attribute__((format(printf, 1, 2)));
_Noreturn void fail(const char *format, ...) __attribute__((format(printf, 1, 2)));

// These refuse what makes no sense.
struct options options_parse(int argc, char **argv);
void options_allow(const struct options *options, const char *keys, const char *purpose);
uint64_t parse_count(const char *key, const char *text, uint64_t absent, uint64_t least, uint64_t most);
double parse_load(const char *text);
struct routes parse_routes(const char *text, unsigned ports);

// Adds the network's name and size to `stats`, writes it unless `path` is NULL, and frees it.
void write_stats(const char *path, const char *name, unsigned ports, json_t *stats);

static inline uint64_t port_bit(unsigned port) { return UINT64_C(1) << port; }
static inline uint64_t all_ports(unsigned ports) { return ports < 64 ? (UINT64_C(1) << ports) - 1 : UINT64_MAX; }
static inline unsigned first_port(uint64_t set) { return __builtin_ctzll(set); }
static inline unsigned port_count(uint64_t set) { return __builtin_popcountll(set); }

#endif
