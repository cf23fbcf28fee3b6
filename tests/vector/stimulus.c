// Random vector instructions, crowded onto few registers and addresses so that they collide.
#include "bench.h"
#include "vector.h"

#include <stdlib.h>

uint64_t draw_word(void) { return (uint64_t)mrand48() << 32 ^ (uint32_t)mrand48(); }

unsigned draw_below(unsigned limit) { return (unsigned)lrand48() % limit; }

// Near the last one, near the edge of a page, or anywhere.
uint64_t draw_address(void) {
    static unsigned offset;
    switch (draw_below(8)) {
    case 0: offset = draw_below(WINDOW_BYTES); break;
    case 1: offset = draw_below(16) * PAGE_BYTES - draw_below(200); break;
    case 2: offset &= ~0U << draw_below(7); break;
    case 3: offset += draw_below(128) - 64; break;
    default: break;
    }
    offset %= WINDOW_BYTES;
    return WINDOW_BASE + offset;
}

// Small indices, sparse and dense masks, and floats whose sums round, as well as noise.
uint64_t draw_data(void) {
    uint64_t word = draw_word();
    switch (draw_below(8)) {
    case 0: return word & ones(draw_below(10));
    case 1: return word & UINT64_C(0x0007000f001f0307);
    case 2: return word & draw_word() & draw_word() & draw_word();
    case 3: return ~(word & draw_word() & draw_word());
    case 4:
    case 5: return merge(word, UINT64_C(0x4000000040000000), UINT64_C(0x7f0000007c000000));
    default: return word;
    }
}

static unsigned draw_register(void) {
    static const uint8_t favourites[] = {0, 0, 8, 8, 8, 16, 16, 24, 4, 12, 2, 10, 14, 1, 9, 15};
    return draw_below(4) ? favourites[draw_below(sizeof favourites)] : draw_below(32);
}

static uint32_t draw_configuration(struct ref_hart *hart) {
    unsigned vtype = 0;
    do vtype = (draw_below(256) & ~0x20U) | (draw_below(64) ? 0 : 1U << draw_below(11));
    while (!ref_vtype_is_legal(vtype) && draw_below(16));
    unsigned vlmax = ref_vtype_is_legal(vtype) ? (unsigned)vlmax_of(hart->vlen, vtype) : 1;
    hart->x[1] = draw_below(16) ? draw_below(vlmax + vlmax / 4 + 2) : draw_word();
    hart->x[2] = draw_below(32) ? vtype : draw_word();
    switch (draw_below(8)) {
    case 0: return r_type(OP_V, OPCFG, draw_below(32) ? 0x40 : 0x40 + draw_below(32), 3, 1, 2);
    case 1: return i_type(OP_V, OPCFG, 3, draw_below(32), 0xc00 | vtype);
    case 2: return i_type(OP_V, OPCFG, draw_below(4) ? 3 : 0, 0, vtype);
    default: return i_type(OP_V, OPCFG, 3, 1, vtype);
    }
}

static uint32_t draw_access(void) {
    static const uint8_t widths[] = {0, 5, 6, 7}, unit_strides[] = {0, 0, 0, 0, 8, 8, 11, 16};
    unsigned mode = draw_below(2) ? 0 : draw_below(4);
    unsigned rs2 = mode == 0 ? unit_strides[draw_below(sizeof unit_strides)] : mode == 2 ? 2 : draw_register();
    unsigned fields = draw_below(3) ? 0 : draw_below(8);
    return r_type(draw_below(5) < 3 ? LOAD_FP : STORE_FP, widths[draw_below(4)],
                  fields << 4 | mode << 1 | (draw_below(3) != 0), draw_register(), 1, rs2);
}

// Half of the time, one of the operations that cross lanes or a reduction.
static const struct vector_instruction *draw_row(void) {
    for (bool crosses = draw_below(2);;) {
        const struct vector_instruction *row = &ref_vector_table[draw_below((unsigned)ref_vector_table_length)];
        if (!crosses || row->operation >= V_GATHER || row->vd == FIRST || row->vd == FIRST_WIDE) return row;
    }
}

static uint32_t draw_operation(const struct vector_instruction *row) {
    unsigned form = 0;
    do form = draw_below(OPCFG);
    while (!bit(row->forms, form));
    return r_type(OP_V, form, row->funct6 << 1 | (draw_below(3) != 0), draw_register(),
                  row->traits & SELECTED ? row->selector : draw_register(), row->vs2 == UNUSED ? 0 : draw_register());
}

// A few are left illegal, and a few have a bit flipped, which reaches the reserved encodings.
static uint32_t draw_legal(const struct ref_hart *hart, bool access) {
    const struct vector_instruction *row = draw_row();
    uint32_t instruction = 0;
    for (unsigned tries = draw_below(16) ? 40 : 1; tries > 0; tries--) {
        if (tries % 8 == 0) row = draw_row();
        instruction = access ? draw_access() : draw_operation(row);
        if (ref_vector_is_legal(hart->vtype, instruction)) break;
    }
    return draw_below(16) ? instruction : instruction ^ 1U << (15 + draw_below(17));
}

uint32_t draw_instruction(struct ref_hart *hart) {
    static uint32_t postponed;
    bool stuck = hart->vstart != 0 || hart->vtype == VTYPE_ILLEGAL;
    if (postponed == 0 && draw_below(stuck ? 3 : 8) == 0) return draw_configuration(hart);

    uint32_t instruction = postponed ? postponed : draw_legal(hart, draw_below(stuck ? 1 : 3) == 0);
    uint64_t scalar = draw_below(2) ? draw_data() : draw_below(2 + (unsigned)hart->vl * 2);
    if (opcode_of(instruction) != OP_V) {
        // Most indices must be cut down to size first, or the access would fault at once.
        if (postponed == 0 && bit(instruction, 26) && draw_below(8)) {
            postponed = instruction;
            hart->x[1] = draw_below(2) ? 0x1f8 : 0x7f;
            return r_type(OP_V, OPIVX, 0x09 << 1 | 1, rs2_of(instruction), 1, rs2_of(instruction));
        }
        postponed = 0;
        scalar = draw_address();
        hart->x[2] = sext(draw_word(), 1 + draw_below(9)) << draw_below(4);
    }
    if (rs1_of(instruction) != 0) hart->x[rs1_of(instruction)] = scalar;
    hart->f[rs1_of(instruction)] = draw_data() | (sew_of(hart->vtype) == 32 && draw_below(16) ? ~ones(32) : 0);
    return instruction;
}
