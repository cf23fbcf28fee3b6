// The computational instructions of the V extension: their encodings, operands and operations.
#ifndef TB_REFERENCE_VECTOR_TABLE_H
#define TB_REFERENCE_VECTOR_TABLE_H

#include <stddef.h>
#include <stdint.h>

// In each, `a` is an element of vs2, `b` one of vs1 or the scalar, and `d` the old one of vd.
enum vector_operation {
    V_ADD,
    V_SUB,
    V_RSUB,
    V_MIN,
    V_MAX,
    V_AND,
    V_OR,
    V_XOR,
    V_ANDN,
    V_ORN,
    V_NAND,
    V_NOR,
    V_XNOR,
    V_LEFT,
    V_RIGHT,
    V_CARRY_OUT,
    V_BORROW_OUT,
    V_MERGE,
    V_MOVE,
    V_EXTEND,
    V_EQ,
    V_NE,
    V_LT,
    V_LE,
    V_GT,
    V_DIV,
    V_REM,
    V_MUL,
    V_MULH,
    V_MACC,
    V_NMSAC,
    V_MADD,
    V_NMSUB,
    V_SADD,
    V_SSUB,
    V_AADD,
    V_ASUB,
    V_SMUL,
    V_SCALE,
    V_CLIP,

    V_FADD,
    V_FSUB,
    V_FRSUB,
    V_FMUL,
    V_FDIV,
    V_FRDIV,
    V_FMIN,
    V_FMAX,
    V_FSGNJ,
    V_FSGNJN,
    V_FSGNJX,
    V_FEQ,
    V_FNE,
    V_FLT,
    V_FLE,
    V_FGT,
    V_FGE,
    V_FMACC,
    V_FNMACC,
    V_FMSAC,
    V_FNMSAC,
    V_FMADD,
    V_FNMADD,
    V_FMSUB,
    V_FNMSUB,
    V_FSQRT,
    V_FRSQRT7,
    V_FREC7,
    V_FCLASS,
    V_FCONVERT,

    // These move data between elements.
    V_GATHER,
    V_SLIDE_UP,
    V_SLIDE_DOWN,
    V_SLIDE1_UP,
    V_SLIDE1_DOWN,
    V_COMPRESS,
    V_MOVE_REGISTERS,
    V_TO_SCALAR,
    V_FROM_SCALAR,
    V_POPULATION,
    V_FIRST,
    V_BEFORE_FIRST,
    V_INCLUDING_FIRST,
    V_ONLY_FIRST,
    V_IOTA,
    V_ID,
};

// What a register field names.
enum vector_shape {
    UNUSED,  // Not a vector register. As vs2, the field must be zero.
    SINGLE,
    WIDE,
    HALF,
    QUARTER,
    EIGHTH,   // A group whose elements have SEW bits, twice that, and so on.
    INDEX16,  // A group of 16-bit elements.
    MASK,     // One register of one-bit elements.
    FIRST,
    FIRST_WIDE,  // Element 0 of one register.
    REGISTERS,   // Whole registers, one more than `selector`.
};

enum vector_trait {
    SIGNED_A = 1 << 0,
    SIGNED_B = 1 << 1,
    SIGNED = SIGNED_A | SIGNED_B,
    UNSIGNED_IMMEDIATE = 1 << 2,
    VM_SET = 1 << 3,      // Defined only with vm = 1.
    VM_CLEAR = 1 << 4,    // Defined only with vm = 0.
    V0_OPERAND = 1 << 5,  // With vm = 0, v0 is an operand and masks nothing.
    APART = 1 << 6,       // vd may overlap no source, nor the mask.
    INTEGER_A = 1 << 7,   // Of a floating-point instruction.
    INTEGER_D = 1 << 8,
    TRUNCATES = 1 << 9,
    ROUNDS_TO_ODD = 1 << 10,
    UNORDERED = 1 << 11,
    SELECTED = 1 << 12,  // The vs1 field holds `selector`.
};

struct vector_instruction {
    const char *name;
    uint8_t funct6;
    uint8_t forms;  // A bit for each funct3.
    enum vector_operation operation;
    enum vector_shape vd, vs2, vs1;
    unsigned traits;
    uint8_t selector;
};

extern const struct vector_instruction ref_vector_table[];
extern const size_t ref_vector_table_length;

// The row for an instruction of OP-V, or NULL.
const struct vector_instruction *ref_vector_lookup(uint32_t instruction);

#endif
