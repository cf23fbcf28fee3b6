// Random operands, biased to where arithmetic goes wrong. `bits` is the width of a value.
#ifndef TESTS_ARITHMETIC_OPERANDS_H
#define TESTS_ARITHMETIC_OPERANDS_H

#include <stdint.h>

struct dice {
    uint64_t state;
};

uint64_t roll(struct dice *dice);
unsigned roll_below(struct dice *dice, unsigned limit);

// Runs of ones and zeros, powers of two and their neighbours, the limits of narrower types.
uint64_t edgy_integer(struct dice *dice, unsigned bits);

// A partner for `a`: often equal, opposite, adjacent, or close to dividing it.
uint64_t edgy_partner(struct dice *dice, unsigned bits, uint64_t a);

// Three floats, often related so that a + b, a * b, a * b + c, a / b, the root of a, or a converted
// to an integer, cancels, ties or lands on the edge of the format. c may be wider than a and b.
void edgy_floats(struct dice *dice, unsigned bits, unsigned c_bits, uint64_t values[3]);

#endif
