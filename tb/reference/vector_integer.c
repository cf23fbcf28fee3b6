// One element of an integer, fixed-point or mask instruction. Operands are extended to 128 bits, so
// that one formula serves every width and both signednesses.
#include "vector.h"

// The manual's roundoff: a right shift, rounded as vxrm says.
static int128 round_off(const struct vector_op *op, int128 value, unsigned shift) {
    enum { NEAREST_UP, NEAREST_EVEN, DOWN, ODD };
    if (shift == 0) return value;
    int128 kept = value >> shift;
    bool half = bit((uint64_t)value, shift - 1);
    bool below_half = zext((uint64_t)value, shift - 1) != 0;
    switch (op->hart->vxrm) {
    case NEAREST_UP: return kept + half;
    case NEAREST_EVEN: return kept + (half && (below_half || (kept & 1)));
    case DOWN: return kept;
    default: return kept | (half || below_half);
    }
}

static int128 saturate(struct vector_op *op, int128 value) {
    bool is_signed = (op->row->traits & SIGNED_A) != 0;
    int128 most = ones(op->sew - is_signed);
    int128 least = is_signed ? -most - 1 : 0;
    if (value >= least && value <= most) return value;
    op->hart->vxsat = 1;
    return value < least ? least : most;
}

static int128 compute(struct vector_op *op, int128 a, int128 b, uint64_t d, bool carry) {
    bool is_signed = (op->row->traits & SIGNED_A) != 0;
    unsigned shift = (unsigned)b & (op->vs2.width - 1);
    uint128 product = (uint128)a * (uint128)b;
    switch (op->row->operation) {
    case V_ADD: return a + b + carry;
    case V_SUB: return a - b - carry;
    case V_RSUB: return b - a;
    case V_MIN: return a < b ? a : b;
    case V_MAX: return a > b ? a : b;
    case V_AND: return a & b;
    case V_OR: return a | b;
    case V_XOR: return a ^ b;
    case V_ANDN: return a & ~b;
    case V_ORN: return a | ~b;
    case V_NAND: return ~(a & b);
    case V_NOR: return ~(a | b);
    case V_XNOR: return ~(a ^ b);
    case V_LEFT: return a << shift;
    case V_RIGHT: return a >> shift;
    case V_CARRY_OUT: return (a + b + carry) >> op->sew;
    case V_BORROW_OUT: return a - b - carry < 0;
    case V_MERGE: return carry ? b : a;
    case V_MOVE: return b;
    case V_EQ: return a == b;
    case V_NE: return a != b;
    case V_LT: return a < b;
    case V_LE: return a <= b;
    case V_GT: return a > b;
    case V_DIV: return ref_quotient((uint64_t)a, (uint64_t)b, is_signed);
    case V_REM: return ref_remainder((uint64_t)a, (uint64_t)b, is_signed);
    case V_MUL: return (uint64_t)product;
    case V_MULH: return (uint64_t)(product >> op->sew);
    case V_MACC: return d + (uint64_t)product;
    case V_NMSAC: return d - (uint64_t)product;
    case V_MADD: return a + (uint64_t)b * d;
    case V_NMSUB: return a - (uint64_t)b * d;
    case V_SADD: return saturate(op, a + b);
    case V_SSUB: return saturate(op, a - b);
    case V_AADD: return round_off(op, a + b, 1);
    case V_ASUB: return round_off(op, a - b, 1);
    case V_SMUL: return saturate(op, round_off(op, (int128)product, op->sew - 1));
    case V_SCALE: return round_off(op, a, shift);
    case V_CLIP: return saturate(op, round_off(op, a, shift));
    default: return a;  // V_EXTEND
    }
}

static int128 extend(uint64_t value, unsigned width, bool is_signed) {
    return is_signed ? (int128)(int64_t)sext(value, width) : (int128)value;
}

uint64_t ref_integer_element(struct vector_op *op, uint64_t a, uint64_t b, uint64_t d, bool carry) {
    unsigned traits = op->row->traits;
    return (uint64_t)compute(op, extend(a, op->vs2.width, traits & SIGNED_A),
                             extend(b, op->vs1.width, traits & SIGNED_B), d, carry);
}
