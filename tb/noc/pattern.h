// Traffic patterns: where each port sends its packets.
#ifndef TB_NOC_PATTERN_H
#define TB_NOC_PATTERN_H

#include <stdint.h>

// Those from PATTERN_CUBE on are functions of the source alone.
enum pattern_kind {
    PATTERN_UNIFORM,
    PATTERN_HOT_SPOT,
    PATTERN_CUBE,
    PATTERN_SHUFFLE,
    PATTERN_UNSHUFFLE,
    PATTERN_BUTTERFLY,
    PATTERN_BIT_REVERSAL,
    PATTERN_SHIFT,
    PATTERN_TRANSPOSE,
};

struct pattern {
    enum pattern_kind kind;
    unsigned bits;    // Of a port number.
    unsigned amount;  // The bit of a cube function, or the distance of a shift.
};

// Refuses a name that is unknown, or that has no meaning for this many ports.
struct pattern pattern_parse(const char *name, unsigned ports);

// `random` is 64 fresh random bits, which the functions ignore.
unsigned pattern_target(struct pattern pattern, unsigned source, uint64_t random);

// The finaliser of SplitMix64: consecutive numbers give independent-looking results.
static inline uint64_t scramble(uint64_t x) {
    x = (x ^ x >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    x = (x ^ x >> 27) * UINT64_C(0x94d049bb133111eb);
    return x ^ x >> 31;
}

static inline uint64_t next_random(uint64_t *state) { return scramble(*state += UINT64_C(0x9e3779b97f4a7c15)); }

#endif
