// Dot products, to show what a reduction costs: partial sums kept in a register and reduced once,
// a sum in the scalar loop's order, and 16-bit integers widened as they are multiplied.
//
// Arguments: the lengths to try (1024).
#include <flynn/compare.h>
#include <riscv_vector.h>
#include <stdlib.h>

struct problem {
    size_t n;
    void *x, *y;
};

FLYNN_SCALAR static void scalar_dot(const void *problem, void *output) {
#pragma clang fp contract(off)
    const struct problem *p = problem;
    const double *x = p->x, *y = p->y;
    double sum = 0;
    for (size_t i = 0; i < p->n; i++) sum += x[i] * y[i];
    *(double *)output = sum;
}

// A short last strip must leave the other partial sums undisturbed.
static void dot(const void *problem, void *output) {
    const struct problem *p = problem;
    const double *x = p->x, *y = p->y;
    size_t sums_length = __riscv_vsetvl_e64m4(p->n);
    vfloat64m4_t sums = __riscv_vfmv_v_f_f64m4(0, sums_length);
    for (size_t n = p->n, vl; n > 0; n -= vl, x += vl, y += vl) {
        vl = __riscv_vsetvl_e64m4(n);
        sums = __riscv_vfmacc_tu(sums, __riscv_vle64_v_f64m4(x, vl), __riscv_vle64_v_f64m4(y, vl), vl);
    }
    *(double *)output = __riscv_vfmv_f(__riscv_vfredusum(sums, __riscv_vfmv_s_f_f64m1(0, 1), sums_length));
}

// Rounds as the scalar loop does, so each addition waits for the one before.
static void ordered_dot(const void *problem, void *output) {
    const struct problem *p = problem;
    const double *x = p->x, *y = p->y;
    vfloat64m1_t sum = __riscv_vfmv_s_f_f64m1(0, 1);
    for (size_t n = p->n, vl; n > 0; n -= vl, x += vl, y += vl) {
        vl = __riscv_vsetvl_e64m8(n);
        sum = __riscv_vfredosum(__riscv_vfmul(__riscv_vle64_v_f64m8(x, vl), __riscv_vle64_v_f64m8(y, vl), vl), sum, vl);
    }
    *(double *)output = __riscv_vfmv_f(sum);
}

FLYNN_SCALAR static void scalar_integer_dot(const void *problem, void *output) {
    const struct problem *p = problem;
    const int16_t *x = p->x, *y = p->y;
    int64_t sum = 0;
    for (size_t i = 0; i < p->n; i++) sum += x[i] * y[i];
    *(int64_t *)output = sum;
}

static void integer_dot(const void *problem, void *output) {
    const struct problem *p = problem;
    const int16_t *x = p->x, *y = p->y;
    vint64m1_t sum = __riscv_vmv_s_x_i64m1(0, 1);
    for (size_t n = p->n, vl; n > 0; n -= vl, x += vl, y += vl) {
        vl = __riscv_vsetvl_e16m4(n);
        sum = __riscv_vwredsum(__riscv_vwmul(__riscv_vle16_v_i16m4(x, vl), __riscv_vle16_v_i16m4(y, vl), vl), sum, vl);
    }
    *(int64_t *)output = __riscv_vmv_x(sum);
}

// Frees the arrays.
static bool compare(const char *name, flynn_kernel *scalar, flynn_kernel *vector, const char *unit, struct problem p) {
    bool same = flynn_compare(&(struct flynn_comparison){name, scalar, vector, &p, 8, .work = 2 * p.n, .unit = unit});
    free(p.x);
    free(p.y);
    return same;
}

static bool try_length(size_t n) {
    bool same = compare("dot", scalar_dot, dot, "FLOP",
                        (struct problem){n, flynn_random_doubles(n, 1024), flynn_random_doubles(n, 1024)});
    same &= compare("ordered dot", scalar_dot, ordered_dot, "FLOP",
                    (struct problem){n, flynn_random_doubles(n, 999), flynn_random_doubles(n, 999)});
    return same & compare("int16 dot", scalar_integer_dot, integer_dot, "operations",
                          (struct problem){n, flynn_random_bytes(2 * n), flynn_random_bytes(2 * n)});
}

int main(int argc, char **argv) { return flynn_try_sizes(argc, argv, try_length, 1024, 1, 1 << 20); }
