// Verilator's class for coherence_bench.sv, as C sees it.
#ifndef TB_COHERENCE_MODEL_H
#define TB_COHERENCE_MODEL_H

#include "../sim/model.h"

#ifdef __cplusplus
extern "C" {
#endif

// In the order of system_pkg's memory_op_e.
enum memory_op {
    MEM_LOAD,
    MEM_STORE,
    MEM_LR,
    MEM_SC,
    MEM_PREFETCH_READ,
    MEM_PREFETCH_WRITE,
    MEM_SWAP,
    MEM_ADD,
    MEM_XOR,
    MEM_AND,
    MEM_OR,
    MEM_MIN,
    MEM_MAX,
    MEM_MINU,
    MEM_MAXU
};

// What a hart offers to its caches in the next cycle. Verilator aligns wide signals to 4 bytes only.
struct __attribute__((packed, aligned(4))) hart_drive {
    uint32_t awake, fetch_valid, fetch_address, fetch_invalidate;
    uint32_t lookup_valid, lookup_address;
    uint32_t access_valid, op, device, blocking, address, mask, tag, pc_hash;
    uint32_t late_load_ready, drain_request, reservation_clear;
    uint32_t row_read_valid, row_read_address, row_write_valid, row_write_address;
    uint32_t row_hint_valid, row_hint_address, row_hint_write;
    uint64_t data, row_read_mask, row_write_mask;
    uint64_t row_write_data[8];
};

// What the caches answer in this cycle.
struct __attribute__((packed, aligned(4))) hart_view {
    uint32_t padding, fetch_hit, access_done, deferred, failed;
    uint32_t late_load_valid, late_load_tag, drained;
    uint32_t row_read_ready, row_valid, row_write_ready, row_hint_ready;
    uint64_t data, late_load_data;
    uint64_t fetch_row[4];
    uint64_t row_data[8];
};

// clang-format off
#define BENCH_PINS(X, WIDE) \
    X(uint8_t, rst) X(uint64_t, entry_shut) X(uint64_t, exit_shut) \
    X(uint8_t, host_arvalid) X(uint8_t, host_arready) X(uint8_t, host_awvalid) X(uint8_t, host_awready) \
    X(uint8_t, host_id) X(uint32_t, host_address) X(uint8_t, host_len) X(uint8_t, host_size) X(uint8_t, host_burst) \
    X(uint8_t, host_rvalid) X(uint8_t, host_rready) X(uint64_t, host_rdata) X(uint8_t, host_rresp) \
    X(uint8_t, host_rlast) X(uint8_t, host_wvalid) X(uint8_t, host_wready) X(uint64_t, host_wdata) \
    X(uint8_t, host_wstrb) X(uint8_t, host_wlast) X(uint8_t, host_bvalid) X(uint8_t, host_bready) \
    X(uint8_t, host_bresp) X(uint8_t, device_valid) X(uint8_t, device_ready) X(uint8_t, device_write) \
    X(uint32_t, device_address) X(uint64_t, device_data) X(uint8_t, device_reply_valid) X(uint8_t, device_error) \
    X(uint64_t, device_reply_data) X(uint8_t, dma_read_valid) X(uint8_t, dma_read_ready) \
    X(uint32_t, dma_read_address) X(uint8_t, dma_read_tag) X(uint8_t, dma_reply_valid) X(uint8_t, dma_reply_tag) \
    X(uint8_t, dma_reply_beat) WIDE(uint32_t, dma_reply_data) X(uint8_t, dma_write_valid) \
    X(uint8_t, dma_write_ready) X(uint32_t, dma_write_address) X(uint32_t, dma_write_mask) \
    WIDE(uint32_t, dma_write_data) X(uint8_t, dma_write_idle)
// clang-format on

struct bench_pins {
    struct pins memory;        // Only those of the memory port.
    struct hart_drive *drive;  // One for each tile.
    const struct hart_view *view;
#define BENCH_PIN(type, name) type *name;
    BENCH_PINS(BENCH_PIN, BENCH_PIN)
#undef BENCH_PIN
};

struct bench_model;

// Powers up with state drawn from `seed`, and with every input low.
struct bench_model *bench_model_create(uint32_t seed, uint32_t settings, struct bench_pins *pins);
void bench_model_destroy(struct bench_model *model);

// One cycle. Returns false if an assertion has failed, which Verilator has then printed.
bool bench_model_tick(struct bench_model *model, bool assertions);

#ifdef __cplusplus
}
#endif

#endif
