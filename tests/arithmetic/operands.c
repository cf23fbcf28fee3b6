#include "operands.h"

#include "bits.h"
#include <math.h>

// SplitMix64.
uint64_t roll(struct dice *dice) {
    uint64_t z = dice->state += UINT64_C(0x9e3779b97f4a7c15);
    z = (z ^ z >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    z = (z ^ z >> 27) * UINT64_C(0x94d049bb133111eb);
    return z ^ z >> 31;
}

unsigned roll_below(struct dice *dice, unsigned limit) { return (unsigned)((roll(dice) >> 32) * limit >> 32); }

static int roll_within(struct dice *dice, unsigned reach) { return (int)roll_below(dice, 2 * reach + 1) - (int)reach; }

uint64_t edgy_integer(struct dice *dice, unsigned bits) {
    unsigned first = roll_below(dice, bits + 1), second = roll_below(dice, bits);
    uint64_t value = 0;
    switch (roll_below(dice, 8)) {
    case 0: break;
    case 1: value = UINT64_C(1) << ((bits >> roll_below(dice, 2)) - 1); break;
    case 2: value = ones(first) ^ ones(second); break;
    case 3: value = ones(first) + 1 + (UINT64_C(1) << second); break;
    case 4: value = roll(dice) << second; break;
    case 5: value = roll(dice) & ones(first); break;
    default: value = roll(dice);
    }
    if (roll_below(dice, 4) == 0) value = -value;
    if (roll_below(dice, 3) == 0) value += roll_within(dice, 2);
    return zext(value, bits);
}

uint64_t edgy_partner(struct dice *dice, unsigned bits, uint64_t a) {
    switch (roll_below(dice, 12)) {
    case 0: return zext(a + roll_within(dice, 1), bits);
    case 1: return zext(roll_within(dice, 1) - a, bits);
    case 2: return zext(a / (edgy_integer(dice, bits) | 1), bits);
    default: return edgy_integer(dice, bits);
    }
}

static unsigned fraction_bits(unsigned bits) { return bits == 32 ? 23 : 52; }
static int bias(unsigned bits) { return bits == 32 ? 127 : 1023; }
static int exponent_of(unsigned bits, uint64_t a) { return (int)(zext(a, bits - 1) >> fraction_bits(bits)); }

union host {
    uint64_t pattern;
    double wide;
    float narrow;
};

static double to_host(unsigned bits, uint64_t a) {
    union host host = {a};
    return bits == 32 ? host.narrow : host.wide;
}

// The float nearest to `value`, or a close neighbour.
static uint64_t near(struct dice *dice, unsigned bits, double value) {
    union host host = {0};
    if (bits == 32) host.narrow = (float)value;
    if (bits == 64) host.wide = value;
    return zext(host.pattern + (roll_below(dice, 2) ? roll_within(dice, 2) : 0), bits);
}

static uint64_t with_exponent(struct dice *dice, unsigned bits, int exponent) {
    int top = 2 * bias(bits) + 1;
    uint64_t field = exponent < 0 ? 0 : exponent > top ? top : exponent;
    uint64_t sign = roll_below(dice, 2);
    return sign << (bits - 1) | field << fraction_bits(bits) | edgy_integer(dice, fraction_bits(bits));
}

static uint64_t edgy_float(struct dice *dice, unsigned bits) {
    int middle = bias(bits);
    // The last three matter to a double that becomes a single.
    const int landmarks[] = {
        0,           0, 1, 2 * middle, 2 * middle + 1, middle, middle / 2, middle * 3 / 2, middle + 127, middle - 126,
        middle - 149};
    int landmark = landmarks[roll_below(dice, bits == 32 ? 8 : 11)];
    switch (roll_below(dice, 6)) {
    case 0: return with_exponent(dice, bits, (int)roll_below(dice, 2 * middle + 1));
    case 1: return with_exponent(dice, bits, middle + roll_within(dice, 66));
    case 2: return with_exponent(dice, bits, landmark + roll_within(dice, fraction_bits(bits) + 3));
    case 3: return with_exponent(dice, bits, landmark + roll_within(dice, 2));
    default: return with_exponent(dice, bits, landmark);
    }
}

void edgy_floats(struct dice *dice, unsigned bits, unsigned c_bits, uint64_t values[3]) {
    uint64_t a = edgy_float(dice, bits), b = edgy_float(dice, bits), c = edgy_float(dice, c_bits);
    double target = to_host(bits, edgy_float(dice, bits));
    switch (roll_below(dice, 10)) {
    case 0: b = near(dice, bits, copysign(to_host(bits, a), target)); break;
    case 1: b = with_exponent(dice, bits, exponent_of(bits, a) + roll_within(dice, fraction_bits(bits) + 4)); break;
    case 2: b = near(dice, bits, target / to_host(bits, a)); break;
    case 3: a = near(dice, bits, target * to_host(bits, b)); break;
    case 4: a = near(dice, bits, target * target); break;
    case 5: b = near(dice, bits, target - to_host(bits, a)); break;
    case 6: {
        double whole = (double)edgy_integer(dice, 16U << roll_below(dice, 3));
        a = near(dice, bits, copysign(whole + roll_below(dice, 2) / 2.0, target));
        break;
    }
    default: break;
    }

    double product = to_host(bits, a) * to_host(bits, b);
    int product_exponent = exponent_of(bits, a) + exponent_of(bits, b) - 2 * bias(bits) + bias(c_bits);
    switch (roll_below(dice, 6)) {
    case 0: c = near(dice, c_bits, copysign(product, target)); break;
    case 1: c = near(dice, c_bits, to_host(c_bits, c) - product); break;
    case 2: c = with_exponent(dice, c_bits, product_exponent + roll_within(dice, 3 * fraction_bits(c_bits))); break;
    case 3: c = with_exponent(dice, c_bits, product_exponent + roll_within(dice, 4)); break;
    default: break;
    }
    values[0] = a;
    values[1] = b;
    values[2] = c;
}
