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

// One panel of B, and the block of A that it multiplies.
struct step {
    const int8_t *a;  // NULL if the block is in the buffer already.
    const int8_t *b;
    int32_t *c;  // NULL unless the panel completes its sums.
    size_t lda, ldb, ldc;
    size_t rows, columns, depth;
    size_t buffer_slot, sum_slot;  // Of the first slice.
    unsigned flags;
};

// Kept apart, or the compiler would prepare all four loops before the first command.
__attribute__((noinline)) static void run_step(const struct step *s) {
    for (size_t row = 0; row < s->rows; row += SLICE_ROWS) {
        size_t rows = least(s->rows - row, SLICE_ROWS);
        size_t buffer = (s->buffer_slot + row / SLICE_ROWS) % BUFFER_SLOTS * SLOT_BYTES;
        if (s->a) transfer(FLYNN_READ_HOST, 0, buffer, s->a + row * s->lda, rows, s->depth, s->lda);
        if (row == 0) transfer(FLYNN_READ_WEIGHTS, 0, 0, s->b, s->depth, s->columns, s->ldb);
        size_t sums = (s->sum_slot + row / SLICE_ROWS) % SLOTS * SLOT_SUMS;
        multiply(s->flags | (row + rows < s->rows ? FLYNN_KEEP_WEIGHTS : 0), buffer, sums, rows, s->columns, s->depth);
        if (s->c)
            transfer(FLYNN_WRITE_HOST, FLYNN_FROM_ACCUMULATORS, sums, s->c + row * s->ldc, rows, s->columns,
                     s->ldc * sizeof *s->c);
    }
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
    struct step step;
    step.lda = lda, step.ldb = ldb, step.ldc = ldc;
    step.buffer_slot = step.sum_slot = 0;
    for (size_t i = 0; i < m; i += step.rows) {
        step.rows = next_piece(m - i, SLOTS * SLICE_ROWS, SLICE_ROWS);
        size_t slices = divide_up(step.rows, SLICE_ROWS);
        for (size_t j = 0; j < n; j += PANEL_COLUMNS, step.sum_slot += slices) {
            step.columns = least(n - j, PANEL_COLUMNS);
            for (size_t p = 0; p < k; p += step.depth) {
                step.depth = next_piece(k - p, PANEL_ROWS, 64);
                step.a = j == 0 || step.depth != k ? a + i * lda + p : NULL;
                step.b = b + p * ldb + j;
                step.c = p + step.depth == k ? c + i * ldc + j : NULL;
                step.flags = p > 0 ? FLYNN_ACCUMULATE : 0;
                run_step(&step);
                // The block's slots are given up after its last use.
                if (step.depth != k || j + PANEL_COLUMNS >= n) step.buffer_slot += slices;
            }
        }
    }
    return flynn_matrix_end();
}
