#include "combinations.h"

#include "hart.h"
#include "vector_table.h"

#include <stdio.h>

enum { VD = 31 << 7, VS1 = 31 << 15, VS2 = 31 << 20 };

uint32_t operand_fields(uint32_t instruction) {
    if (opcode_of(instruction) != OP_V) return VD | VS1 | (bits(instruction, 27, 26) != 0 ? VS2 : 0);
    const struct vector_instruction *row = ref_vector_lookup(instruction);
    return VD | (row->traits & SELECTED ? 0 : VS1) | (row->vs2 == UNUSED ? 0 : VS2);
}

// Groups that start at v8, v16 and v24 are aligned and apart, so only widths can make them illegal.
static size_t add_widths(struct combination *all, size_t count, uint32_t pattern) {
    uint32_t instruction = pattern | (r_type(0, 0, 0, 8, 24, 16) & operand_fields(pattern));
    for (unsigned sew_code = 0; sew_code < 4; sew_code++) {
        bool legal = false;
        for (unsigned eighths = 1U << sew_code; eighths <= 8; eighths *= 2) {
            legal |= ref_vector_is_legal(sew_code << 3 | (unsigned)(__builtin_ctz(eighths) + 5) % 8, instruction);
        }
        if (legal) all[count++] = (struct combination){pattern, sew_code};
    }
    return count;
}

size_t list_combinations(struct combination all[MAX_COMBINATIONS]) {
    size_t count = 0;
    for (unsigned funct7 = 0; funct7 < 128; funct7++) {
        for (unsigned funct3 = 0; funct3 < 8; funct3++) {
            for (unsigned field = 0; field < 32; field++) {
                const uint32_t patterns[] = {r_type(OP_V, funct3, funct7, 0, field, 0),
                                             r_type(LOAD_FP, funct3, funct7, 0, 0, field),
                                             r_type(STORE_FP, funct3, funct7, 0, 0, field)};
                for (unsigned i = 0; i < 3; i++) {
                    bool known = i == 0 ? ref_vector_lookup(patterns[i]) != NULL : is_vector(patterns[i]);
                    if (known && !(patterns[i] & operand_fields(patterns[i])))
                        count = add_widths(all, count, patterns[i]);
                }
            }
        }
    }
    return count;
}

void name_vector_instruction(uint32_t instruction, char *text, size_t size) {
    static const char *const forms[] = {"vv", "vv", "vv", "vi", "vx", "vf", "vx"};
    static const char *const modes[] = {"", "ux", "s", "ox"};
    if (opcode_of(instruction) == OP_V) {
        snprintf(text, size, "%s (%s)", ref_vector_lookup(instruction)->name, forms[funct3_of(instruction)]);
        return;
    }
    char direction = opcode_of(instruction) == LOAD_FP ? 'l' : 's';
    unsigned mop = bits(instruction, 27, 26);
    unsigned fields = bits(instruction, 31, 29) + 1;
    unsigned width = 8U << bits(instruction, 13, 12);
    unsigned variant = mop == 0 ? rs2_of(instruction) : 0;
    char segment[8] = "";
    if (fields > 1) snprintf(segment, sizeof segment, "seg%u", fields);
    if (variant == 0x08)
        snprintf(text, size, "v%c%ure%u.v", direction, fields, width);
    else if (variant == 0x0b)
        snprintf(text, size, "v%cm.v", direction);
    else
        snprintf(text, size, "v%c%s%se%s%u%s.v", direction, modes[mop], segment, mop % 2 ? "i" : "", width,
                 variant ? "ff" : "");
}
