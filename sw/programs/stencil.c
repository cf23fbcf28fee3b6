// One Jacobi sweep of the five-point stencil: each inner point becomes the mean of its neighbours.
// The first kernel loads all four neighbours. The second walks down a strip of columns, loads each
// row once, and slides it left and right.
//
// Arguments: the numbers of inner columns to try (64).
#include <flynn/compare.h>
#include <riscv_vector.h>
#include <stdlib.h>

enum { ROWS = 16 };

// The grid has a border one point wide; the output has none.
struct problem {
    size_t columns;
    double *grid;
};

FLYNN_SCALAR static void scalar_stencil(const void *problem, void *output) {
    const struct problem *p = problem;
    ptrdiff_t pitch = (ptrdiff_t)p->columns + 2;
    double *out = output;
    for (size_t row = 1; row <= ROWS; row++) {
        const double *at = p->grid + row * pitch + 1;
        for (size_t i = 0; i < p->columns; i++, at++) *out++ = ((at[-pitch] + at[pitch]) + (at[-1] + at[1])) * 0.25;
    }
}

static inline vfloat64m4_t mean(vfloat64m4_t north, vfloat64m4_t south, vfloat64m4_t west, vfloat64m4_t east,
                                size_t vl) {
    return __riscv_vfmul(__riscv_vfadd(__riscv_vfadd(north, south, vl), __riscv_vfadd(west, east, vl), vl), 0.25, vl);
}

static void stencil_by_loads(const void *problem, void *output) {
    const struct problem p = *(const struct problem *)problem;
    size_t pitch = p.columns + 2;
    double *out = output;
    for (size_t row = 1; row <= ROWS; row++) {
        const double *at = p.grid + row * pitch + 1;
        for (size_t n = p.columns, vl; n > 0; n -= vl, at += vl, out += vl) {
            vl = __riscv_vsetvl_e64m4(n);
            vfloat64m4_t north = __riscv_vle64_v_f64m4(at - pitch, vl), south = __riscv_vle64_v_f64m4(at + pitch, vl);
            vfloat64m4_t west = __riscv_vle64_v_f64m4(at - 1, vl), east = __riscv_vle64_v_f64m4(at + 1, vl);
            __riscv_vse64(out, mean(north, south, west, east, vl), vl);
        }
    }
}

static void stencil_by_slides(const void *problem, void *output) {
    const struct problem p = *(const struct problem *)problem;
    size_t pitch = p.columns + 2;
    for (size_t column = 0, vl; column < p.columns; column += vl) {
        vl = __riscv_vsetvl_e64m4(p.columns - column);
        const double *at = p.grid + pitch + 1 + column;
        double *out = (double *)output + column;
        vfloat64m4_t north = __riscv_vle64_v_f64m4(at - pitch, vl), here = __riscv_vle64_v_f64m4(at, vl);
        // Unrolled, the three rows change names and need not be copied.
#pragma clang loop unroll(full)
        for (size_t row = 0; row < ROWS; row++, at += pitch, out += p.columns) {
            vfloat64m4_t south = __riscv_vle64_v_f64m4(at + pitch, vl);
            vfloat64m4_t west = __riscv_vfslide1up(here, at[-1], vl), east = __riscv_vfslide1down(here, at[vl], vl);
            __riscv_vse64(out, mean(north, south, west, east, vl), vl);
            north = here;
            here = south;
        }
    }
}

static bool try_columns(size_t columns) {
    struct problem p = {columns, flynn_random_doubles((ROWS + 2) * (columns + 2), 999)};
    struct flynn_comparison c = {
        "stencil, loads",           scalar_stencil, stencil_by_loads, &p, ROWS * columns * sizeof(double),
        .work = 4 * ROWS * columns, .unit = "FLOP"};
    bool same = flynn_compare(&c);
    c.name = "stencil, slides";
    c.vector = stencil_by_slides;
    same &= flynn_compare(&c);
    free(p.grid);
    return same;
}

int main(int argc, char **argv) { return flynn_try_sizes(argc, argv, try_columns, 64, 1, 1 << 16); }
