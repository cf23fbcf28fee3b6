// One element of a vector floating-point instruction, and the limits of an unordered sum.
#include "vector.h"

#include <float.h>
#include <math.h>

static uint64_t convert(struct vector_op *op, uint64_t a) {
    bool is_signed = (op->row->traits & SIGNED) != 0;
    unsigned from = op->vs2.width;
    if (op->row->traits & INTEGER_D) return ieee_to_integer(&op->fp, op->vd.width, is_signed, from, a);
    if (op->row->traits & INTEGER_A)
        return ieee_from_integer(&op->fp, op->vd.width, is_signed ? sext(a, from) : a, is_signed);
    return ieee_convert(&op->fp, op->vd.width, from, a);
}

uint64_t ref_floating_element(struct vector_op *op, uint64_t a, uint64_t b, uint64_t d) {
    if (op->row->operation == V_FCONVERT) return convert(op, a);
    struct ieee_state *fp = &op->fp;
    unsigned width = op->vd.width > op->sew ? op->vd.width : op->sew;
    uint64_t minus = sign_bit(width);
    if (op->vs2.width < width) a = ieee_convert(fp, width, op->sew, a);
    if (op->vs1.width < width) b = ieee_convert(fp, width, op->sew, b);
    switch (op->row->operation) {
    case V_FADD: return ieee_add(fp, width, a, b);
    case V_FSUB: return ieee_add(fp, width, a, b ^ minus);
    case V_FRSUB: return ieee_add(fp, width, b, a ^ minus);
    case V_FMUL: return ieee_multiply(fp, width, a, b);
    case V_FDIV: return ieee_divide(fp, width, a, b);
    case V_FRDIV: return ieee_divide(fp, width, b, a);
    case V_FMIN: return ieee_minimum(fp, width, a, b);
    case V_FMAX: return ieee_maximum(fp, width, a, b);
    case V_FSGNJ: return merge(a, b, minus);
    case V_FSGNJN: return merge(a, ~b, minus);
    case V_FSGNJX: return merge(a, a ^ b, minus);
    case V_FEQ: return ieee_equal(fp, width, a, b);
    case V_FNE: return !ieee_equal(fp, width, a, b);
    case V_FLT: return ieee_less(fp, width, a, b);
    case V_FLE: return ieee_less_or_equal(fp, width, a, b);
    case V_FGT: return ieee_less(fp, width, b, a);
    case V_FGE: return ieee_less_or_equal(fp, width, b, a);
    case V_FMACC: return ieee_multiply_add(fp, width, b, a, d);
    case V_FNMACC: return ieee_multiply_add(fp, width, b ^ minus, a, d ^ minus);
    case V_FMSAC: return ieee_multiply_add(fp, width, b, a, d ^ minus);
    case V_FNMSAC: return ieee_multiply_add(fp, width, b ^ minus, a, d);
    case V_FMADD: return ieee_multiply_add(fp, width, b, d, a);
    case V_FNMADD: return ieee_multiply_add(fp, width, b ^ minus, d, a ^ minus);
    case V_FMSUB: return ieee_multiply_add(fp, width, b, d, a ^ minus);
    case V_FNMSUB: return ieee_multiply_add(fp, width, b ^ minus, d, a);
    case V_FSQRT: return ieee_square_root(fp, width, a);
    case V_FRSQRT7: return ieee_estimate_reciprocal_root(fp, width, a);
    case V_FREC7: return ieee_estimate_reciprocal(fp, width, a);
    default: return ieee_classify(width, a);
    }
}

struct terms {
    unsigned count;
    long double sum;
    long double size;     // The sum of the finite terms' magnitudes.
    long double quantum;  // The greatest power of two that divides them all.
};

static void add_term(struct terms *terms, double term) {
    terms->count++;
    terms->sum += term;
    if (!isfinite(term) || term == 0) return;
    terms->size += fabs(term);
    int exponent = 0;
    uint64_t significand = (uint64_t)ldexp(frexp(fabs(term), &exponent), DBL_MANT_DIG);
    terms->quantum = fminl(terms->quantum, ldexpl(1, exponent - DBL_MANT_DIG + __builtin_ctzll(significand)));
}

// Any tree of n additions is off by less than n units in the last place of the sum of the magnitudes,
// and by nothing if every partial sum fits the significand.
void ref_bound_unordered_sum(struct vector_op *op) {
    struct ref_hart *hart = op->hart;
    unsigned width = op->vd.width;
    struct terms terms = {.quantum = INFINITY};
    add_term(&terms, ieee_to_host(width, get(hart, op->vs1, 0)));
    for (uint64_t i = 0; i < hart->vl; i++) {
        if (is_active(op, i)) add_term(&terms, ieee_to_host(op->sew, get(hart, op->vs2, i)));
    }
    long double epsilon = width == 32 ? FLT_EPSILON : DBL_EPSILON;
    bool exact = terms.count <= 2 || terms.size < 2 * terms.quantum / epsilon;
    bool may_overflow = terms.count > 2 && 2 * terms.size > (width == 32 ? FLT_MAX : DBL_MAX);
    if (exact && !may_overflow && !isnan(terms.sum)) return;

    long double error = isinf(terms.sum) ? 0 : may_overflow ? INFINITY : terms.count * epsilon * terms.size;
    hart->outcome.latitude = (struct ref_latitude){.kind = REF_UNORDERED_SUM,
                                                   .vd = op->vd.first,
                                                   .width = width,
                                                   .low = terms.sum - error,
                                                   .high = terms.sum + error,
                                                   .may_be_nan = may_overflow || isnan(terms.sum)};
    unsigned open =
        FLAG_INEXACT | (may_overflow ? FLAG_OVERFLOW : 0) | (hart->outcome.latitude.may_be_nan ? FLAG_INVALID : 0);
    hart->open_flags |= open;
    hart->open_status = STATUS_FS;
    op->fp.flags &= ~open;
}
