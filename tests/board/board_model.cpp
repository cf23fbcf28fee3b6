#include "board_model.h"

#include "Vnexys_video.h"

static Vnexys_video *top;

void board_power_up(int seed) {
    Verilated::randReset(2);
    Verilated::randSeed(seed);
    Verilated::assertOn(false);
    top = new Vnexys_video();
}

void board_tick(board_pins *pins) {
    constexpr int cycles_to_reset = 24;
    static int cycles;
    if (cycles < cycles_to_reset && ++cycles == cycles_to_reset) Verilated::assertOn(true);
    top->reset_n = pins->reset_n;
    top->loader_switch = pins->loader_switch;
    top->serial_in = pins->serial_in;
    top->jtag_tck = pins->jtag_tck;
    top->jtag_tms = pins->jtag_tms;
    top->jtag_tdi = pins->jtag_tdi;
    for (int edge = 0; edge < 2 << DIVIDER_BITS; edge++) {
        top->board_clk = edge % 2;
        top->eval();
    }
    pins->serial_out = top->serial_out;
    pins->jtag_tdo = top->jtag_tdo;
    pins->led = top->led;
}
