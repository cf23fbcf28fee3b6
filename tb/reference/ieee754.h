// IEEE 754 arithmetic on binary32 and binary64, with RISC-V's choices: every NaN result is the
// canonical one, and tininess is judged after rounding. MPFR does the arithmetic.
//
// A value is its bit pattern, zero-extended; `width` is 32 or 64.
#ifndef TB_REFERENCE_IEEE754_H
#define TB_REFERENCE_IEEE754_H

#include "bits.h"

enum rounding { ROUND_NEAREST_EVEN, ROUND_TO_ZERO, ROUND_DOWN, ROUND_UP, ROUND_NEAREST_AWAY, ROUND_TO_ODD };
enum { FLAG_INEXACT = 1, FLAG_UNDERFLOW = 2, FLAG_OVERFLOW = 4, FLAG_DIVIDE_BY_ZERO = 8, FLAG_INVALID = 16 };

struct ieee_state {
    enum rounding rounding;
    unsigned flags;  // Only ever gains bits.
};

static inline uint64_t sign_bit(unsigned width) { return ones(width) ^ ones(width - 1); }

uint64_t ieee_canonical_nan(unsigned width);
double ieee_to_host(unsigned width, uint64_t a);
unsigned ieee_classify(unsigned width, uint64_t a);

uint64_t ieee_add(struct ieee_state *state, unsigned width, uint64_t a, uint64_t b);
uint64_t ieee_multiply(struct ieee_state *state, unsigned width, uint64_t a, uint64_t b);
uint64_t ieee_multiply_add(struct ieee_state *state, unsigned width, uint64_t a, uint64_t b, uint64_t c);
uint64_t ieee_divide(struct ieee_state *state, unsigned width, uint64_t a, uint64_t b);
uint64_t ieee_square_root(struct ieee_state *state, unsigned width, uint64_t a);
uint64_t ieee_minimum(struct ieee_state *state, unsigned width, uint64_t a, uint64_t b);
uint64_t ieee_maximum(struct ieee_state *state, unsigned width, uint64_t a, uint64_t b);

bool ieee_equal(struct ieee_state *state, unsigned width, uint64_t a, uint64_t b);
bool ieee_less(struct ieee_state *state, unsigned width, uint64_t a, uint64_t b);
bool ieee_less_or_equal(struct ieee_state *state, unsigned width, uint64_t a, uint64_t b);

uint64_t ieee_convert(struct ieee_state *state, unsigned to_width, unsigned from_width, uint64_t a);
// `integer` is already extended to 64 bits.
uint64_t ieee_from_integer(struct ieee_state *state, unsigned width, uint64_t integer, bool is_signed);
uint64_t ieee_to_integer(struct ieee_state *state, unsigned integer_width, bool is_signed, unsigned width, uint64_t a);

// The V extension's 7-bit estimates.
uint64_t ieee_estimate_reciprocal(struct ieee_state *state, unsigned width, uint64_t a);
uint64_t ieee_estimate_reciprocal_root(struct ieee_state *state, unsigned width, uint64_t a);

#endif
