// The core's units: the FPU, with every kind of instruction in flight together, and the divider.
#include "bench.h"

enum { FDIV = 0x03, FCVT_FORMAT = 0x08, FSQRT = 0x0b, FCVT_TO_INTEGER = 0x18, FCVT_FROM_INTEGER = 0x1a };

// By funct5; the four fused opcodes stand apart.
static unsigned fpu_latency(uint32_t instruction) {
    if (opcode_of(instruction) != OP_FP) return 4;
    switch (bits(instruction, 31, 27)) {
    case 0x02: return 4;
    case FDIV:
    case FSQRT: return bit(instruction, 25) ? 23 : 13;
    case 0x00:
    case 0x01:
    case FCVT_FORMAT:
    case FCVT_TO_INTEGER:
    case FCVT_FROM_INTEGER: return 3;
    default: return 1;
    }
}

// Every value of every field that is not a register number.
static void check_fpu_decoder(struct bench *bench) {
    static const unsigned opcodes[] = {OP_FP, MADD, MSUB, NMSUB, NMADD};
    for (unsigned i = 0; i < 5U << 15; i++) {
        struct problem problem = {.frm = roll_below(&bench->dice, 8)};
        problem.instruction = r_type(opcodes[i >> 15], bits(i, 2, 0), bits(i, 9, 3), 4, RS1, bits(i, 14, 10));
        struct answer answer;
        if (model_decode(bench->model, &problem).legal != consult_oracle(bench, &problem, 0, &answer)) {
            fail(bench, &problem, "the decoder and the reference differ on whether this is legal");
        }
    }
}

// Not always a legal one.
static struct problem roll_fpu_problem(struct dice *dice, unsigned rd) {
    static const uint8_t functions[] = {0x00, 0x01, 0x02, 0x02, FDIV,        FSQRT,           0x04,
                                        0x05, 0x14, 0x1c, 0x1e, FCVT_FORMAT, FCVT_TO_INTEGER, FCVT_FROM_INTEGER};
    unsigned choice = roll_below(dice, sizeof functions + 4);
    bool fused = choice >= sizeof functions;
    unsigned opcode = fused ? MADD + 4 * (choice - sizeof functions) : OP_FP;
    unsigned function = fused ? RS3 : functions[choice];
    unsigned format = roll_below(dice, 2), rs2 = function <= 0x05 || function == 0x14 ? RS2 : 0;
    if (function == FCVT_FORMAT) rs2 = !format;
    if (function == FCVT_TO_INTEGER || function == FCVT_FROM_INTEGER) rs2 = roll_below(dice, 4);
    unsigned funct3 = roll_below(dice, 6);

    struct problem problem = {.frm = roll_below(dice, 5)};
    problem.instruction = r_type(opcode, funct3 == 5 ? 7 : funct3, function << 2 | format, rd, RS1, rs2);
    unsigned width = 32U << (function == FCVT_FORMAT ? rs2 : format);
    uint64_t values[3];
    edgy_floats(dice, width, width, values);
    problem.a = box(dice, width, values[0]);
    problem.b = box(dice, width, values[1]);
    problem.c = box(dice, width, values[2]);
    problem.x = edgy_integer(dice, 64);
    if (roll_below(dice, 3) == 0) problem.x = problem.x << 32 | edgy_integer(dice, 32);
    return problem;
}

void test_fpu(struct bench *bench) {
    struct pending pending[32] = {0}, next = {0};  // By rd.
    unsigned rd = 0;
    check_fpu_decoder(bench);
    for (; bench->checked < bench->cases; bench->cycle++) {
        while (!next.valid && bench->issued < bench->cases) {
            do rd = rd % 31 + 1;
            while (pending[rd].valid);
            next.problem = roll_fpu_problem(&bench->dice, rd);
            next.valid = consult_oracle(bench, &next.problem, 0, &next.expected);
            next.latest = bench->cycle + PATIENCE;
        }
        bool offering = next.valid && roll_below(&bench->dice, 16) != 0;
        bool ready = bit(model_offer(bench->model, &next.problem, offering << FPU, false), FPU);
        if (model_fpu_is_idle(bench->model) != (bench->checked == bench->issued)) {
            fail(bench, &next.problem, "`idle` is wrong");
        }

        struct answer seen;
        if (model_answer(bench->model, FPU, &seen)) {
            struct pending *own = &pending[seen.rd % 32];
            if (seen.rd != own->expected.rd) fail(bench, &own->problem, "a result went to the wrong register");
            if (bench->cycle > own->latest) check_not_late(bench, own);
            check(bench, own, &seen);
        }
        check_not_late(bench, &pending[bench->cycle % 32]);
        check_not_late(bench, &next);

        if (offering && ready) {
            // A division may have to let the four results before it go first.
            unsigned latency = fpu_latency(next.problem.instruction);
            next.compared = UINT64_MAX;
            next.earliest = bench->cycle + latency;
            next.latest = next.earliest + (latency > 4 ? 4 : 0);
            pending[rd] = next;
            next.valid = false;
            bench->issued++;
        }
        model_end_cycle(bench->model);
    }
}

void test_divider(struct bench *bench) {
    struct dice *dice = &bench->dice;
    while (bench->checked < bench->cases) {
        bool narrow = roll_below(dice, 2);
        unsigned width = narrow && roll_below(dice, 2) ? 32 : 64;
        struct pending pending = {.valid = true, .compared = UINT64_MAX};
        struct problem *problem = &pending.problem;
        problem->instruction = r_type(narrow ? OP_32 : OP, 4 + roll_below(dice, 4), 1, 4, RS1, RS2);
        problem->a = edgy_integer(dice, width);
        problem->b = edgy_partner(dice, width, problem->a);
        consult_oracle(bench, problem, 0, &pending.expected);
        pending.earliest = bench->cycle + 3;
        pending.latest = pending.earliest + (narrow ? 16 : 32);

        for (bool first = true; pending.valid; first = false, bench->cycle++) {
            bool take = roll_below(dice, 4) != 0;
            bool ready = bit(model_offer(bench->model, problem, first << DIVIDER, take), DIVIDER);
            if (ready != first) fail(bench, problem, "`in_ready` is wrong");
            struct answer seen;
            bool done = model_answer(bench->model, DIVIDER, &seen);
            if (done && take) check(bench, &pending, &seen);
            if (!done) check_not_late(bench, &pending);
            model_end_cycle(bench->model);
        }
    }
}
