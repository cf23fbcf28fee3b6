// Times the library's C += A * B on square matrices, and checks it bit for bit against scalar code.
// For dgemm.c and sgemm.c, which define NAME, GEMM, SCALAR_GEMM, RANDOM and `real`.
//
// Arguments: the sizes to try (16, 32 and 64).
#include <flynn/blas.h>
#include <flynn/compare.h>
#include <riscv_vector.h>  // Only to refuse a configuration without lanes.
#include <stdio.h>
#include <stdlib.h>

struct problem {
    size_t n;
    real *a, *b;
};

static void product(const void *problem, void *output) {
    const struct problem *p = problem;
    GEMM(p->n, p->n, p->n, p->a, p->n, p->b, p->n, output, p->n);
}

static void scalar_product(const void *problem, void *output) {
    const struct problem *p = problem;
    SCALAR_GEMM(p->n, p->n, p->n, p->a, p->n, p->b, p->n, output, p->n);
}

static bool try_size(size_t n) {
    struct problem p = {n, RANDOM(n * n, 999), RANDOM(n * n, 999)};
    char name[32];
    snprintf(name, sizeof name, NAME " n=%zu", n);
    bool same = flynn_compare(&(struct flynn_comparison){name, scalar_product, product, &p, n * n * sizeof(real),
                                                         .initial = p.a, .work = 2 * n * n * n, .unit = "FLOP"});
    free(p.a);
    free(p.b);
    return same;
}

int main(int argc, char **argv) {
    if (argc <= 1 && !(try_size(16) && try_size(32))) return EXIT_FAILURE;
    return flynn_try_sizes(argc, argv, try_size, 64, 1, 2048);
}
