// The Verilated flynn_top as C sees it: its pins, its clock, its public arrays and its waveform.
#ifndef TB_SIM_MODEL_H
#define TB_SIM_MODEL_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

// X(type, name) for a pin; MANY(type, name) for an array, or for data held as 32-bit words.
// clang-format off
#define MODEL_PINS(X, MANY) \
    X(uint8_t, rst) X(uint8_t, harts) \
    X(uint32_t, boot_address) X(uint32_t, device_tree_address) X(uint32_t, tohost_address) \
    X(uint8_t, memory_arvalid) X(uint8_t, memory_arready) X(uint8_t, memory_arid) \
    X(uint32_t, memory_araddr) X(uint8_t, memory_arlen) \
    X(uint8_t, memory_rvalid) X(uint8_t, memory_rready) X(uint8_t, memory_rid) \
    MANY(uint32_t, memory_rdata) X(uint8_t, memory_rresp) X(uint8_t, memory_rlast) \
    X(uint8_t, memory_awvalid) X(uint8_t, memory_awready) X(uint8_t, memory_awid) \
    X(uint32_t, memory_awaddr) X(uint8_t, memory_awlen) \
    X(uint8_t, memory_wvalid) X(uint8_t, memory_wready) MANY(uint32_t, memory_wdata) \
    X(uint8_t, memory_bvalid) X(uint8_t, memory_bready) X(uint8_t, memory_bid) X(uint8_t, memory_bresp) \
    X(uint8_t, memory_error) \
    X(uint8_t, host_arvalid) X(uint8_t, host_arready) X(uint8_t, host_arid) X(uint32_t, host_araddr) \
    X(uint8_t, host_arlen) X(uint8_t, host_arsize) X(uint8_t, host_arburst) \
    X(uint8_t, host_rvalid) X(uint8_t, host_rready) X(uint64_t, host_rdata) X(uint8_t, host_rlast) \
    X(uint8_t, host_awvalid) X(uint8_t, host_awready) X(uint8_t, host_awid) X(uint32_t, host_awaddr) \
    X(uint8_t, host_awlen) X(uint8_t, host_awsize) X(uint8_t, host_awburst) \
    X(uint8_t, host_wvalid) X(uint8_t, host_wready) X(uint64_t, host_wdata) X(uint8_t, host_wstrb) \
    X(uint8_t, host_wlast) X(uint8_t, host_bvalid) X(uint8_t, host_bready) X(uint8_t, doorbell) \
    X(uint8_t, external_valid) X(uint8_t, external_ready) X(uint8_t, external_write) \
    X(uint32_t, external_address) X(uint8_t, external_mask) X(uint64_t, external_data) \
    X(uint8_t, external_reply_valid) X(uint8_t, external_reply_error) X(uint64_t, external_reply_data) \
    X(uint8_t, interrupt_pins) \
    X(uint8_t, uart_transmit_valid) X(uint8_t, uart_transmit_ready) X(uint8_t, uart_transmit_data) \
    X(uint8_t, uart_receive_valid) X(uint8_t, uart_receive_ready) X(uint8_t, uart_receive_data) \
    X(uint8_t, start_halted) X(uint8_t, jtag_tck) X(uint8_t, jtag_tms) X(uint8_t, jtag_tdi) X(uint8_t, jtag_tdo) \
    X(uint8_t, debug_reset) MANY(uint8_t, debug_halted) \
    X(uint8_t, finished) X(uint16_t, finish_code) X(uint64_t, mtime) \
    MANY(uint8_t, marker_code) MANY(uint32_t, marker_value) MANY(uint64_t, status_pc) MANY(uint8_t, status_cause)
// clang-format on

// Outputs come from registers. So between two ticks the harness sees this cycle's outputs, chooses
// this cycle's inputs, and knows at once which handshakes the next edge will complete.
struct pins {
#define MODEL_PIN(type, name) type *name;
    MODEL_PINS(MODEL_PIN, MODEL_PIN)
#undef MODEL_PIN
};

struct model;

// Powers up with state drawn from `seed` and with every pin low. Returns NULL if there is no memory.
struct model *model_create(uint32_t seed, uint32_t settings, struct pins *pins);
void model_destroy(struct model *model);

// Before a reset in mid-run: withdraws what the harness was offering, and turns the assertions off.
void model_interrupt(struct model *model);

// Makes this the model that the calling thread clocks.
void model_select(struct model *model);
// One cycle: a falling edge, then a rising one.
void model_tick(struct model *model);

// These see the variables that the RTL marks public_flat_rd. A scope is a path beneath flynn_top.
const void *model_variable(const struct model *model, const char *scope, const char *name);
void model_find_all(struct model *model, const char *name,
                    void (*found)(void *user, const char *scope, const void *variable), void *user);

// The rest is for the checked model only.

// What the first failed assertion said, or NULL.
const char *model_failure(const struct model *model);
void model_enable_assertions(struct model *model);

// Sends to `write` a VCD of `scopes`, which have commas between, or of everything if that is NULL.
void model_open_wave(struct model *model, const char *scopes, void (*write)(void *user, const char *text, size_t size),
                     void *user);
// A model_tick() that dumps both halves of the cycle.
void model_tick_dumping(struct model *model, uint64_t cycle);
void model_flush_wave(struct model *model);
void model_close_wave(struct model *model);

#ifdef __cplusplus
}
#endif

#endif
