// What the product and the layers share in cutting their work into commands.
#ifndef SW_LIB_MATRIX_TILING_H
#define SW_LIB_MATRIX_TILING_H

#include <flynn/matrix.h>

enum {
    SIDE = FLYNN_ARRAY,
    PANEL_COLUMNS = SIDE < 16 ? 64 : 4 * SIDE,  // Of weights in the FIFO: a line or more from each row.
};

static inline size_t least(size_t a, size_t b) { return a < b ? a : b; }
static inline size_t divide_up(size_t a, size_t b) { return (a + b - 1) / b; }

// The next piece of a side. The last two pieces are alike, since a thin one could not keep the array busy.
static inline size_t next_piece(size_t left, size_t most, size_t grain) {
    if (left <= most) return left;
    return left < 2 * most ? divide_up(left, 2 * grain) * grain : most;
}

static inline struct flynn_layer with_defaults(const struct flynn_layer *given) {
    struct flynn_layer layer = *given;
    if (layer.kernel.stride_y == 0) layer.kernel.stride_y = 1;
    if (layer.kernel.stride_x == 0) layer.kernel.stride_x = 1;
    if (layer.pool.size == 0) layer.pool = (struct flynn_pool){1, 1};
    if (layer.pool.stride == 0) layer.pool.stride = layer.pool.size;
    return layer;
}

// Whether `rows` rows, of `count` items and `pitch` items apart, lie in RAM. Neither number may be 0.
static inline bool lies_in_ram(const void *first, size_t rows, size_t count, size_t pitch, size_t item_bytes) {
    uint64_t offset = (uintptr_t)first - FLYNN_RAM_BASE;
    if ((offset | rows | count) >= FLYNN_RAM_BYTES || pitch >= FLYNN_RAM_BYTES / item_bytes) return false;
    return ((rows - 1) * pitch + count) <= (FLYNN_RAM_BYTES - offset) / item_bytes;
}

// `place` is in the accumulators if `flags` says so, and otherwise in the buffer.
static inline void transfer(enum flynn_matrix_opcode opcode, unsigned flags, size_t place, const void *memory,
                            size_t rows, size_t columns, size_t pitch) {
    flynn_matrix_submit((struct flynn_matrix_command){.opcode = opcode,
                                                      .flags = flags,
                                                      .buffer = flags ? 0 : place,
                                                      .accumulator = flags ? place : 0,
                                                      .columns = columns,
                                                      .rows = rows,
                                                      .address = (uintptr_t)memory,
                                                      .pitch = pitch});
}

#endif
