// MPFR computes each result to 64 bits, truncated, with an unbounded exponent, and says whether that
// was exact. `round_to_format` then applies the standard's rounding, overflow and underflow.
#include "ieee754.h"

#include <math.h>
#include <string.h>

#include <mpfr.h>

enum { WORKING_BITS = 64 };

static unsigned fraction_bits(unsigned width) { return width == 32 ? 23 : 52; }
static int bias(unsigned width) { return width == 32 ? 127 : 1023; }
static uint64_t infinity(unsigned width) { return ones(width - 1) & ~ones(fraction_bits(width)); }
static uint64_t magnitude(unsigned width, uint64_t a) { return zext(a, width - 1); }
static bool is_negative(unsigned width, uint64_t a) { return (a & sign_bit(width)) != 0; }
static bool is_nan(unsigned width, uint64_t a) { return magnitude(width, a) > infinity(width); }
static bool is_signaling(unsigned width, uint64_t a) { return is_nan(width, a) && !bit(a, fraction_bits(width) - 1); }

uint64_t ieee_canonical_nan(unsigned width) { return infinity(width) | UINT64_C(1) << (fraction_bits(width) - 1); }

double ieee_to_host(unsigned width, uint64_t a) {
    if (width == 64) {
        double value = 0;
        memcpy(&value, &a, sizeof value);
        return value;
    }
    uint32_t pattern = (uint32_t)a;
    float value = 0;
    memcpy(&value, &pattern, sizeof value);
    return value;
}

static uint64_t invalid(struct ieee_state *state, unsigned width) {
    state->flags |= FLAG_INVALID;
    return ieee_canonical_nan(width);
}

// Whether `a` is a NaN; a signaling one is invalid.
static bool check_nan(struct ieee_state *state, unsigned width, uint64_t a) {
    if (is_signaling(width, a)) state->flags |= FLAG_INVALID;
    return is_nan(width, a);
}

static bool check_nans(struct ieee_state *state, unsigned width, uint64_t a, uint64_t b) {
    bool first = check_nan(state, width, a);
    return check_nan(state, width, b) || first;
}

// Rounds away the low `drop` bits of a magnitude.
static uint64_t round_off(enum rounding rounding, bool negative, uint64_t value, long drop, bool *inexact) {
    uint128 unit = (uint128)1 << (drop < 66 ? drop : 66);
    uint64_t kept = drop < 64 ? value >> drop : 0;
    uint128 lost = value & (unit - 1);
    *inexact = lost != 0;
    if (lost == 0) return kept;
    switch (rounding) {
    case ROUND_NEAREST_EVEN: return kept + (2 * lost > unit || (2 * lost == unit && bit(kept, 0)));
    case ROUND_NEAREST_AWAY: return kept + (2 * lost >= unit);
    case ROUND_DOWN: return kept + negative;
    case ROUND_UP: return kept + !negative;
    case ROUND_TO_ODD: return kept | 1;
    default: return kept;
    }
}

static uint64_t overflow(struct ieee_state *state, unsigned width, bool negative) {
    state->flags |= FLAG_OVERFLOW | FLAG_INEXACT;
    bool to_infinity = state->rounding == ROUND_NEAREST_EVEN || state->rounding == ROUND_NEAREST_AWAY ||
                       state->rounding == (negative ? ROUND_DOWN : ROUND_UP);
    return (negative ? sign_bit(width) : 0) | (infinity(width) - !to_infinity);
}

// The 64 significant bits of a finite value that is not zero, which it overwrites.
static uint64_t take_significand(mpfr_t value) {
    mpfr_abs(value, value, MPFR_RNDZ);
    mpfr_set_exp(value, WORKING_BITS);
    return mpfr_get_uj(value, MPFR_RNDZ);
}

// A NaN here came from an invalid operation. `truncated` is MPFR's ternary value.
static uint64_t round_to_format(struct ieee_state *state, unsigned width, mpfr_t value, int truncated) {
    if (mpfr_nan_p(value)) return invalid(state, width);
    bool negative = mpfr_signbit(value);
    uint64_t sign = negative ? sign_bit(width) : 0;
    if (mpfr_inf_p(value)) return sign | infinity(width);
    if (mpfr_zero_p(value)) return sign;

    unsigned fraction = fraction_bits(width);
    long exponent = mpfr_get_exp(value) - 1 + bias(width);
    uint64_t significand = take_significand(value) | (truncated != 0);
    long drop = WORKING_BITS - 1 - (long)fraction;
    bool inexact = false;
    uint64_t rounded = round_off(state->rounding, negative, significand, drop, &inexact);
    long rounded_exponent = exponent + bit(rounded, fraction + 1);
    if (rounded_exponent > 2L * bias(width)) return overflow(state, width, negative);

    if (exponent < 1) {
        rounded = round_off(state->rounding, negative, significand, drop + 1 - exponent, &inexact);
        exponent = 1;
    }
    if (inexact) state->flags |= FLAG_INEXACT | (rounded_exponent < 1 ? FLAG_UNDERFLOW : 0);
    // The leading one, and any carry out of it, add to the exponent field.
    return sign | (((uint64_t)(exponent - 1) << fraction) + rounded);
}

#define OPERAND(name, width, pattern)   \
    MPFR_DECL_INIT(name, WORKING_BITS); \
    mpfr_set_d(name, ieee_to_host(width, pattern), MPFR_RNDZ)

typedef int binary_operation(mpfr_ptr, mpfr_srcptr, mpfr_srcptr, mpfr_rnd_t);

// An exact zero sum takes its sign from the rounding direction.
static bool zero_rounds_down(const struct ieee_state *state, mpfr_t result) {
    return mpfr_zero_p(result) && state->rounding == ROUND_DOWN;
}

static uint64_t binary(struct ieee_state *state, unsigned width, binary_operation *operation, uint64_t a, uint64_t b) {
    if (check_nans(state, width, a, b)) return ieee_canonical_nan(width);
    OPERAND(x, width, a);
    OPERAND(y, width, b);
    MPFR_DECL_INIT(result, WORKING_BITS);
    int truncated = operation(result, x, y, MPFR_RNDZ);
    if (zero_rounds_down(state, result)) operation(result, x, y, MPFR_RNDD);
    return round_to_format(state, width, result, truncated);
}

uint64_t ieee_add(struct ieee_state *state, unsigned width, uint64_t a, uint64_t b) {
    return binary(state, width, mpfr_add, a, b);
}

uint64_t ieee_multiply(struct ieee_state *state, unsigned width, uint64_t a, uint64_t b) {
    return binary(state, width, mpfr_mul, a, b);
}

uint64_t ieee_divide(struct ieee_state *state, unsigned width, uint64_t a, uint64_t b) {
    if (magnitude(width, b) == 0 && magnitude(width, a) != 0 && magnitude(width, a) < infinity(width)) {
        state->flags |= FLAG_DIVIDE_BY_ZERO;
    }
    return binary(state, width, mpfr_div, a, b);
}

uint64_t ieee_multiply_add(struct ieee_state *state, unsigned width, uint64_t a, uint64_t b, uint64_t c) {
    // Zero times infinity is invalid even if the addend is a quiet NaN.
    bool addend_is_nan = check_nan(state, width, c);
    if (check_nans(state, width, a, b)) return ieee_canonical_nan(width);
    if (isnan(ieee_to_host(width, a) * ieee_to_host(width, b))) return invalid(state, width);
    if (addend_is_nan) return ieee_canonical_nan(width);
    OPERAND(x, width, a);
    OPERAND(y, width, b);
    OPERAND(z, width, c);
    MPFR_DECL_INIT(result, WORKING_BITS);
    int truncated = mpfr_fma(result, x, y, z, MPFR_RNDZ);
    if (zero_rounds_down(state, result)) mpfr_fma(result, x, y, z, MPFR_RNDD);
    return round_to_format(state, width, result, truncated);
}

uint64_t ieee_square_root(struct ieee_state *state, unsigned width, uint64_t a) {
    if (check_nan(state, width, a)) return ieee_canonical_nan(width);
    OPERAND(x, width, a);
    int truncated = mpfr_sqrt(x, x, MPFR_RNDZ);
    return round_to_format(state, width, x, truncated);
}

uint64_t ieee_convert(struct ieee_state *state, unsigned to_width, unsigned from_width, uint64_t a) {
    if (check_nan(state, from_width, a)) return ieee_canonical_nan(to_width);
    OPERAND(x, from_width, a);
    return round_to_format(state, to_width, x, 0);
}

uint64_t ieee_from_integer(struct ieee_state *state, unsigned width, uint64_t integer, bool is_signed) {
    MPFR_DECL_INIT(x, WORKING_BITS);
    int truncated = is_signed ? mpfr_set_sj(x, (int64_t)integer, MPFR_RNDZ) : mpfr_set_uj(x, integer, MPFR_RNDZ);
    return round_to_format(state, width, x, truncated);
}

uint64_t ieee_to_integer(struct ieee_state *state, unsigned integer_width, bool is_signed, unsigned width, uint64_t a) {
    bool negative = is_negative(width, a) && !is_nan(width, a);
    uint64_t most_negative = is_signed ? sign_bit(integer_width) : 0;
    uint64_t limit = negative ? most_negative : ones(integer_width - is_signed);  // As a magnitude.
    if (magnitude(width, a) == 0) return 0;

    OPERAND(x, width, a);
    if (mpfr_number_p(x) && mpfr_get_exp(x) <= WORKING_BITS) {
        long drop = WORKING_BITS - mpfr_get_exp(x);
        bool inexact = false;
        uint64_t rounded = round_off(state->rounding, negative, take_significand(x), drop, &inexact);
        if (rounded <= limit) {
            state->flags |= inexact ? FLAG_INEXACT : 0;
            return negative ? -rounded : rounded;
        }
    }
    state->flags |= FLAG_INVALID;
    return negative ? -limit : limit;
}

// minimumNumber and maximumNumber: a number wins over a NaN, and -0 is less than +0.
static uint64_t extreme(struct ieee_state *state, unsigned width, uint64_t a, uint64_t b, bool least) {
    check_nans(state, width, a, b);
    if (is_nan(width, a)) return is_nan(width, b) ? ieee_canonical_nan(width) : b;
    if (is_nan(width, b)) return a;
    bool a_is_less =
        ieee_to_host(width, a) < ieee_to_host(width, b) || (is_negative(width, a) && !is_negative(width, b));
    return a_is_less == least ? a : b;
}

uint64_t ieee_minimum(struct ieee_state *state, unsigned width, uint64_t a, uint64_t b) {
    return extreme(state, width, a, b, true);
}

uint64_t ieee_maximum(struct ieee_state *state, unsigned width, uint64_t a, uint64_t b) {
    return extreme(state, width, a, b, false);
}

bool ieee_equal(struct ieee_state *state, unsigned width, uint64_t a, uint64_t b) {
    return !check_nans(state, width, a, b) && ieee_to_host(width, a) == ieee_to_host(width, b);
}

bool ieee_less(struct ieee_state *state, unsigned width, uint64_t a, uint64_t b) {
    if (is_nan(width, a) || is_nan(width, b)) state->flags |= FLAG_INVALID;
    return ieee_to_host(width, a) < ieee_to_host(width, b);
}

bool ieee_less_or_equal(struct ieee_state *state, unsigned width, uint64_t a, uint64_t b) {
    return ieee_less(state, width, a, b) || ieee_equal(state, width, a, b);
}

unsigned ieee_classify(unsigned width, uint64_t a) {
    if (is_nan(width, a)) return is_signaling(width, a) ? 1U << 8 : 1U << 9;
    uint64_t size = magnitude(width, a);
    // Zero, subnormal, normal, infinite.
    unsigned rank = (unsigned)((size > 0) + (size > ones(fraction_bits(width))) + (size == infinity(width)));
    return is_negative(width, a) ? 8U >> rank : 16U << rank;
}

// The biased exponent of a finite value that is not zero, below 1 for a subnormal, and the seven
// bits after its leading one.
static int normalize(unsigned width, uint64_t a, unsigned *leading) {
    int exponent = 0;
    *leading = (unsigned)(fabs(frexp(ieee_to_host(width, a), &exponent)) * 256) - 128;
    return exponent - 1 + bias(width);
}

// Each entry of the manual's two tables is the function at the middle of its interval, to 8 bits.
uint64_t ieee_estimate_reciprocal(struct ieee_state *state, unsigned width, uint64_t a) {
    uint64_t size = magnitude(width, a);
    if (size == 0 || size >= infinity(width)) {
        return ieee_divide(state, width, (uint64_t)bias(width) << fraction_bits(width), a);
    }
    unsigned leading = 0;
    int exponent = 2 * bias(width) - 1 - normalize(width, a, &leading);
    if (exponent > 2 * bias(width)) return overflow(state, width, is_negative(width, a));
    uint64_t significand = (uint64_t)lround(256 / (1 + (leading + 0.5) / 128)) << (fraction_bits(width) - 7);
    uint64_t result =
        exponent < 1 ? significand >> (1 - exponent) : ((uint64_t)(exponent - 1) << fraction_bits(width)) + significand;
    return (a & sign_bit(width)) | result;
}

uint64_t ieee_estimate_reciprocal_root(struct ieee_state *state, unsigned width, uint64_t a) {
    if (magnitude(width, a) == 0 || a >= infinity(width)) {
        return ieee_estimate_reciprocal(state, width, ieee_square_root(state, width, a));
    }
    unsigned leading = 0;
    int input_exponent = normalize(width, a, &leading);
    unsigned interval = leading / 2;
    double middle = (1 + (interval + 0.5) / 64) * (input_exponent % 2 != 0 ? 1 : 2);
    uint64_t significand = (uint64_t)lround(256 / sqrt(middle)) << (fraction_bits(width) - 7);
    int exponent = (3 * bias(width) - 1 - input_exponent) / 2;
    return ((uint64_t)(exponent - 1) << fraction_bits(width)) + significand;
}
