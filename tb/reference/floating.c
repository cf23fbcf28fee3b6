// The computational instructions of F and D.
#include "execute.h"
#include "ieee754.h"

enum {
    FADD = 0x00,
    FSUB = 0x01,
    FMUL = 0x02,
    FDIV = 0x03,
    FSGNJ = 0x04,
    FMINMAX = 0x05,
    FCVT_FORMAT = 0x08,
    FSQRT = 0x0b,
    FCOMPARE = 0x14,
    FCVT_TO_INTEGER = 0x18,
    FCVT_FROM_INTEGER = 0x1a,
    FMV_TO_X = 0x1c,
    FMV_FROM_X = 0x1e,
};
enum { DYNAMIC_ROUNDING = 7 };

uint64_t ref_read_f(const struct ref_hart *hart, unsigned index, unsigned width) {
    uint64_t value = hart->f[index];
    return (value | ones(width)) == UINT64_MAX ? zext(value, width) : ieee_canonical_nan(width);
}

// Instructions whose funct3 is a rounding mode.
static bool execute_rounded(struct ref_hart *hart, uint32_t instruction, unsigned width, struct ieee_state *fp) {
    unsigned rounding = funct3_of(instruction) == DYNAMIC_ROUNDING ? hart->frm : funct3_of(instruction);
    if (rounding > ROUND_NEAREST_AWAY) return illegal(hart);
    fp->rounding = rounding;

    unsigned rd = rd_of(instruction);
    unsigned rs1 = rs1_of(instruction);
    unsigned rs2 = rs2_of(instruction);
    uint64_t a = ref_read_f(hart, rs1, width);
    uint64_t b = ref_read_f(hart, rs2, width);
    uint64_t minus = sign_bit(width);
    unsigned opcode = opcode_of(instruction);
    if (opcode != OP_FP) {
        uint64_t c = ref_read_f(hart, bits(instruction, 31, 27), width);
        if (opcode == NMSUB || opcode == NMADD) a ^= minus;
        if (opcode == MSUB || opcode == NMADD) c ^= minus;
        return write_f(hart, rd, width, ieee_multiply_add(fp, width, a, b, c));
    }

    unsigned other_width = width == 32 ? 64 : 32;
    unsigned integer_width = bit(rs2, 1) ? 64 : 32;
    bool is_signed = !bit(rs2, 0);
    switch (bits(instruction, 31, 27)) {
    case FADD: return write_f(hart, rd, width, ieee_add(fp, width, a, b));
    case FSUB: return write_f(hart, rd, width, ieee_add(fp, width, a, b ^ minus));
    case FMUL: return write_f(hart, rd, width, ieee_multiply(fp, width, a, b));
    case FDIV: return write_f(hart, rd, width, ieee_divide(fp, width, a, b));
    case FSQRT: return rs2 == 0 ? write_f(hart, rd, width, ieee_square_root(fp, width, a)) : illegal(hart);
    case FCVT_FORMAT:
        if (rs2 != (other_width == 64)) return illegal(hart);
        return write_f(hart, rd, width, ieee_convert(fp, width, other_width, ref_read_f(hart, rs1, other_width)));
    case FCVT_TO_INTEGER:
        if (rs2 > 3) return illegal(hart);
        return write_x(hart, rd, sext(ieee_to_integer(fp, integer_width, is_signed, width, a), integer_width));
    case FCVT_FROM_INTEGER: {
        if (rs2 > 3) return illegal(hart);
        uint64_t integer = is_signed ? sext(hart->x[rs1], integer_width) : zext(hart->x[rs1], integer_width);
        return write_f(hart, rd, width, ieee_from_integer(fp, width, integer, is_signed));
    }
    default: return illegal(hart);
    }
}

#define FUNCT(funct5, funct3) ((funct5) << 3 | (funct3))

static bool execute(struct ref_hart *hart, uint32_t instruction, unsigned width, struct ieee_state *fp) {
    if (opcode_of(instruction) != OP_FP) return execute_rounded(hart, instruction, width, fp);
    unsigned rd = rd_of(instruction);
    unsigned rs1 = rs1_of(instruction);
    bool unary = rs2_of(instruction) == 0;
    uint64_t a = ref_read_f(hart, rs1, width);
    uint64_t b = ref_read_f(hart, rs2_of(instruction), width);
    switch (FUNCT(bits(instruction, 31, 27), funct3_of(instruction))) {
    case FUNCT(FSGNJ, 0): return write_f(hart, rd, width, merge(a, b, sign_bit(width)));
    case FUNCT(FSGNJ, 1): return write_f(hart, rd, width, merge(a, ~b, sign_bit(width)));
    case FUNCT(FSGNJ, 2): return write_f(hart, rd, width, merge(a, a ^ b, sign_bit(width)));
    case FUNCT(FMINMAX, 0): return write_f(hart, rd, width, ieee_minimum(fp, width, a, b));
    case FUNCT(FMINMAX, 1): return write_f(hart, rd, width, ieee_maximum(fp, width, a, b));
    case FUNCT(FCOMPARE, 0): return write_x(hart, rd, ieee_less_or_equal(fp, width, a, b));
    case FUNCT(FCOMPARE, 1): return write_x(hart, rd, ieee_less(fp, width, a, b));
    case FUNCT(FCOMPARE, 2): return write_x(hart, rd, ieee_equal(fp, width, a, b));
    case FUNCT(FMV_TO_X, 0): return unary ? write_x(hart, rd, sext(hart->f[rs1], width)) : illegal(hart);
    case FUNCT(FMV_TO_X, 1): return unary ? write_x(hart, rd, ieee_classify(width, a)) : illegal(hart);
    case FUNCT(FMV_FROM_X, 0): return unary ? write_f(hart, rd, width, hart->x[rs1]) : illegal(hart);
    default: return execute_rounded(hart, instruction, width, fp);
    }
}

bool ref_execute_floating(struct ref_hart *hart, uint32_t instruction) {
    unsigned format = bits(instruction, 26, 25);
    if (!fp_enabled(hart) || format > 1) return illegal(hart);
    struct ieee_state fp = {0};
    if (!execute(hart, instruction, 32U << format, &fp)) return false;
    accrue_flags(hart, fp.flags);
    return true;
}
