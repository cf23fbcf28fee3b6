// The C side of vector_bench.sv: random instructions, run on the reference model and on the RTL.
//
// Both see a window of RAM in which one page cannot be accessed and one cannot be written.
#ifndef TESTS_VECTOR_BENCH_H
#define TESTS_VECTOR_BENCH_H

#include "hart.h"

#define WINDOW_BASE UINT64_C(0x80000000)
enum { WINDOW_BYTES = 16 * PAGE_BYTES, FORBIDDEN_PAGE = 5, READ_ONLY_PAGE = 9 };

// The scalar register that an instruction's rs1 field names.
static inline uint64_t first_operand(const struct ref_hart *hart, uint32_t instruction) {
    bool from_fp = opcode_of(instruction) == OP_V && funct3_of(instruction) == OPFVF;
    return (from_fp ? hart->f : hart->x)[rs1_of(instruction)];
}

// stimulus.c
uint64_t draw_word(void);
unsigned draw_below(unsigned limit);
uint64_t draw_address(void);
uint64_t draw_data(void);
// Mostly legal under the hart's vtype. Sets the scalar registers that it reads.
uint32_t draw_instruction(struct ref_hart *hart);

// model.cpp: asks `goes_on` before each cycle.
void model_run(unsigned seed, bool (*goes_on)(void));

// main.c, called by the bench and by the RTL's probes.
unsigned bench_next(unsigned vlen, unsigned *instruction, uint64_t *rs1, uint64_t *rs2, unsigned *frm,
                    uint8_t *fp_enabled);
void bench_replied(uint8_t trapped, unsigned cause, uint64_t value);
void bench_result(uint8_t to_fp, unsigned rd, uint64_t value);
void bench_scalar_access(unsigned address, uint8_t write);
void bench_drained(uint64_t csrs, unsigned fflags, unsigned *vstart, unsigned *vxrm);
unsigned bench_permissions(uint64_t address);
uint64_t bench_read(unsigned address);
void bench_write(unsigned address, uint8_t mask, uint64_t data);
unsigned bench_random(void);
void probe_vector_write(unsigned hart, uint8_t tag, unsigned offset, uint8_t mask, uint64_t data);
void probe_vector_done(unsigned hart, uint8_t tag);

#endif
