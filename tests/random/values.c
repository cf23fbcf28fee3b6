// Operand values and addresses, biased towards edges.
#include "generator.h"

#include <inttypes.h>
#include <stdio.h>

static uint64_t integer(struct generator *g, unsigned width) {
    uint64_t power = UINT64_C(1) << below(g, width);
    uint64_t nudge = (uint64_t)below(g, 3) - 1;
    switch (below(g, 8)) {
    case 0: return nudge;
    case 1: return ones(width - 1) + nudge;
    case 2: return power + nudge;
    case 3: return nudge - power;
    case 4: return sext(random_bits(g), 32);
    case 5: return random_bits(g) % power;
    default: return random_bits(g);
    }
}

static uint64_t floating(struct generator *g, unsigned width) {
    unsigned fraction_bits = width == 32 ? 23 : 52;
    unsigned bias = width == 32 ? 127 : 1023;
    const unsigned edges[] = {
        0,         0,         1,         2,          bias / 2,     bias - 126, bias - 1,     bias,
        bias + 15, bias + 31, bias + 63, bias + 127, 2 * bias - 1, 2 * bias,   2 * bias + 1, bias + fraction_bits};
    uint64_t exponent = bias - 6 + below(g, 16);
    if (one_in(g, 4)) exponent = edges[below(g, 16)];
    if (one_in(g, 16)) exponent = below(g, 2 * bias);
    uint64_t fraction = one_in(g, 5) ? 0 : integer(g, fraction_bits + 1);
    return (uint64_t)one_in(g, 3) << (width - 1) | exponent << fraction_bits | zext(fraction, fraction_bits);
}

uint64_t random_value(struct generator *g, enum pool pool) {
    if (pool == POOL_INTEGERS) return integer(g, 64);
    if (pool == POOL_DOUBLES) return floating(g, 64);
    if (pool == POOL_BITS) return random_bits(g);
    unsigned width = pool == POOL_FLOATS ? 32 : 8U << below(g, pool == POOL_INDICES ? 4 : 3);
    uint64_t word = 0;
    for (unsigned low = 0; low < 64; low += width) {
        uint64_t part = pool == POOL_FLOATS    ? floating(g, width)
                        : pool == POOL_INDICES ? below(g, 2U << below(g, 7))
                                               : integer(g, width);
        word |= zext(part, width) << low;
    }
    return word;
}

void emit_values(struct generator *g, enum pool pool, unsigned bytes) {
    for (unsigned word = 0; word < bytes / 8; word++) {
        printf("%s%#" PRIx64, word % 8 ? ", " : "\n    .quad ", random_value(g, pool));
    }
    putchar('\n');
}

unsigned point_into_pool(struct generator *g, enum pool pool) {
    unsigned pointer = pin_register(g);
    emit(g, "lla x%u, pool + %u", pointer, pool * POOL_SECTION_BYTES + 8 * below(g, POOL_SECTION_BYTES / 16));
    emit(g, "sh3add x%u, x31, x%u", pointer, pointer);
    return pointer;
}

// Most addresses share a few cache sets, and many lie at the end of a page or a line.
unsigned point_into_arena(struct generator *g, unsigned first, unsigned pages, unsigned alignment) {
    static const unsigned edges[] = {64, 128, 4096, 4096};
    unsigned pointer = pin_register(g);
    unsigned offset = one_in(g, 4) ? below(g, 4096) : edges[below(g, 4)] - below(g, 40);
    offset = (offset + 4096 * (first + below(g, pages))) & -alignment;
    emit(g, "li x%u, %#x", pointer, offset);
    emit(g, "add x%u, x%u, gp", pointer, pointer);
    return pointer;
}
