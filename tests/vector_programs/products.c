// The library's matrix products on shapes that reach every tile and panel, with arrays that start
// in mid-row and have gaps between their rows, which must stay as they are.
#include <flynn/blas.h>
#include <flynn/compare.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { ROOM = 5000 };

// A long `b_gap` makes the library pack B.
static const struct shape {
    size_t m, n, k, gap, b_gap;
} shapes[] = {
    {0, 5, 5, 0, 0},     {5, 0, 5, 0, 0},   {5, 5, 0, 0, 0},  {1, 1, 1, 0, 0},    {7, 9, 1, 0, 0},
    {6, 3, 2, 0, 0},     {5, 17, 3, 0, 0},  {4, 8, 4, 1, 1},  {9, 5, 1, 2, 6000}, {11, 33, 5, 3, 1100},
    {5, 70, 2, 0, 2600}, {6, 140, 3, 1, 0}, {5, 6, 81, 0, 0}, {9, 3, 170, 5, 1},
};

#define CHECK(real, product, scalar_product, values)                                         \
    for (const struct shape *s = shapes; s < shapes + sizeof shapes / sizeof *shapes; s++) { \
        static real c[2][ROOM];                                                              \
        size_t lda = s->k + s->gap, ldb = s->n + s->b_gap, ldc = s->n + s->gap;              \
        size_t bytes = (s->m * ldc + 16) * sizeof(real);                                     \
        memcpy(c[0], values + 7, bytes);                                                     \
        memcpy(c[1], values + 7, bytes);                                                     \
        product(s->m, s->n, s->k, values + 1, lda, values + 3, ldb, c[0] + 1, ldc);          \
        scalar_product(s->m, s->n, s->k, values + 1, lda, values + 3, ldb, c[1] + 1, ldc);   \
        bool same = memcmp(c[0], c[1], bytes) == 0;                                          \
        if (!same) printf(#product " differs at m=%zu n=%zu k=%zu\n", s->m, s->n, s->k);     \
        agreed += same;                                                                      \
    }

int main(void) {
    double *doubles = flynn_random_doubles(ROOM, 999);
    float *floats = flynn_random_floats(ROOM, 999);
    size_t agreed = 0;
    CHECK(double, flynn_dgemm, flynn_scalar_dgemm, doubles)
    CHECK(float, flynn_sgemm, flynn_scalar_sgemm, floats)
    printf("%zu products agree\n", agreed);
    free(doubles);
    free(floats);
    return agreed != 2 * sizeof shapes / sizeof *shapes;
}
