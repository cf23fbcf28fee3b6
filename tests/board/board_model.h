// The pins of nexys_video.sv.
#ifndef TESTS_BOARD_BOARD_MODEL_H
#define TESTS_BOARD_BOARD_MODEL_H

#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

struct board_pins {
    bool reset_n, loader_switch, serial_in, jtag_tck, jtag_tms, jtag_tdi;
    bool serial_out, jtag_tdo;
    uint8_t led;
};

// Powers the one board up, with boot.hex and image.hex of the current folder.
void board_power_up(int seed);
// One cycle of Flynn's clock.
void board_tick(struct board_pins *pins);

#ifdef __cplusplus
}
#endif

#endif
