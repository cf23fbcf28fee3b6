// Which vector encodings are legal, and which registers they name.
#include "vector.h"

bool ref_vtype_is_legal(uint64_t vtype) {
    return vtype >> 8 == 0 && sew_of(vtype) <= ELEN && 8 * sew_of(vtype) <= eighths_of(vtype) * ELEN;
}

// A group of `width`-bit elements has EMUL = LMUL * width / SEW.
static bool scaled_group(uint64_t vtype, unsigned first, unsigned width, struct group *group) {
    unsigned eighths = eighths_of(vtype) * width / sew_of(vtype);
    if (width < 8 || width > ELEN || eighths < 1 || eighths > 64) return false;
    *group = (struct group){first, (eighths + 7) / 8, width, eighths < 8};
    return first % group->registers == 0;
}

static bool operand(uint64_t vtype, const struct vector_instruction *row, enum vector_shape shape, unsigned first,
                    struct group *group) {
    unsigned sew = sew_of(vtype);
    *group = (struct group){first, 1, sew, false};
    switch (shape) {
    case SINGLE: return scaled_group(vtype, first, sew, group);
    case WIDE: return scaled_group(vtype, first, 2 * sew, group);
    case HALF: return scaled_group(vtype, first, sew / 2, group);
    case QUARTER: return scaled_group(vtype, first, sew / 4, group);
    case EIGHTH: return scaled_group(vtype, first, sew / 8, group);
    case INDEX16: return scaled_group(vtype, first, 16, group);
    case MASK: group->width = 1; break;
    case FIRST: break;
    case FIRST_WIDE: group->width = 2 * sew; break;
    case REGISTERS: group->registers = row->selector + 1U; return first % group->registers == 0;
    case UNUSED: group->registers = 0; break;
    }
    return group->width <= ELEN;
}

static bool overlaps(struct group a, struct group b) {
    return a.registers && b.registers && a.first < b.first + b.registers && b.first < a.first + a.registers;
}

// The three cases of the manual's "Vector Operands".
static bool may_overwrite(struct group destination, struct group source) {
    if (!overlaps(destination, source) || destination.width == source.width) return true;
    if (destination.width < source.width) return destination.first == source.first;
    return !source.fractional && source.first + source.registers == destination.first + destination.registers;
}

static bool has_legal_overlaps(const struct vector_op *op) {
    enum vector_shape shape = op->row->vd;
    if (shape == UNUSED || shape == FIRST || shape == FIRST_WIDE) return true;
    bool over_mask = op->masked && op->vd.first == 0;
    if (op->row->traits & APART) return !over_mask && !overlaps(op->vd, op->vs2) && !overlaps(op->vd, op->vs1);
    return (!over_mask || shape == MASK) && may_overwrite(op->vd, op->vs2) && may_overwrite(op->vd, op->vs1);
}

// Every operand that is a floating-point number must be binary32 or binary64.
static bool has_legal_formats(const struct vector_op *op) {
    if (op->row->operation != V_FCONVERT) return op->sew >= 32;
    return ((op->row->traits & INTEGER_A) || op->vs2.width >= 32) &&
           ((op->row->traits & INTEGER_D) || op->vd.width >= 32);
}

bool ref_decode_vector_op(uint64_t vtype, uint32_t instruction, struct vector_op *op) {
    const struct vector_instruction *row = ref_vector_lookup(instruction);
    if (!row || vtype == VTYPE_ILLEGAL || (row->vs2 == UNUSED && rs2_of(instruction) != 0)) return false;
    unsigned form = funct3_of(instruction);
    *op = (struct vector_op){
        .row = row, .sew = sew_of(vtype), .masked = !bit(instruction, 25), .floating = form == OPFVV || form == OPFVF};
    return operand(vtype, row, row->vd, rd_of(instruction), &op->vd) &&
           operand(vtype, row, row->vs2, rs2_of(instruction), &op->vs2) &&
           operand(vtype, row, form <= OPMVV ? row->vs1 : UNUSED, rs1_of(instruction), &op->vs1) &&
           has_legal_overlaps(op) && (!op->floating || has_legal_formats(op));
}

static bool decode_mode(uint32_t instruction, struct vector_access *access) {
    unsigned mop = bits(instruction, 27, 26);
    if (mop != 0) {
        access->mode = mop == 2 ? STRIDED : INDEXED;
        return true;
    }
    switch (rs2_of(instruction)) {
    case 0x00: access->mode = UNIT_STRIDE; return true;
    case 0x08:
        access->mode = WHOLE_REGISTERS;
        return !access->masked && (!access->store || funct3_of(instruction) == 0);
    case 0x0b: access->mode = MASK_BYTES; return !access->masked && access->fields == 1 && funct3_of(instruction) == 0;
    case 0x10: access->mode = FIRST_FAULT; return !access->store;
    default: return false;
    }
}

bool ref_decode_vector_access(uint64_t vtype, uint32_t instruction, struct vector_access *access) {
    unsigned width = 8U << bits(instruction, 13, 12);
    unsigned vd = rd_of(instruction);
    unsigned fields = bits(instruction, 31, 29) + 1;
    *access = (struct vector_access){.store = opcode_of(instruction) == STORE_FP,
                                     .masked = !bit(instruction, 25),
                                     .fields = fields,
                                     .data = {vd, 1, width, false}};
    if (bit(instruction, 28) || !decode_mode(instruction, access)) return false;
    if (access->mode == WHOLE_REGISTERS) {
        access->data.registers = fields;
        access->fields = 1;
        return (fields & (fields - 1)) == 0 && vd % fields == 0;
    }
    if (vtype == VTYPE_ILLEGAL) return false;
    if (access->mode == MASK_BYTES) return true;

    bool indexed = access->mode == INDEXED;
    if (!scaled_group(vtype, vd, indexed ? sew_of(vtype) : width, &access->data)) return false;
    if (indexed && !scaled_group(vtype, rs2_of(instruction), width, &access->index)) return false;
    struct group all = access->data;
    all.registers *= fields;
    if (all.registers > 8 || vd + all.registers > 32) return false;
    if (access->store) return true;
    if (access->masked && vd == 0) return false;
    return fields == 1 ? may_overwrite(all, access->index) : !overlaps(all, access->index);
}

bool ref_vector_is_legal(uint64_t vtype, uint32_t instruction) {
    struct vector_op op;
    struct vector_access access;
    return opcode_of(instruction) == OP_V ? ref_decode_vector_op(vtype, instruction, &op)
                                          : ref_decode_vector_access(vtype, instruction, &access);
}
