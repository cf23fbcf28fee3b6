// Binds model.h to Verilator's class for single_stage_bench.sv.
#include "Vsingle_stage_bench.h"
#include "model.h"

namespace {
struct Model : single_stage {
    Vsingle_stage_bench top;

    void tick(bool load, unsigned choice) {
        top.load = load;
        top.choice = choice;
        for (bool level : {false, true}) {
            top.clk = level;
            top.eval();
        }
    }
};
}  // namespace

single_stage *single_stage_create(void) {
    auto *model = new Model();
    model->tick(true, 0);
    *static_cast<single_stage *>(model) = {NOC_NAME, NOC_PORTS, model->top.functions, &model->top.held[0]};
    return model;
}

void single_stage_load(single_stage *network) { static_cast<Model *>(network)->tick(true, 0); }
void single_stage_step(single_stage *network, unsigned choice) { static_cast<Model *>(network)->tick(false, choice); }
void single_stage_destroy(single_stage *network) { delete static_cast<Model *>(network); }
