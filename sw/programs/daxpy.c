// y = a * x + y on doubles, with vector intrinsics, checked bit for bit against the scalar loop.
//
// Arguments: the lengths to try (64 and 1024). With several harts, each takes a share.
#include <flynn/arguments.h>
#include <flynn/parallel.h>
#include <inttypes.h>
#include <riscv_vector.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST = 1 << 20, LINE_ELEMENTS = FLYNN_LINE_BYTES / sizeof(double) };

struct problem {
    size_t n;
    double a;
    double *x, *y;
};

// Strip-mined: each pass takes as many elements as eight registers hold, or as remain.
__attribute__((noinline)) static void daxpy(size_t n, double a, const double *x, double *y) {
    while (n > 0) {
        size_t vl = __riscv_vsetvl_e64m8(n);
        vfloat64m8_t vx = __riscv_vle64_v_f64m8(x, vl);
        vfloat64m8_t vy = __riscv_vle64_v_f64m8(y, vl);
        __riscv_vse64_v_f64m8(y, __riscv_vfmacc_vf_f64m8(vy, a, vx, vl), vl);
        n -= vl, x += vl, y += vl;
    }
}

FLYNN_SCALAR static void scalar_daxpy(size_t n, double a, const double *x, double *y) {
    for (size_t i = 0; i < n; i++) y[i] = __builtin_fma(a, x[i], y[i]);
}

// Shares are whole cache lines, so that no two harts write the same one.
static void daxpy_of_lines(size_t first, size_t end, void *context) {
    const struct problem *p = context;
    size_t begin = first * LINE_ELEMENTS, stop = end * LINE_ELEMENTS < p->n ? end * LINE_ELEMENTS : p->n;
    daxpy(stop - begin, p->a, p->x + begin, p->y + begin);
}

static size_t lines_of(size_t n) { return (n + LINE_ELEMENTS - 1) / LINE_ELEMENTS; }

__attribute__((noinline)) static uint64_t time_vector(const char *name, struct problem *p) {
    size_t n = flynn_opaque(p->n);
    double a = p->a, *x = p->x, *y = p->y;
    if (flynn_harts() > 1) {
        uint64_t start = flynn_region_begin(name);
        flynn_parallel_for(lines_of(n), daxpy_of_lines, p);
        return flynn_region_end(name) - start;
    }
    uint64_t start = flynn_region_begin(name);
    daxpy(n, a, x, y);
    return flynn_region_end(name) - start;
}

__attribute__((noinline)) static uint64_t time_scalar(const char *name, const struct problem *p) {
    uint64_t start = flynn_region_begin(name);
    scalar_daxpy(flynn_opaque(p->n), p->a, p->x, p->y);
    return flynn_region_end(name) - start;
}

// Thirds and sevenths fill the whole significand, so that every result is rounded.
FLYNN_SCALAR static double *make_array(size_t n, double step) {
    double *array = aligned_alloc(FLYNN_LINE_BYTES, lines_of(n) * FLYNN_LINE_BYTES);
    if (array == NULL) abort();
    for (size_t i = 0; i < n; i++) array[i] = (double)(i + 1) * step;
    return array;
}

static bool try_length(size_t n) {
    struct problem vector = {n, 2.7, make_array(n, 1.0 / 3), make_array(n, 1.0 / 7)}, scalar = vector;
    scalar.y = make_array(n, 1.0 / 7);
    char names[4][40];
    snprintf(names[0], sizeof names[0], "scalar n=%zu cold", n);
    snprintf(names[1], sizeof names[1], "scalar n=%zu", n);
    snprintf(names[2], sizeof names[2], "daxpy n=%zu cold", n);
    snprintf(names[3], sizeof names[3], "daxpy n=%zu", n);

    time_scalar(names[0], &scalar);
    uint64_t scalar_cycles = time_scalar(names[1], &scalar);
    time_vector(names[2], &vector);
    uint64_t cycles = time_vector(names[3], &vector);

    bool same = memcmp(vector.y, scalar.y, n * sizeof(double)) == 0;
    printf("daxpy n=%zu: y[%zu] = %.17g, %s the scalar loop\n", n, n - 1, vector.y[n - 1],
           same ? "matches" : "DIFFERS from");
    if (flynn_is_timed())
        printf("  %" PRIu64 " cycles, %.2f FLOP/cycle on %u hart%s (scalar loop: %" PRIu64 " cycles, %.2f)\n", cycles,
               2.0 * n / cycles, flynn_harts(), flynn_harts() > 1 ? "s" : "", scalar_cycles, 2.0 * n / scalar_cycles);
    free(vector.x);
    free(vector.y);
    free(scalar.y);
    return same;
}

int main(int argc, char **argv) {
    bool passed = true;
    if (argc <= 1) passed = try_length(64) && try_length(1024);
    for (int i = 1; i < argc; i++) passed &= try_length(flynn_number_argument(argv[i], 1, LONGEST));
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
