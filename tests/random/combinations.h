// Every legal combination of vector instruction, element width and mask.
#ifndef TESTS_RANDOM_COMBINATIONS_H
#define TESTS_RANDOM_COMBINATIONS_H

#include <stddef.h>
#include <stdint.h>

enum { MAX_COMBINATIONS = 8192 };

struct combination {
    uint32_t pattern;  // The instruction, with zero in each field that names a register or an immediate.
    unsigned sew_code;
};

// Fills `all` and returns their number.
size_t list_combinations(struct combination all[MAX_COMBINATIONS]);

// The bits of a legal instruction other than vset* that its pattern leaves out.
uint32_t operand_fields(uint32_t instruction);

// Writes its mnemonic.
void name_vector_instruction(uint32_t instruction, char *text, size_t size);

#endif
