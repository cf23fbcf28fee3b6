// What the compiler watches a model run, to learn its common paths: a little of everything, on every hart.
#include <flynn/blas.h>
#include <flynn/parallel.h>
#include <stdlib.h>

#if FLYNN_ARRAY > 0
#include <flynn/matrix.h>
#endif

FLYNN_HARTS(0);

enum { KEYS = 96, N = 16, LINES = 48 };

static int by_value(const void *a, const void *b) { return *(const int *)a - *(const int *)b; }

static void work(void *context) {
    (void)context;
    int keys[KEYS];
    for (int i = 0; i < KEYS; i++) keys[i] = i * 7919 % (int)flynn_opaque(1009);
    qsort(keys, KEYS, sizeof *keys, by_value);

    double a[N * N], c[N * N];
    for (int i = 0; i < N * N; i++) a[i] = c[i] = keys[i % KEYS] * 0.3;
    flynn_scalar_dgemm(2, N, N / 2, a, N, a, N, c, N);
    for (int i = 0; i < FLYNN_LANES; i++) flynn_dgemm(N / 2, N, N, a, N, a, N, c, N);

    static struct {
        _Alignas(FLYNN_LINE_BYTES) atomic_uint count;
    } shared[LINES];
    for (int i = 0; i < LINES; i++) atomic_fetch_add(&shared[keys[i] % LINES].count, (unsigned)c[i]);
}

int main(void) {
    flynn_on_all_harts(work, NULL);
#if FLYNN_ARRAY > 0
    enum { SIDE = 3 * FLYNN_ARRAY };
    static int8_t bytes[SIDE * SIDE];
    static int32_t sums[SIDE * SIDE];
    for (int i = 0; i < SIDE * SIDE; i++) bytes[i] = (int8_t)(i * 37);
    for (int i = 0; i < 3; i++) flynn_gemm_i8(SIDE, SIDE, SIDE, bytes, SIDE, bytes, SIDE, sums, SIDE);
#endif
    // One hart alone, while the others sleep, is the commonest use.
    work(NULL);
    return EXIT_SUCCESS;
}
