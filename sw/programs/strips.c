// D = A * (B + C) on arrays longer than the registers, in three ways: in strips that stay in
// registers, in whole-array passes through memory, and one element at a time.
//
// Arguments: the lengths to try (500).
#include <flynn/compare.h>
#include <riscv_vector.h>
#include <stdlib.h>

struct problem {
    size_t n;
    double *a, *b, *c;
};

FLYNN_SCALAR static void by_element(const void *problem, void *output) {
    const struct problem *p = problem;
    const double *a = p->a, *b = p->b, *c = p->c;
    double *restrict d = output;
    for (size_t i = 0, n = p->n; i < n; i++) d[i] = a[i] * (b[i] + c[i]);
}

// vsetvl gives each strip as many elements as the registers hold, or as remain.
static void in_strips(const void *problem, void *output) {
    const struct problem p = *(const struct problem *)problem;
    double *d = output;
    for (size_t i = 0, vl; i < p.n; i += vl) {
        vl = __riscv_vsetvl_e64m8(p.n - i);
        vfloat64m8_t sum = __riscv_vfadd(__riscv_vle64_v_f64m8(p.b + i, vl), __riscv_vle64_v_f64m8(p.c + i, vl), vl);
        __riscv_vse64(d + i, __riscv_vfmul(__riscv_vle64_v_f64m8(p.a + i, vl), sum, vl), vl);
    }
}

// As a memory-to-memory machine would: all of the sums go to memory before the first product.
static void in_passes(const void *problem, void *output) {
    const struct problem p = *(const struct problem *)problem;
    double *d = output;
    for (size_t i = 0, vl; i < p.n; i += vl) {
        vl = __riscv_vsetvl_e64m8(p.n - i);
        __riscv_vse64(d + i, __riscv_vfadd(__riscv_vle64_v_f64m8(p.b + i, vl), __riscv_vle64_v_f64m8(p.c + i, vl), vl),
                      vl);
    }
    for (size_t i = 0, vl; i < p.n; i += vl) {
        vl = __riscv_vsetvl_e64m8(p.n - i);
        __riscv_vse64(d + i, __riscv_vfmul(__riscv_vle64_v_f64m8(p.a + i, vl), __riscv_vle64_v_f64m8(d + i, vl), vl),
                      vl);
    }
}

static bool compare(const char *name, flynn_kernel *kernel, const struct problem *p) {
    return flynn_compare(&(struct flynn_comparison){name, by_element, kernel, p, p->n * sizeof(double),
                                                    .work = 2 * p->n, .unit = "FLOP"});
}

static bool try_length(size_t n) {
    struct problem p = {.n = n};
    p.a = flynn_random_doubles(n, 999);
    p.b = flynn_random_doubles(n, 999);
    p.c = flynn_random_doubles(n, 999);
    bool same = compare("strips", in_strips, &p);
    same &= compare("passes", in_passes, &p);
    free(p.a);
    free(p.b);
    free(p.c);
    return same;
}

int main(int argc, char **argv) { return flynn_try_sizes(argc, argv, try_length, 500, 1, 1 << 20); }
