// Binds model.h to Verilator's class for network_bench.sv.
#include "Vnetwork_bench.h"
#include "model.h"
#ifdef NOC_WAVES
#include <verilated_vcd_c.h>
#endif

namespace {
struct Model : network {
    Vnetwork_bench top;
#ifdef NOC_WAVES
    VerilatedVcdC dump;
    uint64_t time = 0;
#endif

    void set_clock(bool level) {
        top.clk = level;
        top.eval();
#ifdef NOC_WAVES
        if (dump.isOpen()) dump.dump(time++);
#endif
    }
};
}  // namespace

network *network_create([[maybe_unused]] const char *vcd) {
    Verilated::randReset(2);
    Verilated::randSeed(1);
    Verilated::traceEverOn(vcd != nullptr);
    auto *model = new Model();
    Vnetwork_bench &top = model->top;
    top.in_valid = 0;
    top.out_ready = ~uint64_t{0};
    top.rst = 1;
    network_tick(model);
    network_tick(model);
    top.rst = 0;
#ifdef NOC_WAVES
    if (vcd) {
        top.trace(&model->dump, 99);
        model->dump.open(vcd);
    }
#endif
    *static_cast<network *>(model) = {NOC_NAME,
                                      NOC_PORTS,
                                      top.switch_total,
                                      top.switch_radix,
                                      &top.in_valid,
                                      &top.in_last,
                                      &top.in_targets[0],
                                      &top.in_payload[0],
                                      &top.out_ready,
                                      &top.in_ready,
                                      &top.out_valid,
                                      &top.out_last,
                                      &top.out_payload[0],
                                      &top.busy,
                                      &top.flip_control,
                                      &top.flip_arrivals[0],
                                      &top.feeders[0],
                                      &top.link_contenders[0],
                                      &top.link_input[0],
                                      &top.link_packet[0]};
    return model;
}

void network_tick(network *network) {
    static_cast<Model *>(network)->set_clock(false);
    static_cast<Model *>(network)->set_clock(true);
}

void network_destroy(network *network) { delete static_cast<Model *>(network); }
