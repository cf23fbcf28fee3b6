// Checks the arithmetic units against the reference model, whose floating point is MPFR's.
//
//   arithmetic fpu|divider|lane-integers|lane-floats CASES SEED
#include "bench.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static uint16_t fetch(void *context, uint32_t address) {
    const struct bench *bench = context;
    return (uint16_t)(bench->instruction >> (8 * (address & 2)));
}

bool consult_oracle(struct bench *bench, const struct problem *problem, unsigned vlmul, struct answer *answer) {
    struct ref_hart *hart = &bench->hart;
    unsigned opcode = opcode_of(problem->instruction);
    bench->instruction = problem->instruction;
    hart->pc = UINT64_C(0x80000000);
    hart->mstatus = STATUS_FS | STATUS_VS;
    hart->frm = problem->frm;
    hart->vxrm = problem->vxrm;
    hart->fflags = hart->vxsat = 0;
    hart->vl = problem->vl;
    hart->vtype = problem->sew << 3 | vlmul;
    hart->x[RS1] = opcode == OP || opcode == OP_32 ? problem->a : problem->x;
    hart->x[RS2] = problem->b;
    hart->f[RS1] = opcode == OP_V ? problem->x : problem->a;
    hart->f[RS2] = problem->b;
    hart->f[RS3] = problem->c;
    bench->v[0][0] = problem->mask;
    bench->v[VS2][0] = problem->a;
    bench->v[VS1][0] = problem->b;
    bench->v[VD][0] = problem->c;
    ref_step(hart);

    unsigned rd = rd_of(problem->instruction);
    bool to_f = hart->outcome.writes == REF_F;
    uint64_t value = opcode == OP_V ? bench->v[VD][0] : to_f ? hart->f[rd] : hart->x[rd];
    *answer = (struct answer){value, hart->vxsat << 5 | hart->fflags, (uint8_t)value, to_f ? 32 + rd : rd};
    return !hart->outcome.trapped;
}

_Noreturn void fail(const struct bench *bench, const struct problem *p, const char *what) {
    fprintf(stderr,
            "%s\n  instruction %08" PRIx32 ", frm %u, vxrm %u, SEW %u, vl %u, v0 %02x\n  x %016" PRIx64
            "  a %016" PRIx64 "  b %016" PRIx64 "  c %016" PRIx64 "\nrepeat with: arithmetic %s %" PRIu64 " %" PRIu64
            "\n",
            what, p->instruction, p->frm, p->vxrm, 8U << p->sew, p->vl, p->mask, p->x, p->a, p->b, p->c, bench->part,
            bench->cases, bench->seed);
    exit(EXIT_FAILURE);
}

void check(struct bench *bench, struct pending *pending, const struct answer *seen) {
    if (!pending->valid) fail(bench, &pending->problem, "a result that nobody asked for");
    if (bench->cycle < pending->earliest) fail(bench, &pending->problem, "a result came early");
    uint64_t value = (pending->in_mask ? seen->mask : seen->value) & pending->compared;
    uint64_t expected = pending->expected.value & pending->compared;
    if (value != expected || seen->flags != pending->expected.flags) {
        fprintf(stderr, "RTL %016" PRIx64 " flags %02x, reference %016" PRIx64 " flags %02x\n", value, seen->flags,
                expected, pending->expected.flags);
        fail(bench, &pending->problem, "a wrong result");
    }
    for (unsigned flag = 0; flag < 6; flag++) bench->raised[flag] += bit(seen->flags, flag);
    bench->checked++;
    pending->valid = false;
}

void check_not_late(const struct bench *bench, const struct pending *pending) {
    if (pending->valid && bench->cycle >= pending->latest) fail(bench, &pending->problem, "a result is late");
}

uint64_t box(struct dice *dice, unsigned bits, uint64_t value) {
    if (bits == 64) return value;
    return value | (roll_below(dice, 32) == 0 ? edgy_integer(dice, 32) : UINT32_MAX) << 32;
}

int main(int argc, char **argv) {
    static const struct ref_environment environment = {.fetch = fetch};
    static struct bench bench;
    if (argc == 4) {
        bench.part = argv[1];
        bench.cases = strtoull(argv[2], NULL, 10);
        bench.seed = bench.dice.state = strtoull(argv[3], NULL, 10);
    }
    bench.hart = (struct ref_hart){.environment = &environment, .context = &bench, .vlen = VLEN};
    bench.hart.v = (uint8_t *)bench.v;
    ref_reset(&bench.hart, 0, 0);
    bench.model = model_create();
    if (bench.cases > 0) {
        if (strcmp(bench.part, "fpu") == 0) test_fpu(&bench);
        if (strcmp(bench.part, "divider") == 0) test_divider(&bench);
        if (strcmp(bench.part, "lane-integers") == 0) test_lane(&bench, false);
        if (strcmp(bench.part, "lane-floats") == 0) test_lane(&bench, true);
    }
    model_destroy(bench.model);
    if (bench.checked == 0) {
        fprintf(stderr, "usage: arithmetic fpu|divider|lane-integers|lane-floats CASES SEED\n");
        return 2;
    }

    static const char *const flags[] = {"inexact", "underflow", "overflow", "divide by zero", "invalid", "saturated"};
    printf("%" PRIu64 " cases agree", bench.checked);
    for (unsigned flag = 0; flag < 6; flag++) {
        if (bench.raised[flag] > 0) printf(", %" PRIu64 " %s", bench.raised[flag], flags[flag]);
    }
    printf("\n");
    return EXIT_SUCCESS;
}
