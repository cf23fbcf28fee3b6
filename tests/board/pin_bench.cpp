// Clocks pin_bench.sv around the RTL.
#include "Vpin_bench.h"

int main() {
    Verilated::assertOn(false);
    Vpin_bench bench;
    for (bench.clk = 0; !Verilated::gotFinish(); bench.clk ^= 1) bench.eval();
}
