// The compiled RTL of the matrix unit, as C sees it.
#ifndef TB_MATRIX_MODEL_H
#define TB_MATRIX_MODEL_H

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

// X(type, name) for the pins of matrix_bench.sv that are at most a word wide.
// clang-format off
#define MATRIX_PINS(X)                                                                                             \
    X(uint8_t, rst) X(uint8_t, clock_gating) X(uint8_t, interrupting)                                              \
    X(uint8_t, access_valid) X(uint8_t, access_write) X(uint8_t, access_register) X(uint8_t, access_mask)          \
    X(uint64_t, access_data) X(uint8_t, reply_valid) X(uint8_t, reply_error) X(uint64_t, reply_data)               \
    X(uint8_t, read_valid) X(uint8_t, read_ready) X(uint32_t, read_address) X(uint8_t, read_tag)                   \
    X(uint8_t, line_valid) X(uint8_t, line_tag) X(uint8_t, line_beat)                                              \
    X(uint8_t, write_valid) X(uint8_t, write_ready) X(uint32_t, write_address) X(uint32_t, write_mask)             \
    X(uint8_t, write_idle)
// clang-format on

#define DECLARE_PIN(type, name) type *name;
struct pins {
    MATRIX_PINS(DECLARE_PIN)
    uint8_t *line_data, *write_data;
};

// The registers and memories start from random values.
struct pins *model_create(int seed);
void model_tick(struct pins *pins);

#ifdef __cplusplus
}
#endif
#endif
