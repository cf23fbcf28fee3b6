// Clocks Verilator's class for vector_bench.sv, from a random power-up state.
#include "Vvector_bench.h"

// The bench draws no pipeline diagram.
extern "C" void pipeline_vector_queued(unsigned, unsigned char) {}
extern "C" void pipeline_vector_step(unsigned, unsigned char, unsigned, unsigned) {}
extern "C" void pipeline_vector_done(unsigned, unsigned char) {}

extern "C" void model_run(unsigned seed, bool (*goes_on)(void)) {
    Verilated::randReset(2);
    Verilated::randSeed(int(seed % 1000000 + 1));
    Vvector_bench top;
    top.rst = 1;
    for (unsigned long cycle = 0; goes_on(); cycle++) {
        top.rst = cycle < 4;
        top.clk = 0;
        top.eval();
        top.clk = 1;
        top.eval();
    }
}
