// One matrix product in three loop orders, which do the same arithmetic and miss very differently.
//
// Arguments: M, K and N, for an M×K matrix times a K×N one (8 64 128). With these, B is twice the size of
// the data cache, and the lines of one column all fall into a few sets. The statistics have each order's misses.
#include <flynn/arguments.h>
#include <flynn/compare.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { BLOCK_ROWS = 16, BLOCK_COLUMNS = 64 };

struct product {
    size_t m, k, n;
    const double *a, *b;
};

// Walks down a column of B: each step is in another line.
FLYNN_SCALAR static void by_columns(struct product p, double *restrict c) {
    for (size_t i = 0; i < p.m; i++)
        for (size_t j = 0; j < p.n; j++)
            for (size_t k = 0; k < p.k; k++) c[i * p.n + j] += p.a[i * p.k + k] * p.b[k * p.n + j];
}

FLYNN_SCALAR static void add_block(struct product p, double *restrict c, size_t k0, size_t k1, size_t j0, size_t j1) {
    for (size_t i = 0; i < p.m; i++)
        for (size_t k = k0; k < k1; k++) {
            const double a = p.a[i * p.k + k], *b = &p.b[k * p.n];
            double *row = &c[i * p.n];
#pragma clang loop unroll_count(8)
            for (size_t j = j0; j < j1; j++) row[j] += a * b[j];
        }
}

// Walks along the rows of B, using all of each line, but reads the whole of B again for each row of C.
static void interchanged(struct product p, double *c) { add_block(p, c, 0, p.k, 0, p.n); }

static size_t smaller(size_t a, size_t b) { return a < b ? a : b; }

// Finishes with one block of B while it is in the cache.
static void blocked(struct product p, double *c) {
    for (size_t j = 0; j < p.n; j += BLOCK_COLUMNS)
        for (size_t k = 0; k < p.k; k += BLOCK_ROWS)
            add_block(p, c, k, smaller(k + BLOCK_ROWS, p.k), j, smaller(j + BLOCK_COLUMNS, p.n));
}

static double *timed(const char *name, void (*multiply)(struct product, double *), struct product p) {
    double *c = memset(flynn_array(p.m * p.n, sizeof *c), 0, p.m * p.n * sizeof *c);
    const uint64_t start = flynn_region_begin(name);
    multiply(p, c);
    printf("%-12s %9" PRIu64 " cycles\n", name, flynn_region_end(name) - start);
    return c;
}

int main(int argc, char **argv) {
    if (argc > 1 && argc != 4) return fputs("blocking: give three sizes, M K N, or none\n", stderr), 2;
    struct product p = {8, 64, 128, NULL, NULL};
    size_t *sizes[] = {&p.m, &p.k, &p.n};
    for (int i = 1; i < argc; i++) *sizes[i - 1] = flynn_number_argument(argv[i], 1, 1024);
    p.a = flynn_random_doubles(p.m * p.k, 16);
    p.b = flynn_random_doubles(p.k * p.n, 16);

    const double *plain = timed("by columns", by_columns, p);
    bool same = memcmp(plain, timed("interchanged", interchanged, p), p.m * p.n * sizeof *plain) == 0;
    same &= memcmp(plain, timed("blocked", blocked, p), p.m * p.n * sizeof *plain) == 0;
    puts(same ? "the three products agree" : "the products DIFFER");
    return same ? EXIT_SUCCESS : EXIT_FAILURE;
}
