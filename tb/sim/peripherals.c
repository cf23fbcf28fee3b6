#include "peripherals.h"

#include <flynn/config.h>
#include <inttypes.h>

enum { WINDOW_BYTES = FLYNN_ACCELERATOR_BASE - FLYNN_EXTERNAL_BASE };

bool peripherals_attach(struct peripherals *peripherals, uint64_t base, uint64_t bytes,
                        const struct flynn_device *device, struct failure *failure) {
    if (bytes == 0 || bytes > WINDOW_BYTES || base - FLYNN_EXTERNAL_BASE > WINDOW_BYTES - bytes)
        return fail(failure, "a device must lie between 0x%x and 0x%x", FLYNN_EXTERNAL_BASE,
                    FLYNN_EXTERNAL_BASE + WINDOW_BYTES - 1);
    if (peripherals->count == MOST_DEVICES) return fail(failure, "a model takes at most %d devices", MOST_DEVICES);
    for (const struct attachment *other = peripherals->attached; other < peripherals->attached + peripherals->count;
         other++)
        if (base < other->base + other->bytes && other->base < base + bytes)
            return fail(failure, "the device at 0x%" PRIx64 " overlaps the one at 0x%" PRIx64, base, other->base);
    peripherals->attached[peripherals->count++] = (struct attachment){base, bytes, *device};
    return true;
}

void peripherals_connect(struct peripherals *peripherals, const struct pins *pins, bool slow) {
    peripherals->slow = slow;
    *pins->uart_transmit_ready = true;
    *pins->interrupt_pins = peripherals->interrupts;
}

static bool access_device(const struct peripherals *peripherals, const struct pins *pins) {
    const unsigned bytes = (unsigned)__builtin_popcount(*pins->external_mask), shift = *pins->external_address % 8 * 8;
    const uint64_t all = UINT64_MAX >> (64 - 8 * bytes) % 64;
    for (const struct attachment *at = peripherals->attached; at < peripherals->attached + peripherals->count; at++) {
        const struct flynn_device *device = &at->device;
        const uint64_t offset = *pins->external_address - at->base;
        if (offset >= at->bytes || bytes > at->bytes - offset) continue;
        if (*pins->external_write)
            return device->write != NULL &&
                   device->write(device->user, offset, bytes, *pins->external_data >> shift & all);
        uint64_t value = 0;
        const bool taken = device->read != NULL && device->read(device->user, offset, bytes, &value);
        *pins->external_reply_data = (value & all) << shift;
        return taken;
    }
    return false;
}

static void serve_uart(struct peripherals *peripherals, const struct pins *pins, const struct flynn_console *console) {
    if (*pins->uart_transmit_valid) console->write(console->user, 1, pins->uart_transmit_data, 1);
    if (peripherals->byte_taken) *pins->uart_receive_valid = false;
    if (peripherals->may_poll && *pins->uart_receive_ready && !*pins->uart_receive_valid) {
        const int byte = console->read(console->user, false);
        peripherals->input_ended = byte == FLYNN_END_OF_INPUT;
        *pins->uart_receive_valid = byte >= 0;
        *pins->uart_receive_data = (uint8_t)byte;
    }
    peripherals->may_poll = false;
    peripherals->byte_taken = *pins->uart_receive_valid && *pins->uart_receive_ready;
}

bool peripherals_serve(struct peripherals *peripherals, const struct pins *pins, const struct flynn_console *console,
                       struct failure *failure) {
    serve_uart(peripherals, pins, console);
    const unsigned delay = peripherals->slow ? 2 : 0;
    const bool taken = *pins->external_valid && peripherals->waited == delay;
    peripherals->waited = *pins->external_valid && !taken ? peripherals->waited + 1 : 0;
    if (peripherals->reply_due > 0) peripherals->reply_due--;
    if (taken) {
        peripherals->reply_due = delay + 1;
        *pins->external_reply_error = !access_device(peripherals, pins);
    }
    *pins->external_ready = taken;
    *pins->external_reply_valid = peripherals->reply_due == 1;
    *pins->interrupt_pins = peripherals->interrupts;
    return !(taken && *pins->external_reply_error && *pins->external_write) ||
           fail(failure, "the program stored to 0x%" PRIx32 ", and no device took it", *pins->external_address);
}
