// The matrix products of blas.h, for dgemm.c and sgemm.c, which define GEMM, SCALAR_GEMM, BITS and `real`.
//
// A tile of C, four rows by up to four registers, stays in the vector registers while rows of B
// stream past it, each multiplied by four scalars from A. B goes in panels that fill 5/8 of the L1.
// If a panel is spread over more than that, the first tile copies it, so that its rows cannot collide in the cache.
#include <flynn/blas.h>
#include <flynn/runtime.h>

// Eight sums at a time keep the FPU's pipeline full.
FLYNN_SCALAR void SCALAR_GEMM(size_t m, size_t n, size_t k, const real *a, size_t lda, const real *b, size_t ldb,
                              real *c, size_t ldc) {
    size_t j = 0;
    for (; j + 8 <= n; j += 8) {
        for (size_t i = 0; i < m; i++) {
            real sums[8];
            for (size_t s = 0; s < 8; s++) sums[s] = c[i * ldc + j + s];
            for (size_t p = 0; p < k; p++)
                for (size_t s = 0; s < 8; s++) sums[s] += a[i * lda + p] * b[p * ldb + j + s];
            for (size_t s = 0; s < 8; s++) c[i * ldc + j + s] = sums[s];
        }
    }
    for (; j < n; j++)
        for (size_t p = 0; p < k; p++)
            for (size_t i = 0; i < m; i++) c[i * ldc + j] += a[i * lda + p] * b[p * ldb + j];
}

#ifndef __riscv_vector
void GEMM(size_t m, size_t n, size_t k, const real *a, size_t lda, const real *b, size_t ldb, real *c, size_t ldc) {
    SCALAR_GEMM(m, n, k, a, lda, b, ldb, c, ldc);
}
#else
#include <riscv_vector.h>

#if BITS == 64
typedef vfloat64m4_t strip;
#define load __riscv_vle64_v_f64m4
#define store __riscv_vse64
#else
typedef vfloat32m4_t strip;
#define load __riscv_vle32_v_f32m4
#define store __riscv_vse32
#endif

enum {
    TILE_ROWS = 4,
    WIDEST = 4 * FLYNN_VLEN / BITS,
    DEEPEST = 1280 * FLYNN_L1D_KIB > 8 * FLYNN_VLEN ? 1280 * FLYNN_L1D_KIB / FLYNN_VLEN : 8,
    ROW_ELEMENTS = FLYNN_LANES * 64 / BITS,
};

struct panel {
    size_t depth, width;
    const real *b;
    size_t lda, ldb, ldc;
    real *copy;  // Where to pack it, or NULL.
};

#define INLINE static inline __attribute__((always_inline))

// Where a step stands in its tile. These, and the number of rows, are constants wherever they are used.
enum { FIRST = 1, LAST = 2, PACKS = 4 };

struct cursor {
    const real *a, *b;
    real *c, *copy;
};

// The vector unit takes instructions in order, so a load or store that waits for its unit holds up
// the multiplier. They are spread between the multiply-adds, and the fence, which is no instruction,
// keeps the compiler from gathering them again.
INLINE void multiply_add(strip *sum, const real *initial, uint32_t place, real a, strip b, size_t vl) {
    *sum = __riscv_vfmacc(place & FIRST ? load(initial, vl) : *sum, a, b, vl);
    __atomic_signal_fence(__ATOMIC_SEQ_CST);
}

// One row of B times one column of A. The first step also loads C, and the last stores it. Returns
// the next row of B.
INLINE strip step(size_t rows, uint32_t place, struct panel p, struct cursor *at, strip b, strip *c0, strip *c1,
                  strip *c2, strip *c3) {
    size_t vl = p.width;
    real *c = at->c, a[TILE_ROWS];
    strip next = b;
    for (size_t i = 0; i < TILE_ROWS; i++) a[i] = i < rows ? at->a[i * p.lda] : 0;
    multiply_add(c0, c, place, a[0], b, vl);
    if (!(place & (FIRST | LAST))) next = load(at->b += p.ldb, vl);
    if (rows > 1) multiply_add(c1, c + p.ldc, place, a[1], b, vl);
    if (place & LAST) store(c, *c0, vl);
    if (rows > 2) multiply_add(c2, c + 2 * p.ldc, place, a[2], b, vl);
    if (place & LAST && rows > 1) store(c + p.ldc, *c1, vl);
    if (rows > 3) multiply_add(c3, c + 3 * p.ldc, place, a[3], b, vl);
    if (place & LAST && rows > 2) store(c + 2 * p.ldc, *c2, vl);
    if (place & LAST && rows > 3) store(c + 3 * p.ldc, *c3, vl);
    if ((place & (FIRST | LAST)) == FIRST) next = load(at->b += p.ldb, vl);
    if (place & PACKS) store(at->copy, b, vl), at->copy += vl;
    at->a++;
    return next;
}

INLINE void tile(size_t rows, uint32_t packs, struct panel p, const real *a, real *c) {
    struct cursor at = {a, p.b, c, p.copy};
    strip b = load(p.b, p.width), c0 = b, c1 = b, c2 = b, c3 = b;
#define STEP(place) b = step(rows, packs | (place), p, &at, b, &c0, &c1, &c2, &c3)
    if (p.depth == 1) {
        STEP(FIRST | LAST);
        return;
    }
    STEP(FIRST);
    // By twos, the row in use and the row being loaded can trade registers without a move.
    for (size_t pair = 0; pair < (p.depth - 2) / 2; pair++) STEP(0), STEP(0);
    if (p.depth % 2 != 0) STEP(0);
    STEP(LAST);
}

// Inlined, these would share a prologue that prepares for all five, which a small product cannot afford.
#define TILE(name, rows, packs)                                                                 \
    __attribute__((noinline)) static void name(const struct panel *p, const real *a, real *c) { \
        tile(rows, packs, *p, a, c);                                                            \
    }
TILE(packing_tile, TILE_ROWS, PACKS)
TILE(whole_tile, TILE_ROWS, 0)
TILE(tile_of_3, 3, 0)
TILE(tile_of_2, 2, 0)
TILE(tile_of_1, 1, 0)

INLINE void run_tiles(const struct panel *p, size_t rows, const real *a, real *c) {
    for (; rows >= TILE_ROWS; rows -= TILE_ROWS, a += TILE_ROWS * p->lda, c += TILE_ROWS * p->ldc) whole_tile(p, a, c);
    if (rows > 0) (rows == 3 ? tile_of_3 : rows == 2 ? tile_of_2 : tile_of_1)(p, a, c);
}

// The next piece of `left`. The last three share evenly, in whole units, so that none is a sliver.
INLINE size_t next_piece(size_t left, size_t most, size_t unit) {
    if (left <= most) return left;
    size_t even = left <= 2 * most ? (left + 1) / 2 : left <= 3 * most ? (left + 2) / 3 : most;
    return (even + unit - 1) / unit * unit;
}

// `whole` is all of B.
__attribute__((noinline)) static void run_panels(const struct panel *whole, size_t m, const real *a, real *c) {
    _Alignas(FLYNN_LINE_BYTES) real packed[DEEPEST * WIDEST];
    struct panel p = *whole;
    p.copy = packed;
    for (size_t k = 0; k < whole->depth; k += p.depth) {
        p.depth = next_piece(whole->depth - k, DEEPEST, 1);
        for (size_t j = 0; j < whole->width; j += p.width) {
            p.width = next_piece(whole->width - j, WIDEST, ROW_ELEMENTS);
            p.b = whole->b + k * whole->ldb + j;
            p.ldb = whole->ldb;
            size_t done = 0;
            if (p.ldb != p.width && p.depth * p.ldb > DEEPEST * WIDEST && m > TILE_ROWS) {
                packing_tile(&p, a + k, c + j);
                p.b = packed;
                p.ldb = p.width;
                done = TILE_ROWS;
            }
            run_tiles(&p, m - done, a + done * p.lda + k, c + done * p.ldc + j);
        }
    }
}

void GEMM(size_t m, size_t n, size_t k, const real *a, size_t lda, const real *b, size_t ldb, real *c, size_t ldc) {
    struct panel whole = {k, n, b, lda, ldb, ldc, NULL};
    if (k > 0 && k <= DEEPEST && n <= WIDEST && ldb == n) {
        run_tiles(&whole, m, a, c);
    } else {
        run_panels(&whole, m, a, c);
    }
}
#endif
