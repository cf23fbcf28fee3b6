// What the parts of the random program generator share.
//
// A program is a list of blocks. An exception abandons the rest of its block, so a block may rely on its
// own earlier instructions, and on nothing else but the reserved registers.
#ifndef TESTS_RANDOM_GENERATOR_H
#define TESTS_RANDOM_GENERATOR_H

#include "hart.h"
#include "layout.h"

#include <stddef.h>

enum { RECENT_REGISTERS = 4 };

// The sections of the pool of operand values.
enum pool { POOL_INTEGERS, POOL_NARROW_INTEGERS, POOL_DOUBLES, POOL_FLOATS, POOL_INDICES, POOL_BITS, POOL_SECTIONS };

struct generator {
    uint64_t state;
    unsigned harts, hart;
    unsigned passes;
    unsigned vlen;  // 0 for no vector instructions.
    bool portable;  // Only what QEMU is a judge of, with the same result on any implementation.

    enum privilege privilege;
    bool paged;
    unsigned recent_x[RECENT_REGISTERS], recent_f[RECENT_REGISTERS], recent_v[RECENT_REGISTERS];
    uint32_t pinned;  // The `x` registers that the present block must not overwrite.
    struct decks *decks;
};

uint64_t random_bits(struct generator *g);
unsigned below(struct generator *g, unsigned limit);
bool one_in(struct generator *g, unsigned odds);

// Registers are chosen so that most instructions depend on one just before them.
unsigned x_source(struct generator *g);
unsigned x_destination(struct generator *g);
unsigned f_source(struct generator *g);
unsigned f_destination(struct generator *g);
// A register that nothing else in this block will write.
unsigned pin_register(struct generator *g);
void remember(unsigned recent[RECENT_REGISTERS], unsigned number);

// Writes a line of assembly. After printf's conversions, these are replaced at random:
//   {a|b|c} one of the choices      $d $s an `x` destination or source     $= the last `x` destination
//   $D $S   the same for `f`        $i $u an I-type or U-type immediate     $5 $6 a number of so many bits
//   $r      a rounding mode
void emit(struct generator *g, const char *format, ...) __attribute__((format(printf, 2, 3)));

// values.c
uint64_t random_value(struct generator *g, enum pool pool);
void emit_values(struct generator *g, enum pool pool, unsigned bytes);

// Pins a register that holds an address in the pool, which differs from one pass of the program to the next.
unsigned point_into_pool(struct generator *g, enum pool pool);
// Pins a register that holds an address on one of `pages` of the arena, from `first` on.
unsigned point_into_arena(struct generator *g, unsigned first, unsigned pages, unsigned alignment);

// Single instructions, for blocks to mix in.
void emit_integer(struct generator *g);
void emit_floating(struct generator *g);
void emit_access(struct generator *g, unsigned pointer, unsigned reach);

// Blocks.
void integer_block(struct generator *g);
void floating_block(struct generator *g);
void branch_block(struct generator *g);
void loop_block(struct generator *g);
void encoding_block(struct generator *g);
void memory_block(struct generator *g);
void atomic_block(struct generator *g);
void sharing_block(struct generator *g);
void wild_block(struct generator *g);
void code_block(struct generator *g);
void csr_block(struct generator *g);
void dirtying_block(struct generator *g);
void enabling_block(struct generator *g);
void system_block(struct generator *g);
void environment_block(struct generator *g);  // Must follow an ecall.
void vector_block(struct generator *g);
void vector_encoding_block(struct generator *g);

struct decks *shuffle_decks(bool portable, uint64_t seed);  // Release with free().

#endif
