// Binds model.h to Verilator's class for coherence_bench.sv.
#include "model.h"

#include <cstring>

#include "Vcoherence_bench.h"
#include "Vcoherence_bench__Dpi.h"

extern "C" {
#include "probes.h"
}

struct bench_model {
    Vcoherence_bench top;
};

bench_model *bench_model_create(uint32_t seed, uint32_t settings, bench_pins *pins) {
    Verilated::defaultContextp()->threads(1);
    Verilated::randReset(2);
    Verilated::randSeed(static_cast<int>(seed % INT32_MAX) + 1);
    Verilated::fatalOnError(false);
    auto *model = new bench_model();
    Vcoherence_bench &top = model->top;
    top.settings = settings;

    static_assert(sizeof top.drive[0] == sizeof(hart_drive) && sizeof top.view[0] == sizeof(hart_view));
    std::memset(&top.drive[0], 0, sizeof top.drive);
    pins->drive = reinterpret_cast<hart_drive *>(&top.drive[0]);
    pins->view = reinterpret_cast<hart_view *>(&top.view[0]);

#define BIND(type, name) *(pins->name = &top.name) = 0;
#define BIND_WIDE(type, name) pins->name = &top.name[0];
    BENCH_PINS(BIND, BIND_WIDE)

    // clang-format off
#define MEMORY(name) *(pins->memory.memory_##name = &top.memory_##name) = 0;
    MEMORY(arvalid) MEMORY(arready) MEMORY(arid) MEMORY(araddr) MEMORY(arlen)
    MEMORY(awvalid) MEMORY(awready) MEMORY(awid) MEMORY(awaddr) MEMORY(awlen)
    MEMORY(rvalid) MEMORY(rready) MEMORY(rid) MEMORY(rresp) MEMORY(rlast)
    MEMORY(wvalid) MEMORY(wready) MEMORY(bvalid) MEMORY(bready) MEMORY(bid) MEMORY(bresp)
    pins->memory.memory_rdata = &top.memory_rdata[0];
    pins->memory.memory_wdata = &top.memory_wdata[0];
    // clang-format on
    return model;
}

void bench_model_destroy(bench_model *model) { delete model; }

bool bench_model_tick(bench_model *model, bool assertions) {
    Vcoherence_bench &top = model->top;
    if (top.contextp()->assertOn() != assertions) top.contextp()->assertOn(assertions);
    top.clk = 0;
    top.eval();
    top.clk = 1;
    top.eval();
    return !top.contextp()->gotError();
}
