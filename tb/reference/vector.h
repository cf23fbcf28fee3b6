// What the parts of the V extension's model share. Masked-off and tail elements are left undisturbed,
// whatever the policy; so are those of a mask, where `struct ref_latitude` allows more.
#ifndef TB_REFERENCE_VECTOR_H
#define TB_REFERENCE_VECTOR_H

#include "execute.h"
#include "ieee754.h"
#include "vector_table.h"

#include <string.h>

enum { ELEN = 64 };

// A register group. One of no registers stands for an operand that is not a vector.
struct group {
    unsigned first, registers;
    unsigned width;  // EEW, in bits.
    bool fractional;
};

// A legal computational instruction.
struct vector_op {
    struct ref_hart *hart;
    const struct vector_instruction *row;
    struct group vd, vs2, vs1;
    unsigned sew;
    bool masked;  // vm = 0.
    bool floating;
    uint64_t scalar;  // An `x` register whole, an `f` register unboxed, or the immediate.
    struct ieee_state fp;
};

// A legal load or store.
struct vector_access {
    enum { UNIT_STRIDE, FIRST_FAULT, STRIDED, INDEXED, WHOLE_REGISTERS, MASK_BYTES } mode;
    bool store, masked;
    unsigned fields;
    struct group data;  // Of the first field.
    struct group index;
};

static inline unsigned sew_of(uint64_t vtype) { return 8U << bits(vtype, 5, 3); }

// LMUL in eighths, or 0 for the reserved code.
static inline unsigned eighths_of(uint64_t vtype) { return bits(vtype, 2, 0) == 4 ? 0 : 1U << (vtype + 3) % 8; }

static inline uint64_t vlmax_of(unsigned vlen, uint64_t vtype) { return vlen / 8 * eighths_of(vtype) / sew_of(vtype); }

static inline size_t element_offset(const struct ref_hart *hart, struct group group, uint64_t index) {
    return (group.first * hart->vlen + index * group.width) / 8;
}

static inline uint64_t get(const struct ref_hart *hart, struct group group, uint64_t index) {
    const uint8_t *at = hart->v + element_offset(hart, group, index);
    if (group.width == 1) return bit(*at, index % 8);
    uint64_t value = 0;
    memcpy(&value, at, group.width / 8);
    return value;
}

static inline void set(struct ref_hart *hart, struct group group, uint64_t index, uint64_t value) {
    uint8_t *at = hart->v + element_offset(hart, group, index);
    if (group.width == 1)
        *at = (uint8_t)merge(*at, value << index % 8, 1U << index % 8);
    else
        memcpy(at, &value, group.width / 8);
}

static inline bool v0_bit(const struct ref_hart *hart, uint64_t index) { return bit(hart->v[index / 8], index % 8); }

static inline bool is_active(const struct vector_op *op, uint64_t index) {
    return !op->masked || (op->row->traits & V0_OPERAND) || v0_bit(op->hart, index);
}

static inline void leave_mask_tail_open(struct ref_hart *hart, unsigned vd, uint64_t length) {
    hart->outcome.latitude = (struct ref_latitude){.kind = REF_MASK_TAIL, .vd = vd, .length = length};
}

// vector_decode.c. Each returns false for a reserved encoding.
bool ref_vtype_is_legal(uint64_t vtype);
bool ref_decode_vector_op(uint64_t vtype, uint32_t instruction, struct vector_op *op);
bool ref_decode_vector_access(uint64_t vtype, uint32_t instruction, struct vector_access *access);

// One element's result, from operands that are zero-extended. `carry` is its bit of v0, if that is an operand.
uint64_t ref_integer_element(struct vector_op *op, uint64_t a, uint64_t b, uint64_t d, bool carry);
uint64_t ref_floating_element(struct vector_op *op, uint64_t a, uint64_t b, uint64_t d);

// Works out which results and flags any order of an unordered sum could give. Call it before vd is written.
void ref_bound_unordered_sum(struct vector_op *op);

void ref_execute_cross_element(struct vector_op *op);
bool ref_execute_vector_access(struct ref_hart *hart, uint32_t instruction, const struct vector_access *access);

#endif
