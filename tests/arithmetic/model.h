// The ports of arithmetic_bench.sv, for C.
#ifndef TESTS_ARITHMETIC_MODEL_H
#define TESTS_ARITHMETIC_MODEL_H

#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

enum unit { LANE_ADD, LANE_MULTIPLY, LANE_DIVIDE, FPU, DIVIDER, UNITS };

// One instruction and everything that it reads.
struct problem {
    uint32_t instruction;
    unsigned frm, vxrm, sew;  // As encoded: SEW is 8 << sew.
    uint64_t x, a, b, c;
    unsigned vl, active, mask;
};

struct decoded {
    bool legal, writes_mask, mask_logic, reduction, use_mask;
    enum unit pipe;
    unsigned a_bits, b_bits, result_bits, widest_bits;
};

struct answer {
    uint64_t value;
    unsigned flags;  // vxsat above fflags.
    unsigned mask;   // Of the add pipe.
    unsigned rd;     // Of the FPU; the `f` registers are 32 to 63.
};

struct model;

struct model *model_create(void);
void model_destroy(struct model *model);

struct decoded model_decode(struct model *model, const struct problem *problem);

// Begins a cycle, offering the problem to the units in `offered`. Returns those that are ready.
unsigned model_offer(struct model *model, const struct problem *problem, unsigned offered, bool take_quotient);
// Whether the unit has a result in this cycle.
bool model_answer(const struct model *model, enum unit unit, struct answer *answer);
bool model_fpu_is_idle(const struct model *model);
void model_end_cycle(struct model *model);

#ifdef __cplusplus
}
#endif
#endif
