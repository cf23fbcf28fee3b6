// C = A B. A block of A stays in the buffer while panels of B stream through the weight FIFO.
//
// The block is cut into slices, each with its own slot in the buffer and in the accumulators. So the first
// slice multiplies while the next ones load, and leaves while they multiply.
#include "matrix_tiling.h"
#include <string.h>

enum {
    SLICE_ROWS = SIDE < 16 ? 16 : SIDE,
    SLOT_SUMS = SLICE_ROWS * PANEL_COLUMNS / SIDE,
    SLOTS = FLYNN_MATRIX_ACCUMULATOR_ROWS / SLOT_SUMS,
    PANEL_ROWS = FLYNN_MATRIX_FIFO_BYTES / 2 / PANEL_COLUMNS,  // One panel in use, and one arriving.
    SLOT_BYTES = SLICE_ROWS * PANEL_ROWS,
    BUFFER_SLOTS = FLYNN_MATRIX_BUFFER_BYTES / SLOT_BYTES,
};

// The next piece of a side. The last two pieces are alike, since a thin one could not hide its loads.
static inline size_t next_piece(size_t left, size_t most, size_t grain) {
    if (left <= most) return left;
    return left < 2 * most ? divide_up(left, 2 * grain) * grain : most;
}

static inline void multiply(unsigned flags, size_t buffer, size_t sums, size_t rows, size_t columns, size_t depth) {
    flynn_matrix_submit((struct flynn_matrix_command){.opcode = FLYNN_MULTIPLY,
                                                      .flags = flags,
                                                      .buffer = buffer,
                                                      .accumulator = sums,
                                                      .columns = columns,
                                                      .rows = rows,
                                                      .across = 1,
                                                      .images = 1,
                                                      .height = rows,
                                                      .width = depth,
                                                      .window_rows = 1,
                                                      .window_span = depth,
                                                      .stride = 1});
}

int flynn_gemm_i8(size_t m, size_t n, size_t k, const int8_t *a, size_t lda, const int8_t *b, size_t ldb, int32_t *c,
                  size_t ldc) {
    if (m == 0 || n == 0) return 0;
    if (lda < k || ldb < n || ldc < n) return FLYNN_MATRIX_BAD_SHAPE;
    if (!lies_in_ram(c, m, n, ldc, sizeof *c)) return FLYNN_MATRIX_OUTSIDE_MEMORY;
    if (__builtin_expect(k == 0, 0)) {
        for (size_t i = 0; i < m; i++) memset(c + i * ldc, 0, n * sizeof *c);
        return 0;
    }
    if (!lies_in_ram(a, m, k, lda, 1) || !lies_in_ram(b, k, n, ldb, 1)) return FLYNN_MATRIX_OUTSIDE_MEMORY;

    flynn_matrix_begin();
    size_t loaded = 0, summed = 0;  // Slices so far: slots are used in rotation.
    for (size_t i = 0, height; i < m; i += height) {
        height = next_piece(m - i, SLOTS * SLICE_ROWS, SLICE_ROWS);
        size_t slices = divide_up(height, SLICE_ROWS);
        for (size_t j = 0; j < n; j += PANEL_COLUMNS, summed += slices) {
            size_t columns = least(n - j, PANEL_COLUMNS);
            for (size_t p = 0, depth; p < k; p += depth) {
                depth = next_piece(k - p, PANEL_ROWS, 64);
                bool loads = j == 0 || depth != k;
                if (loads) loaded += slices;
                for (size_t slice = 0; slice < slices; slice++) {
                    size_t row = i + slice * SLICE_ROWS, rows = least(m - row, SLICE_ROWS);
                    size_t buffer = (loaded - slices + slice) % BUFFER_SLOTS * SLOT_BYTES;
                    size_t sums = (summed + slice) % SLOTS * SLOT_SUMS;
                    if (loads) transfer(FLYNN_READ_HOST, 0, buffer, a + row * lda + p, rows, depth, lda);
                    if (slice == 0) transfer(FLYNN_READ_WEIGHTS, 0, 0, b + p * ldb + j, depth, columns, ldb);
                    multiply((p > 0 ? FLYNN_ACCUMULATE : 0) | (slice + 1 < slices ? FLYNN_KEEP_WEIGHTS : 0), buffer,
                             sums, rows, columns, depth);
                    if (p + depth == k)
                        transfer(FLYNN_WRITE_HOST, FLYNN_FROM_ACCUMULATORS, sums, c + row * ldc + j, rows, columns,
                                 ldc * sizeof *c);
                }
            }
        }
    }
    return flynn_matrix_end();
}
