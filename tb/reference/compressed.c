// The C extension: each 16-bit instruction is short for a 32-bit one.
#include "hart.h"

enum { ZERO = 0, RA = 1, SP = 2, RESERVED = 0 };

static uint32_t quadrant_0(uint32_t c) {
    unsigned rd = 8 + bits(c, 4, 2);
    unsigned rs1 = 8 + bits(c, 9, 7);
    uint32_t word_offset = bits(c, 12, 10) << 3 | bits(c, 6, 6) << 2 | bits(c, 5, 5) << 6;
    uint32_t double_offset = bits(c, 12, 10) << 3 | bits(c, 6, 5) << 6;
    uint32_t increment = bits(c, 12, 11) << 4 | bits(c, 10, 7) << 6 | bits(c, 6, 6) << 2 | bits(c, 5, 5) << 3;
    switch (bits(c, 15, 13)) {
    case 0: return increment ? i_type(OP_IMM, 0, rd, SP, increment) : RESERVED;  // c.addi4spn
    case 1: return i_type(LOAD_FP, 3, rd, rs1, double_offset);                   // c.fld
    case 2: return i_type(LOAD, 2, rd, rs1, word_offset);                        // c.lw
    case 3: return i_type(LOAD, 3, rd, rs1, double_offset);                      // c.ld
    case 5: return s_type(STORE_FP, 3, rs1, rd, double_offset);                  // c.fsd
    case 6: return s_type(STORE, 2, rs1, rd, word_offset);                       // c.sw
    case 7: return s_type(STORE, 3, rs1, rd, double_offset);                     // c.sd
    default: return RESERVED;
    }
}

static uint32_t arithmetic(uint32_t c, uint64_t immediate) {
    unsigned rd = 8 + bits(c, 9, 7);
    unsigned rs2 = 8 + bits(c, 4, 2);
    switch (bits(c, 11, 10)) {
    case 0: return i_type(OP_IMM, 5, rd, rd, zext(immediate, 6));          // c.srli
    case 1: return i_type(OP_IMM, 5, rd, rd, zext(immediate, 6) | 0x400);  // c.srai
    case 2: return i_type(OP_IMM, 7, rd, rd, immediate);                   // c.andi
    default: break;
    }
    switch (bits(c, 12, 12) << 2 | bits(c, 6, 5)) {
    case 0: return r_type(OP, 0, 0x20, rd, rd, rs2);     // c.sub
    case 1: return r_type(OP, 4, 0, rd, rd, rs2);        // c.xor
    case 2: return r_type(OP, 6, 0, rd, rd, rs2);        // c.or
    case 3: return r_type(OP, 7, 0, rd, rd, rs2);        // c.and
    case 4: return r_type(OP_32, 0, 0x20, rd, rd, rs2);  // c.subw
    case 5: return r_type(OP_32, 0, 0, rd, rd, rs2);     // c.addw
    default: return RESERVED;
    }
}

static uint32_t quadrant_1(uint32_t c) {
    unsigned rd = bits(c, 11, 7);
    uint32_t sign = bits(c, 12, 12);
    uint64_t immediate = sext(sign << 5 | bits(c, 6, 2), 6);
    uint64_t frame =
        sext(sign << 9 | bits(c, 6, 6) << 4 | bits(c, 5, 5) << 6 | bits(c, 4, 3) << 7 | bits(c, 2, 2) << 5, 10);
    uint64_t jump = sext(sign << 11 | bits(c, 11, 11) << 4 | bits(c, 10, 9) << 8 | bits(c, 8, 8) << 10 |
                             bits(c, 7, 7) << 6 | bits(c, 6, 6) << 7 | bits(c, 5, 3) << 1 | bits(c, 2, 2) << 5,
                         12);
    uint64_t branch =
        sext(sign << 8 | bits(c, 11, 10) << 3 | bits(c, 6, 5) << 6 | bits(c, 4, 3) << 1 | bits(c, 2, 2) << 5, 9);
    switch (bits(c, 15, 13)) {
    case 0: return i_type(OP_IMM, 0, rd, rd, immediate);                     // c.addi
    case 1: return rd ? i_type(OP_IMM_32, 0, rd, rd, immediate) : RESERVED;  // c.addiw
    case 2: return i_type(OP_IMM, 0, rd, ZERO, immediate);                   // c.li
    case 3:                                                                  // c.addi16sp, c.lui
        if (immediate == 0) return RESERVED;
        return rd == SP ? i_type(OP_IMM, 0, SP, SP, frame) : u_type(LUI, rd, immediate << 12);
    case 4: return arithmetic(c, immediate);
    case 5: return j_type(ZERO, jump);                           // c.j
    case 6: return b_type(0, 8 + bits(c, 9, 7), ZERO, branch);   // c.beqz
    default: return b_type(1, 8 + bits(c, 9, 7), ZERO, branch);  // c.bnez
    }
}

static uint32_t quadrant_2(uint32_t c) {
    unsigned rd = bits(c, 11, 7);
    unsigned rs2 = bits(c, 6, 2);
    uint32_t high = bits(c, 12, 12) << 5;
    uint32_t load_word = high | bits(c, 6, 4) << 2 | bits(c, 3, 2) << 6;
    uint32_t load_double = high | bits(c, 6, 5) << 3 | bits(c, 4, 2) << 6;
    uint32_t store_word = bits(c, 12, 9) << 2 | bits(c, 8, 7) << 6;
    uint32_t store_double = bits(c, 12, 10) << 3 | bits(c, 9, 7) << 6;
    switch (bits(c, 15, 13)) {
    case 0: return i_type(OP_IMM, 1, rd, rd, high | rs2);                 // c.slli
    case 1: return i_type(LOAD_FP, 3, rd, SP, load_double);               // c.fldsp
    case 2: return rd ? i_type(LOAD, 2, rd, SP, load_word) : RESERVED;    // c.lwsp
    case 3: return rd ? i_type(LOAD, 3, rd, SP, load_double) : RESERVED;  // c.ldsp
    case 4:
        if (rs2 != 0) return r_type(OP, 0, 0, rd, high ? rd : ZERO, rs2);  // c.add, c.mv
        if (rd != 0) return i_type(JALR, 0, high ? RA : ZERO, rd, 0);      // c.jalr, c.jr
        return high ? EBREAK : RESERVED;
    case 5: return s_type(STORE_FP, 3, SP, rs2, store_double);  // c.fsdsp
    case 6: return s_type(STORE, 2, SP, rs2, store_word);       // c.swsp
    default: return s_type(STORE, 3, SP, rs2, store_double);    // c.sdsp
    }
}

uint32_t ref_expand(uint16_t compressed) {
    switch (bits(compressed, 1, 0)) {
    case 0: return quadrant_0(compressed);
    case 1: return quadrant_1(compressed);
    default: return quadrant_2(compressed);
    }
}
