#include "pattern.h"

#include "options.h"
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { HOT_SPOT_ONE_IN = 5 };  // The share of packets that go to port 0; the others are uniform.

// Matches the start of `*text`, whatever its case and the separators between its words.
static bool take_word(const char **text, const char *word) {
    const char *next = *text;
    for (; *word; word++) {
        if (isalpha((unsigned char)*word)) next += strspn(next, " _-");
        if (tolower((unsigned char)*next++) != *word) return false;
    }
    *text = next + strspn(next, " _");
    return true;
}

struct pattern pattern_parse(const char *name, unsigned ports) {
    static const char *const names[] = {"uniform",   "hotspot",     "cube",  "shuffle",  "unshuffle",
                                        "butterfly", "bitreversal", "shift", "transpose"};
    unsigned bits = first_port(ports);
    const char *rest = name;
    if (take_word(&rest, "pm2+") || take_word(&rest, "pm2-")) {
        unsigned distance = 1u << parse_count("the i of pm2+i and pm2-i", rest, 0, 0, bits - 1);
        return (struct pattern){PATTERN_SHIFT, bits, strchr(name, '+') ? distance : ports - distance};
    }
    for (enum pattern_kind kind = PATTERN_UNIFORM; kind <= PATTERN_TRANSPOSE; kind++) {
        rest = name;
        if (!take_word(&rest, names[kind])) continue;
        const char *number = *rest ? rest : NULL;
        if (kind == PATTERN_CUBE)
            return (struct pattern){kind, bits, parse_count("the i of cube_i", number, 0, 0, bits - 1)};
        if (kind == PATTERN_SHIFT)
            return (struct pattern){kind, bits, parse_count("the k of shift_k", number, 1, 0, ports - 1)};
        if (kind == PATTERN_TRANSPOSE && bits % 2)
            refuse("transpose needs a square number of ports (4, 16 or 64), not %u", ports);
        if (!number) return (struct pattern){kind, bits, 0};
    }
    refuse("unknown pattern '%s', choose from: uniform, hot_spot, cube_i, shuffle, unshuffle, butterfly, "
           "bit_reversal, shift_k, pm2+i, pm2-i, transpose",
           name);
}

static unsigned rotate_left(unsigned port, unsigned bits, unsigned places) {
    return (port << places | port >> (bits - places)) & ((1u << bits) - 1);
}

unsigned pattern_target(struct pattern pattern, unsigned source, uint64_t random) {
    unsigned bits = pattern.bits, ports = 1u << bits, top = bits - 1;
    switch (pattern.kind) {
    case PATTERN_UNIFORM: return random % ports;
    case PATTERN_HOT_SPOT: return (random >> 32) % HOT_SPOT_ONE_IN == 0 ? 0 : random % ports;
    case PATTERN_CUBE: return source ^ 1u << pattern.amount;
    case PATTERN_SHUFFLE: return rotate_left(source, bits, 1);
    case PATTERN_UNSHUFFLE: return rotate_left(source, bits, top);
    case PATTERN_BUTTERFLY: return (source ^ source >> top) & 1 ? source ^ (1u | 1u << top) : source;
    case PATTERN_BIT_REVERSAL: return __builtin_bitreverse32(source) >> (32 - bits);
    case PATTERN_SHIFT: return (source + pattern.amount) % ports;
    default: return rotate_left(source, bits, bits / 2);
    }
}
