// What hangs on the model's slower pins: the far end of the UART, the user's devices and their interrupts.
#ifndef TB_SIM_PERIPHERALS_H
#define TB_SIM_PERIPHERALS_H

#include <flynn/sim.h>

#include "failure.h"
#include "model.h"

enum { MOST_DEVICES = 64, INTERRUPT_PINS = 8 };

struct peripherals {
    struct attachment {
        uint64_t base, bytes;
        struct flynn_device device;
    } attached[MOST_DEVICES];
    unsigned count;
    uint8_t interrupts;

    bool slow;           // The external port takes each request late, and answers it later.
    unsigned waited;     // Cycles for which a request has been offered.
    unsigned reply_due;  // Cycles until the reply, counting its own.

    bool may_poll;    // It is time to ask the console for a byte.
    bool byte_taken;  // By the UART, at the last edge.
    bool input_ended;
};

bool peripherals_attach(struct peripherals *peripherals, uint64_t base, uint64_t bytes,
                        const struct flynn_device *device, struct failure *failure);
void peripherals_connect(struct peripherals *peripherals, const struct pins *pins, bool slow);
// Fails on a store that no device takes, which the hart cannot trap on because it has moved on.
bool peripherals_serve(struct peripherals *peripherals, const struct pins *pins, const struct flynn_console *console,
                       struct failure *failure);

static inline bool peripherals_are_busy(const struct peripherals *peripherals, const struct pins *pins) {
    return peripherals->reply_due > 0 || *pins->uart_receive_valid;
}

#endif
