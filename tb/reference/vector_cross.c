// Instructions that move data between elements: permutations, scalar moves, and scans of a mask.
#include "vector.h"

// Element `base + offset` of vs2, or zero beyond VLMAX.
static uint64_t source(const struct vector_op *op, uint64_t base, uint64_t offset) {
    const struct ref_hart *hart = op->hart;
    return offset < vlmax_of(hart->vlen, hart->vtype) - base ? get(hart, op->vs2, base + offset) : 0;
}

static uint64_t permuted(const struct vector_op *op, uint64_t i) {
    const struct ref_hart *hart = op->hart;
    switch (op->row->operation) {
    case V_GATHER: return source(op, 0, op->vs1.registers ? get(hart, op->vs1, i) : op->scalar);
    case V_SLIDE_UP: return i < op->scalar ? get(hart, op->vd, i) : get(hart, op->vs2, i - op->scalar);
    case V_SLIDE_DOWN: return source(op, i, op->scalar);
    case V_SLIDE1_UP: return i == 0 ? op->scalar : get(hart, op->vs2, i - 1);
    case V_SLIDE1_DOWN: return i == hart->vl - 1 ? op->scalar : get(hart, op->vs2, i + 1);
    default: return i;  // V_ID
    }
}

static void permute(struct vector_op *op) {
    for (uint64_t i = 0; i < op->hart->vl; i++) {
        if (is_active(op, i)) set(op->hart, op->vd, i, permuted(op, i));
    }
}

static void compress(struct vector_op *op) {
    struct ref_hart *hart = op->hart;
    uint64_t packed = 0;
    for (uint64_t i = 0; i < hart->vl; i++) {
        if (get(hart, op->vs1, i)) set(hart, op->vd, packed++, get(hart, op->vs2, i));
    }
}

static void scan_mask(struct vector_op *op) {
    struct ref_hart *hart = op->hart;
    enum vector_operation operation = op->row->operation;
    uint64_t count = 0;  // Of the active bits set below the present one.
    uint64_t first = UINT64_MAX;
    for (uint64_t i = 0; i < hart->vl; i++) {
        if (!is_active(op, i)) continue;
        bool here = get(hart, op->vs2, i);
        if (operation == V_BEFORE_FIRST) set(hart, op->vd, i, count == 0 && !here);
        if (operation == V_INCLUDING_FIRST) set(hart, op->vd, i, count == 0);
        if (operation == V_ONLY_FIRST) set(hart, op->vd, i, count == 0 && here);
        if (operation == V_IOTA) set(hart, op->vd, i, count);
        if (here && count++ == 0) first = i;
    }
    if (op->row->vd == UNUSED) write_x(hart, op->vd.first, operation == V_FIRST ? first : count);
}

void ref_execute_cross_element(struct vector_op *op) {
    struct ref_hart *hart = op->hart;
    switch (op->row->operation) {
    case V_COMPRESS: compress(op); break;
    case V_MOVE_REGISTERS:
        memmove(hart->v + element_offset(hart, op->vd, 0), hart->v + element_offset(hart, op->vs2, 0),
                op->vd.registers * hart->vlen / 8);
        break;
    case V_TO_SCALAR:
        if (op->floating)
            write_f(hart, op->vd.first, op->sew, get(hart, op->vs2, 0));
        else
            write_x(hart, op->vd.first, sext(get(hart, op->vs2, 0), op->sew));
        break;
    case V_FROM_SCALAR:
        if (hart->vl != 0) set(hart, op->vd, 0, op->scalar);
        break;
    default:
        if (op->row->vs2 == MASK)
            scan_mask(op);
        else
            permute(op);
    }
}
