// What the three parts of the bench share: the model, the oracle and the checks on a result.
#ifndef TESTS_ARITHMETIC_BENCH_H
#define TESTS_ARITHMETIC_BENCH_H

#include "hart.h"
#include "model.h"
#include "operands.h"

enum { VLEN = 512, PATIENCE = 200 };

// The registers that the bench's instructions name.
enum { RS1 = 1, RS2 = 2, RS3 = 3, VD = 8, VS2 = 16, VS1 = 24 };

struct bench {
    struct model *model;
    struct dice dice;
    const char *part;
    uint64_t seed, cases;
    uint64_t cycle, issued, checked;
    uint64_t raised[6];  // How many results had each flag.

    struct ref_hart hart;
    uint32_t instruction;
    uint64_t v[32][VLEN / 64];
};

// A problem that a unit has taken.
struct pending {
    bool valid;
    struct problem problem;
    struct answer expected;
    uint64_t compared;  // The bits of the value, or of the mask, that count.
    bool in_mask;
    uint64_t earliest, latest;  // Cycles.
};

// Runs the reference model on the problem. False if it calls the instruction illegal.
bool consult_oracle(struct bench *bench, const struct problem *problem, unsigned vlmul, struct answer *answer);

// Says what went wrong and how to repeat it, and ends the program.
_Noreturn void fail(const struct bench *bench, const struct problem *problem, const char *what);

// Holds a unit's result, and the cycle that it came in, against what was expected.
void check(struct bench *bench, struct pending *pending, const struct answer *seen);
void check_not_late(const struct bench *bench, const struct pending *pending);

// NaN-boxes a single; now and then, wrongly.
uint64_t box(struct dice *dice, unsigned bits, uint64_t value);

void test_fpu(struct bench *bench);
void test_divider(struct bench *bench);
void test_lane(struct bench *bench, bool floats);

#endif
