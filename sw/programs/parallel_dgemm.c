// A matrix product on one hart and then on all, each taking a band of rows. All harts read all of B.
//
// Arguments: the sides to try (128).
#include <flynn/blas.h>
#include <flynn/compare.h>
#include <flynn/parallel.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

FLYNN_HARTS(0);

enum { STEPS = 16 };

struct product {
    size_t n;
    double *a, *b, *c;
};

static void multiply_rows(size_t begin, size_t end, void *context) {
    const struct product *p = context;
    flynn_dgemm(end - begin, p->n, p->n, p->a + begin * p->n, p->n, p->b, p->n, p->c + begin * p->n, p->n);
}

FLYNN_SCALAR static void apply(size_t n, const double *matrix, const double *x, double *y) {
    for (size_t i = 0; i < n; i++) {
        y[i] = 0;
        for (size_t j = 0; j < n; j++) y[i] += matrix[i * n + j] * x[j];
    }
}

// Freivalds's check, in n^2 steps: C x = A (B x). The values are coarse enough for every sum to be exact.
static bool is_product(const struct product *p) {
    const size_t n = p->n;
    double *x = flynn_array(4 * n, sizeof *x), *bx = x + n, *abx = bx + n, *cx = abx + n;
    for (size_t i = 0; i < n; i++) x[i] = 1 + flynn_random(1000);
    apply(n, p->b, x, bx);
    apply(n, p->a, bx, abx);
    apply(n, p->c, x, cx);
    bool same = true;
    for (size_t i = 0; i < n; i++) same &= abx[i] == cx[i];
    free(x);
    return same;
}

// Each starts as after serial code: hart 0 has written the operands, and they lie in its cache and the L2.
static uint64_t time_product(const char *name, struct product *p, bool parallel) {
    memset(p->c, 0, p->n * p->n * sizeof *p->c);
    const uint64_t start = flynn_region_begin(name);
    if (parallel)
        flynn_parallel_for(flynn_opaque(p->n), multiply_rows, p);
    else
        multiply_rows(0, flynn_opaque(p->n), p);
    return flynn_region_end(name) - start;
}

static bool try_side(size_t n) {
    struct product p = {n, flynn_random_doubles(n * n, STEPS), flynn_random_doubles(n * n, STEPS),
                        flynn_array(n * n, sizeof(double))};
    const uint64_t alone = time_product("one hart", &p, false);
    bool right = is_product(&p);
    const uint64_t together = time_product("all harts", &p, true);
    right &= is_product(&p);

    printf("parallel_dgemm n=%zu: both products are %s\n", n, right ? "right" : "NOT right");
    if (flynn_is_timed())
        printf("  %" PRIu64 " cycles on one hart, %" PRIu64 " on %u: %.2f times as fast, %.1f FLOP/cycle\n", alone,
               together, flynn_harts(), (double)alone / together, 2.0 * n * n * n / together);
    free(p.a);
    free(p.b);
    free(p.c);
    return right;
}

int main(int argc, char **argv) { return flynn_try_sizes(argc, argv, try_side, 128, 1, 1024); }
