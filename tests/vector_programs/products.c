// The library's matrix products on shapes that reach every tile and panel, with arrays that start
// in mid-row and have gaps between their rows, which must stay as they are.
#include <flynn/blas.h>
#include <flynn/compare.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { ROOM = 3000 };

static const struct shape {
    size_t m, n, k, gap;
} shapes[] = {
    {0, 5, 5, 0}, {5, 0, 5, 0}, {5, 5, 0, 0},   {1, 1, 1, 0},  {7, 9, 1, 0},   {6, 3, 2, 0},  {5, 17, 3, 0},
    {4, 8, 4, 1}, {9, 5, 1, 2}, {11, 33, 5, 3}, {5, 70, 4, 0}, {6, 140, 3, 1}, {5, 6, 65, 0}, {9, 3, 131, 5},
};

#define CHECK(real, product, scalar_product, values)                                                                 \
    for (const struct shape *s = shapes; s < shapes + sizeof shapes / sizeof *shapes; s++) {                         \
        static real c[2][ROOM];                                                                                      \
        size_t pitch = s->n + s->gap, bytes = (s->m * pitch + 16) * sizeof(real);                                    \
        for (size_t i = 0; i < 2; i++) {                                                                             \
            memcpy(c[i], values + 7, bytes);                                                                         \
            (i ? product : scalar_product)(s->m, s->n, s->k, values + 1, s->k + s->gap, values + 3, pitch, c[i] + 1, \
                                           pitch);                                                                   \
        }                                                                                                            \
        bool same = memcmp(c[0], c[1], bytes) == 0;                                                                  \
        if (!same) printf(#product " differs at m=%zu n=%zu k=%zu\n", s->m, s->n, s->k);                             \
        agreed += same;                                                                                              \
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
