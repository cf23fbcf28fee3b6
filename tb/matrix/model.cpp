// Binds model.h to Verilator's class for matrix_bench.sv.
#include "model.h"
#include "Vmatrix_bench.h"

namespace {
struct Model : pins {
    Vmatrix_bench top;
};
}  // namespace

pins *model_create(int seed) {
    Verilated::randReset(2);
    Verilated::randSeed(seed);
    auto *model = new Model();
#define BIND_PIN(type, name) model->name = &model->top.name;
    MATRIX_PINS(BIND_PIN)
    model->line_data = reinterpret_cast<uint8_t *>(model->top.line_data.data());
    model->write_data = reinterpret_cast<uint8_t *>(model->top.write_data.data());
    return model;
}

void model_tick(pins *pins) {
    Vmatrix_bench &top = static_cast<Model *>(pins)->top;
    top.clk = 0;
    top.eval();
    top.clk = 1;
    top.eval();
}
