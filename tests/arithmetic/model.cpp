// Binds model.h to Verilator's class for arithmetic_bench.sv.
#include "model.h"
#include "Varithmetic_bench.h"

struct model {
    Varithmetic_bench top;
};

model *model_create(void) {
    Verilated::randReset(2);
    Verilated::randSeed(1);
    auto *made = new model();
    const problem nothing = {};
    made->top.rst = 1;
    model_offer(made, &nothing, 0, false);
    model_end_cycle(made);
    made->top.rst = 0;
    return made;
}

void model_destroy(model *model) { delete model; }

decoded model_decode(model *model, const problem *problem) {
    model_offer(model, problem, 0, false);
    const Varithmetic_bench &top = model->top;
    return {top.legal != 0, top.writes_mask != 0, top.mask_logic != 0, top.reduction != 0,  top.use_mask != 0,
            unit(top.pipe), 8U << top.widths[0],  8U << top.widths[1], 8U << top.widths[2], 8U << top.widths[3]};
}

unsigned model_offer(model *model, const problem *problem, unsigned offered, bool take_quotient) {
    Varithmetic_bench &top = model->top;
    top.instruction = problem->instruction;
    top.frm = problem->frm;
    top.vxrm = problem->vxrm;
    top.sew = problem->sew;
    top.x = problem->x;
    top.a = problem->a;
    top.b = problem->b;
    top.c = problem->c;
    top.active = problem->active;
    top.mask = problem->mask;
    top.offered = offered;
    top.take_quotient = take_quotient;
    top.clk = 0;
    top.eval();
    return top.ready;
}

bool model_answer(const model *model, unit unit, answer *answer) {
    const Varithmetic_bench &top = model->top;
    *answer = {top.result[unit], top.flags[unit], top.result_mask, top.fpu_register};
    return (top.done >> unit & 1) != 0;
}

bool model_fpu_is_idle(const model *model) { return model->top.fpu_idle != 0; }

void model_end_cycle(model *model) {
    model->top.clk = 1;
    model->top.eval();
}
