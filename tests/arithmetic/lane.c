// A lane's three pipes, on words of every instruction at every width, back to back.
#include "bench.h"

#include <stdio.h>

enum { MOST_KINDS = 2048, DEPTH = 8, LMUL_8 = 3 };

// An instruction in one form, at one SEW, masked or not.
struct kind {
    struct problem problem;
    struct decoded decoded;
};

static bool is_float(unsigned funct3) { return funct3 == OPFVV || funct3 == OPFVF; }

// The instructions that move data between elements, which are not the lanes' work.
static bool crosses_lanes(unsigned funct3, unsigned funct6) {
    if (funct6 == 0x0e || funct6 == 0x0f) return true;
    if (is_float(funct3)) return funct6 == 0x10;
    if (funct3 == OPMVV || funct3 == OPMVX) return funct6 == 0x10 || funct6 == 0x14 || funct6 == 0x17;
    return funct6 == 0x0c || (funct6 == 0x27 && funct3 == OPIVI);
}

// Tries every encoding on the decoder and the reference, and keeps the legal ones.
static unsigned find_kinds(struct bench *bench, bool floats, struct kind *kinds) {
    unsigned count = 0;
    for (unsigned i = 0; i < OPCFG << 14; i++) {
        unsigned vs1 = bits(i, 4, 0), funct7 = bits(i, 11, 5), funct6 = funct7 >> 1, funct3 = i >> 14;
        bool unary = (funct3 == OPFVV || funct3 == OPMVV) && (funct6 == 0x12 || funct6 == 0x13);
        if (is_float(funct3) != floats || (!unary && vs1 != (funct3 < OPIVI ? VS1 : RS1))) continue;
        bool is_move = funct7 == (0x17 << 1 | 1);
        struct problem problem = {.sew = bits(i, 13, 12), .vl = 1};
        problem.instruction = r_type(OP_V, funct3, funct7, VD, vs1, is_move ? 0 : VS2);
        struct decoded decoded = model_decode(bench->model, &problem);
        struct answer answer;
        if (decoded.legal != (!crosses_lanes(funct3, funct6) && consult_oracle(bench, &problem, 0, &answer))) {
            fail(bench, &problem, "the decoder and the reference differ on whether this is legal");
        }
        // Leaving elements out of a reduction is the sequencer's work.
        if (decoded.legal && (!decoded.reduction || bit(funct7, 0))) kinds[count++] = (struct kind){problem, decoded};
    }
    return count;
}

static void put(uint64_t *word, unsigned element, unsigned bits, uint64_t value) {
    unsigned place = element * bits % 64;
    *word = merge(*word, value << place, ones(bits) << place);
}

// A source of a conversion may be an integer, and one of an addition may be wider than the other.
static void roll_float_element(struct dice *dice, const struct decoded *d, bool from_integer, uint64_t values[3]) {
    unsigned narrowest = d->a_bits < d->b_bits ? d->a_bits : d->b_bits;
    if (from_integer) {
        values[0] = edgy_integer(dice, d->a_bits);
    } else if (narrowest < 32 || (d->a_bits > d->result_bits && !d->writes_mask)) {
        edgy_floats(dice, d->a_bits, d->a_bits, values);
    } else {
        edgy_floats(dice, narrowest, d->widest_bits, values);
        if (d->a_bits > narrowest) values[0] = values[2];
        if (d->b_bits > narrowest) values[1] = values[2];
    }
}

static void roll_operands(struct dice *dice, const struct decoded *d, unsigned elements, struct problem *problem) {
    unsigned funct3 = funct3_of(problem->instruction);
    bool from_integer = bits(problem->instruction, 31, 26) == 0x12 && bits(problem->instruction, 17, 16) == 1;
    problem->a = roll(dice);
    problem->b = roll(dice);
    problem->c = roll(dice);
    problem->x = roll(dice);
    for (unsigned i = 0; i < elements; i++) {
        uint64_t values[3] = {0};
        if (is_float(funct3)) {
            roll_float_element(dice, d, from_integer, values);
        } else {
            values[0] = edgy_integer(dice, d->a_bits);
            values[1] = edgy_partner(dice, d->b_bits, values[0]);
            values[2] = edgy_integer(dice, d->result_bits);
        }
        // Half of the multiply-adds take their addend from vs2.
        bool swap = d->pipe == LANE_MULTIPLY && bits(problem->instruction, 31, 28) == 0xa;
        put(&problem->a, i, d->a_bits, values[swap ? 2 : 0]);
        put(&problem->b, i, d->b_bits, values[1]);
        put(&problem->c, i, d->result_bits, values[swap ? 0 : 2]);
    }
    put(&problem->x, 0, d->b_bits, problem->b);
    if (funct3 == OPFVF) problem->x = box(dice, d->b_bits, zext(problem->b, d->b_bits));
}

// From the cycle in which a pipe takes a word to that of its result.
static unsigned latency_of(const struct kind *kind) {
    unsigned bits = kind->decoded.widest_bits;
    if (kind->decoded.pipe != LANE_DIVIDE) return kind->decoded.pipe == LANE_ADD ? 3 : 4;
    if (is_float(funct3_of(kind->problem.instruction))) return bits == 64 ? 25 : 29;
    return 1 + 64 / bits * (4 + bits / 2);
}

static struct pending roll_problem(struct bench *bench, const struct kind *kind) {
    struct dice *dice = &bench->dice;
    const struct decoded *d = &kind->decoded;
    struct pending pending = {.valid = true, .problem = kind->problem, .in_mask = d->writes_mask};
    struct problem *problem = &pending.problem;
    unsigned elements = d->reduction ? 1 : 64 / d->widest_bits;
    if (funct3_of(problem->instruction) == OPIVI) problem->instruction ^= roll_below(dice, 32) << 15;
    problem->frm = roll_below(dice, 5);
    problem->vxrm = roll_below(dice, 4);
    problem->mask = roll_below(dice, 256);
    problem->vl = roll_below(dice, 4) == 0 ? 1 + roll_below(dice, elements) : elements;
    problem->active = ones(problem->vl) & (bit(problem->instruction, 25) || d->use_mask ? 0xff : problem->mask);
    roll_operands(dice, d, elements, problem);

    for (unsigned i = 0; i < elements; i++) {
        if (bit(problem->active, i)) put(&pending.compared, i, d->writes_mask ? 1 : d->result_bits, UINT64_MAX);
    }
    if (d->mask_logic) {
        problem->vl = 64;
        pending.compared = UINT64_MAX;
    }
    // The reference leaves the flags of an unordered sum open, but two terms have only one order.
    struct problem ordered = *problem;
    if (d->reduction && is_float(funct3_of(problem->instruction)) && !bit(problem->instruction, 28)) {
        ordered.instruction |= 1U << 27;
    }
    consult_oracle(bench, &ordered, d->mask_logic ? LMUL_8 : 0, &pending.expected);
    return pending;
}

void test_lane(struct bench *bench, bool floats) {
    static struct kind kinds[MOST_KINDS];
    static struct pending queues[LANE_DIVIDE + 1][DEPTH];
    unsigned taken[LANE_DIVIDE + 1] = {0}, answered[LANE_DIVIDE + 1] = {0};
    unsigned count = find_kinds(bench, floats, kinds);
    printf("%u combinations of instruction, form, SEW and masking\n", count);

    const struct kind *kind = kinds;
    struct pending next = {0};
    for (; bench->checked < bench->cases; bench->cycle++) {
        if (!next.valid && bench->issued < bench->cases) {
            kind = &kinds[bench->issued < count ? bench->issued : roll_below(&bench->dice, count)];
            next = roll_problem(bench, kind);
        }
        enum unit pipe = kind->decoded.pipe;
        bool offering = next.valid && roll_below(&bench->dice, 16) != 0;
        bool ready = bit(model_offer(bench->model, &next.problem, offering << pipe, false), pipe);
        for (enum unit unit = LANE_ADD; unit <= LANE_DIVIDE; unit++) {
            struct answer seen;
            if (model_answer(bench->model, unit, &seen)) check(bench, &queues[unit][answered[unit]++ % DEPTH], &seen);
            check_not_late(bench, &queues[unit][answered[unit] % DEPTH]);
        }
        if (!ready && taken[pipe] == answered[pipe]) fail(bench, &next.problem, "an empty pipe is not ready");
        if (offering && ready) {
            next.earliest = next.latest = bench->cycle + latency_of(kind);
            queues[pipe][taken[pipe]++ % DEPTH] = next;
            next.valid = false;
            bench->issued++;
        }
        model_end_cycle(bench->model);
    }
}
