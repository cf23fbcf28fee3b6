// The V extension: configuration, and the loops of element-wise instructions and reductions.
#include "vector.h"

static bool set_configuration(struct ref_hart *hart, uint32_t instruction) {
    unsigned rd = rd_of(instruction);
    unsigned rs1 = rs1_of(instruction);
    bool immediate_length = bits(instruction, 31, 30) == 3;
    uint64_t vtype = 0;
    if (!bit(instruction, 31))
        vtype = bits(instruction, 30, 20);
    else if (immediate_length)
        vtype = bits(instruction, 29, 20);
    else if (funct7_of(instruction) == 0x40)
        vtype = hart->x[rs2_of(instruction)];
    else
        return illegal(hart);

    uint64_t wanted = immediate_length ? rs1 : rs1 != 0 ? hart->x[rs1] : rd != 0 ? UINT64_MAX : hart->vl;
    bool legal = ref_vtype_is_legal(vtype);
    if (legal && !immediate_length && rs1 == 0 && rd == 0) {
        // Keeping vl is reserved unless VLMAX stays too.
        legal = hart->vtype != VTYPE_ILLEGAL && vlmax_of(hart->vlen, vtype) == vlmax_of(hart->vlen, hart->vtype);
    }
    uint64_t vlmax = legal ? vlmax_of(hart->vlen, vtype) : 0;
    hart->vtype = legal ? vtype : VTYPE_ILLEGAL;
    hart->vl = wanted < vlmax ? wanted : vlmax;
    hart->vstart = 0;
    hart->mstatus |= STATUS_VS;
    return write_x(hart, rd, hart->vl);
}

static uint64_t element(struct vector_op *op, uint64_t a, uint64_t b, uint64_t d, bool carry) {
    return op->row->operation < V_FADD ? ref_integer_element(op, a, b, d, carry) : ref_floating_element(op, a, b, d);
}

static void map(struct vector_op *op) {
    struct ref_hart *hart = op->hart;
    for (uint64_t i = 0; i < hart->vl; i++) {
        if (!is_active(op, i)) continue;
        uint64_t b = op->vs1.registers ? get(hart, op->vs1, i) : zext(op->scalar, op->sew);
        bool carry = op->masked && (op->row->traits & V0_OPERAND) && v0_bit(hart, i);
        set(hart, op->vd, i, element(op, get(hart, op->vs2, i), b, get(hart, op->vd, i), carry));
    }
}

static void reduce(struct vector_op *op) {
    struct ref_hart *hart = op->hart;
    if (hart->vl == 0) return;
    uint64_t total = get(hart, op->vs1, 0);
    for (uint64_t i = 0; i < hart->vl; i++) {
        if (is_active(op, i)) total = zext(element(op, get(hart, op->vs2, i), total, 0, false), op->vd.width);
    }
    if (op->row->traits & UNORDERED) ref_bound_unordered_sum(op);
    set(hart, op->vd, 0, total);
}

static uint64_t scalar_operand(const struct vector_op *op, uint32_t instruction) {
    unsigned rs1 = rs1_of(instruction);
    switch (funct3_of(instruction)) {
    case OPIVI: return op->row->traits & UNSIGNED_IMMEDIATE ? rs1 : sext(rs1, 5);
    case OPFVF: return ref_read_f(op->hart, rs1, op->sew);
    default: return op->hart->x[rs1];
    }
}

static void start(struct ref_hart *hart) {
    hart->outcome.used_vector_unit = true;
    hart->mstatus |= STATUS_VS;
}

static bool compute(struct ref_hart *hart, uint32_t instruction) {
    struct vector_op op;
    // The manual lets a hart refuse a value of vstart that it never produces.
    if (!ref_decode_vector_op(hart->vtype, instruction, &op) || hart->vstart != 0) return illegal(hart);
    if (op.floating && (!fp_enabled(hart) || hart->frm > ROUND_NEAREST_AWAY)) return illegal(hart);
    start(hart);
    op.hart = hart;
    op.scalar = scalar_operand(&op, instruction);
    op.fp.rounding = op.row->traits & TRUNCATES       ? ROUND_TO_ZERO
                     : op.row->traits & ROUNDS_TO_ODD ? ROUND_TO_ODD
                                                      : hart->frm;

    if (op.row->operation >= V_GATHER)
        ref_execute_cross_element(&op);
    else if (op.row->vd == FIRST || op.row->vd == FIRST_WIDE)
        reduce(&op);
    else
        map(&op);
    if (op.row->vd == MASK && hart->vl != 0) leave_mask_tail_open(hart, op.vd.first, hart->vl);
    accrue_flags(hart, op.fp.flags);
    return true;
}

bool ref_execute_vector(struct ref_hart *hart, uint32_t instruction) {
    if (!vector_enabled(hart)) return illegal(hart);
    if (is_vset(instruction)) return set_configuration(hart, instruction);
    if (opcode_of(instruction) == OP_V) return compute(hart, instruction);
    struct vector_access access;
    if (!ref_decode_vector_access(hart->vtype, instruction, &access)) return illegal(hart);
    start(hart);
    return ref_execute_vector_access(hart, instruction, &access);
}

void ref_adopt(struct ref_hart *hart, const uint8_t *registers) {
    const struct ref_latitude *latitude = &hart->outcome.latitude;
    size_t offset = latitude->vd * hart->vlen / 8;
    uint8_t *ours = hart->v + offset;
    const uint8_t *theirs = registers + offset;
    if (latitude->kind == REF_MASK_TAIL && latitude->length < hart->vlen) {
        size_t edge = latitude->length / 8;
        ours[edge] = (uint8_t)merge(theirs[edge], ours[edge], ones(latitude->length % 8));
        memcpy(ours + edge + 1, theirs + edge + 1, hart->vlen / 8 - edge - 1);
    }
    if (latitude->kind == REF_UNORDERED_SUM) {
        uint64_t sum = 0;
        memcpy(&sum, theirs, latitude->width / 8);
        double value = ieee_to_host(latitude->width, sum);
        bool nan = latitude->may_be_nan && sum == ieee_canonical_nan(latitude->width);
        if (nan || (value >= latitude->low && value <= latitude->high)) memcpy(ours, theirs, latitude->width / 8);
    }
}
