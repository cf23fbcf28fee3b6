// Integer computation: I, M, Zba, Zbb, Zbs and Zicond. Zicbop's prefetches are `ori` to x0.
#include "execute.h"

#define FUNCT(funct7, funct3) ((funct7) << 3 | (funct3))

uint64_t ref_quotient(uint64_t dividend, uint64_t divisor, bool is_signed) {
    if (divisor == 0) return UINT64_MAX;
    return is_signed ? (uint64_t)((int128)(int64_t)dividend / (int64_t)divisor) : dividend / divisor;
}

uint64_t ref_remainder(uint64_t dividend, uint64_t divisor, bool is_signed) {
    return dividend - ref_quotient(dividend, divisor, is_signed) * divisor;
}

static uint64_t rotate_right(uint64_t value, uint64_t amount, unsigned width) {
    value = zext(value, width);
    return value >> (amount % width) | value << (-amount % width);
}

static uint64_t leading_zeros(uint64_t value, unsigned width) {
    unsigned count = 0;
    while (count < width && !bit(value, width - 1 - count)) count++;
    return count;
}

static uint64_t trailing_zeros(uint64_t value, unsigned width) {
    unsigned count = 0;
    while (count < width && !bit(value, count)) count++;
    return count;
}

static uint64_t or_combine_bytes(uint64_t value) {
    uint64_t result = 0;
    for (unsigned low = 0; low < 64; low += 8) result |= bits(value, low + 7, low) ? UINT64_C(0xff) << low : 0;
    return result;
}

static bool op(struct ref_hart *hart, unsigned rd, unsigned funct, uint64_t a, uint64_t b) {
    int64_t signed_a = (int64_t)a;
    int64_t signed_b = (int64_t)b;
    uint64_t single = UINT64_C(1) << (b & 63);
    switch (funct) {
    case FUNCT(0x00, 0): return write_x(hart, rd, a + b);                                          // add
    case FUNCT(0x20, 0): return write_x(hart, rd, a - b);                                          // sub
    case FUNCT(0x00, 1): return write_x(hart, rd, a << (b & 63));                                  // sll
    case FUNCT(0x00, 2): return write_x(hart, rd, signed_a < signed_b);                            // slt
    case FUNCT(0x00, 3): return write_x(hart, rd, a < b);                                          // sltu
    case FUNCT(0x00, 4): return write_x(hart, rd, a ^ b);                                          // xor
    case FUNCT(0x00, 5): return write_x(hart, rd, a >> (b & 63));                                  // srl
    case FUNCT(0x20, 5): return write_x(hart, rd, (uint64_t)(signed_a >> (b & 63)));               // sra
    case FUNCT(0x00, 6): return write_x(hart, rd, a | b);                                          // or
    case FUNCT(0x00, 7): return write_x(hart, rd, a & b);                                          // and
    case FUNCT(0x01, 0): return write_x(hart, rd, a * b);                                          // mul
    case FUNCT(0x01, 1): return write_x(hart, rd, (uint64_t)((int128)signed_a * signed_b >> 64));  // mulh
    case FUNCT(0x01, 2): return write_x(hart, rd, (uint64_t)((int128)signed_a * b >> 64));         // mulhsu
    case FUNCT(0x01, 3): return write_x(hart, rd, (uint64_t)((uint128)a * b >> 64));               // mulhu
    case FUNCT(0x01, 4): return write_x(hart, rd, ref_quotient(a, b, true));                       // div
    case FUNCT(0x01, 5): return write_x(hart, rd, ref_quotient(a, b, false));                      // divu
    case FUNCT(0x01, 6): return write_x(hart, rd, ref_remainder(a, b, true));                      // rem
    case FUNCT(0x01, 7): return write_x(hart, rd, ref_remainder(a, b, false));                     // remu
    case FUNCT(0x10, 2): return write_x(hart, rd, (a << 1) + b);                                   // sh1add
    case FUNCT(0x10, 4): return write_x(hart, rd, (a << 2) + b);                                   // sh2add
    case FUNCT(0x10, 6): return write_x(hart, rd, (a << 3) + b);                                   // sh3add
    case FUNCT(0x20, 4): return write_x(hart, rd, ~(a ^ b));                                       // xnor
    case FUNCT(0x20, 6): return write_x(hart, rd, a | ~b);                                         // orn
    case FUNCT(0x20, 7): return write_x(hart, rd, a & ~b);                                         // andn
    case FUNCT(0x05, 4): return write_x(hart, rd, signed_a < signed_b ? a : b);                    // min
    case FUNCT(0x05, 5): return write_x(hart, rd, a < b ? a : b);                                  // minu
    case FUNCT(0x05, 6): return write_x(hart, rd, signed_a < signed_b ? b : a);                    // max
    case FUNCT(0x05, 7): return write_x(hart, rd, a < b ? b : a);                                  // maxu
    case FUNCT(0x30, 1): return write_x(hart, rd, rotate_right(a, -b, 64));                        // rol
    case FUNCT(0x30, 5): return write_x(hart, rd, rotate_right(a, b, 64));                         // ror
    case FUNCT(0x14, 1): return write_x(hart, rd, a | single);                                     // bset
    case FUNCT(0x24, 1): return write_x(hart, rd, a & ~single);                                    // bclr
    case FUNCT(0x34, 1): return write_x(hart, rd, a ^ single);                                     // binv
    case FUNCT(0x24, 5): return write_x(hart, rd, (a & single) != 0);                              // bext
    case FUNCT(0x07, 5): return write_x(hart, rd, b == 0 ? 0 : a);                                 // czero.eqz
    case FUNCT(0x07, 7): return write_x(hart, rd, b != 0 ? 0 : a);                                 // czero.nez
    default: return illegal(hart);
    }
}

static bool write_word(struct ref_hart *hart, unsigned rd, uint64_t value) {
    return write_x(hart, rd, sext(value, 32));
}

static bool op_32(struct ref_hart *hart, unsigned rd, unsigned funct, uint64_t a, uint64_t b) {
    uint64_t signed_a = sext(a, 32);
    uint64_t signed_b = sext(b, 32);
    a = zext(a, 32);
    switch (funct) {
    case FUNCT(0x00, 0): return write_word(hart, rd, a + b);                                    // addw
    case FUNCT(0x20, 0): return write_word(hart, rd, a - b);                                    // subw
    case FUNCT(0x00, 1): return write_word(hart, rd, a << (b & 31));                            // sllw
    case FUNCT(0x00, 5): return write_word(hart, rd, a >> (b & 31));                            // srlw
    case FUNCT(0x20, 5): return write_word(hart, rd, signed_a >> (b & 31));                     // sraw
    case FUNCT(0x01, 0): return write_word(hart, rd, a * b);                                    // mulw
    case FUNCT(0x01, 4): return write_word(hart, rd, ref_quotient(signed_a, signed_b, true));   // divw
    case FUNCT(0x01, 5): return write_word(hart, rd, ref_quotient(a, zext(b, 32), false));      // divuw
    case FUNCT(0x01, 6): return write_word(hart, rd, ref_remainder(signed_a, signed_b, true));  // remw
    case FUNCT(0x01, 7): return write_word(hart, rd, ref_remainder(a, zext(b, 32), false));     // remuw
    case FUNCT(0x30, 1): return write_word(hart, rd, rotate_right(a, -b, 32));                  // rolw
    case FUNCT(0x30, 5): return write_word(hart, rd, rotate_right(a, b, 32));                   // rorw
    case FUNCT(0x04, 0): return write_x(hart, rd, a + b);                                       // add.uw
    case FUNCT(0x10, 2): return write_x(hart, rd, (a << 1) + b);                                // sh1add.uw
    case FUNCT(0x10, 4): return write_x(hart, rd, (a << 2) + b);                                // sh2add.uw
    case FUNCT(0x10, 6): return write_x(hart, rd, (a << 3) + b);                                // sh3add.uw
    default: return illegal(hart);
    }
}

// Shifts and single-bit operations keep their funct7 in the immediate, and unary ones fill it.
static bool op_imm(struct ref_hart *hart, uint32_t instruction, uint64_t a) {
    unsigned rd = rd_of(instruction);
    unsigned funct3 = funct3_of(instruction);
    if (funct3 != 1 && funct3 != 5) return op(hart, rd, FUNCT(0, funct3), a, i_immediate(instruction));

    switch (FUNCT(bits(instruction, 31, 20), funct3)) {
    case FUNCT(0x600, 1): return write_x(hart, rd, leading_zeros(a, 64));               // clz
    case FUNCT(0x601, 1): return write_x(hart, rd, trailing_zeros(a, 64));              // ctz
    case FUNCT(0x602, 1): return write_x(hart, rd, (uint64_t)__builtin_popcountll(a));  // cpop
    case FUNCT(0x604, 1): return write_x(hart, rd, sext(a, 8));                         // sext.b
    case FUNCT(0x605, 1): return write_x(hart, rd, sext(a, 16));                        // sext.h
    case FUNCT(0x287, 5): return write_x(hart, rd, or_combine_bytes(a));                // orc.b
    case FUNCT(0x6b8, 5): return write_x(hart, rd, __builtin_bswap64(a));               // rev8
    default: break;
    }
    unsigned funct = FUNCT(bits(instruction, 31, 26) << 1, funct3);
    switch (funct) {
    case FUNCT(0x00, 1):  // slli
    case FUNCT(0x00, 5):  // srli
    case FUNCT(0x20, 5):  // srai
    case FUNCT(0x30, 5):  // rori
    case FUNCT(0x14, 1):  // bseti
    case FUNCT(0x24, 1):  // bclri
    case FUNCT(0x34, 1):  // binvi
    case FUNCT(0x24, 5):  // bexti
        return op(hart, rd, funct, a, bits(instruction, 25, 20));
    default: return illegal(hart);
    }
}

static bool op_imm_32(struct ref_hart *hart, uint32_t instruction, uint64_t a) {
    unsigned rd = rd_of(instruction);
    unsigned funct3 = funct3_of(instruction);
    if (funct3 == 0) return write_word(hart, rd, a + i_immediate(instruction));  // addiw

    switch (FUNCT(bits(instruction, 31, 20), funct3)) {
    case FUNCT(0x600, 1): return write_x(hart, rd, leading_zeros(a, 32));                         // clzw
    case FUNCT(0x601, 1): return write_x(hart, rd, trailing_zeros(a, 32));                        // ctzw
    case FUNCT(0x602, 1): return write_x(hart, rd, (uint64_t)__builtin_popcountll(zext(a, 32)));  // cpopw
    default: break;
    }
    unsigned funct = FUNCT(funct7_of(instruction), funct3);
    switch (funct) {
    case FUNCT(0x00, 1):  // slliw
    case FUNCT(0x00, 5):  // srliw
    case FUNCT(0x20, 5):  // sraiw
    case FUNCT(0x30, 5):  // roriw
        return op_32(hart, rd, funct, a, rs2_of(instruction));
    case FUNCT(0x04, 1):  // slli.uw
    case FUNCT(0x05, 1): return write_x(hart, rd, zext(a, 32) << bits(instruction, 25, 20));
    default: return illegal(hart);
    }
}

bool ref_execute_integer(struct ref_hart *hart, uint32_t instruction) {
    unsigned rd = rd_of(instruction);
    unsigned funct = FUNCT(funct7_of(instruction), funct3_of(instruction));
    uint64_t a = hart->x[rs1_of(instruction)];
    uint64_t b = hart->x[rs2_of(instruction)];
    switch (opcode_of(instruction)) {
    case OP: return op(hart, rd, funct, a, b);
    case OP_IMM: return op_imm(hart, instruction, a);
    case OP_IMM_32: return op_imm_32(hart, instruction, a);
    default:
        if (funct == FUNCT(0x04, 4) && rs2_of(instruction) == 0) return write_x(hart, rd, zext(a, 16));  // zext.h
        return op_32(hart, rd, funct, a, b);
    }
}
