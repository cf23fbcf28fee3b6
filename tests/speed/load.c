// Keeps one part of the system busy, for `make bench`.
//
// Arguments: scalar, network, vector or matrix, and a size. Each unit of size is some 100,000 cycles.
#include <flynn/arguments.h>
#include <flynn/blas.h>
#include <flynn/parallel.h>
#include <stdlib.h>
#include <string.h>

#if FLYNN_ARRAY > 0
#include <flynn/matrix.h>
#endif

static size_t size;

// Shell sort, whose branches depend on the data.
FLYNN_SCALAR static void scalar(void *context) {
    (void)context;
    size_t count = 500 * size;
    uint32_t *keys = malloc(count * sizeof *keys), state = flynn_hart() + 1;
    if (keys == NULL) abort();
    for (size_t i = 0; i < count; i++) keys[i] = state = state * 1664525 + 1013904223;
    for (size_t gap = count / 2; gap > 0; gap /= 2) {
        for (size_t i = gap; i < count; i++) {
            uint32_t key = keys[i];
            size_t place = i;
            for (; place >= gap && keys[place - gap] > key; place -= gap) keys[place] = keys[place - gap];
            keys[place] = key;
        }
    }
    for (size_t i = 1; i < count; i++)
        if (keys[i - 1] > keys[i]) abort();
    free(keys);
}

// Every hart updates the same few lines, so that most accesses cross the network.
static void network(void *context) {
    (void)context;
    static struct {
        _Alignas(FLYNN_LINE_BYTES) atomic_uint count;
    } lines[16];
    for (size_t i = 0; i < 3000 * size; i++) atomic_fetch_add(&lines[(i + 5 * flynn_hart()) % 16].count, 1);
}

static void vector(void *context) {
    (void)context;
    enum { N = 32, ELEMENTS = N * N };
    static double a[ELEMENTS], b[ELEMENTS], c[ELEMENTS];
    for (int i = 0; i < ELEMENTS; i++) a[i] = (i + 1) * 0.3, b[i] = 7.7 - i;
    for (size_t i = 0; i < 10 * size; i++) flynn_dgemm(N, N, N, a, N, b, N, c, N);
}

#if FLYNN_ARRAY > 0
static void matrix(void *context) {
    (void)context;
    enum { N = 128, ELEMENTS = N * N };
    static int8_t a[ELEMENTS];
    static int32_t c[ELEMENTS];
    for (int i = 0; i < ELEMENTS; i++) a[i] = (int8_t)(i * 37);
    for (size_t i = 0; i < 10 * size; i++)
        if (flynn_gemm_i8(N, N, N, a, N, a, N, c, N) != 0) abort();
}
#endif

int main(int argc, char **argv) {
    static const struct {
        const char *name;
        flynn_task *task;
    } loads[] = {
        {"scalar", scalar},
        {"network", network},
        {"vector", vector},
#if FLYNN_ARRAY > 0
        {"matrix", matrix},
#endif
    };
    for (size_t i = 0; argc == 3 && i < sizeof loads / sizeof *loads; i++) {
        if (strcmp(argv[1], loads[i].name) != 0) continue;
        size = flynn_number_argument(argv[2], 1, 10000);
        flynn_on_all_harts(loads[i].task, NULL);
        return EXIT_SUCCESS;
    }
    return EXIT_FAILURE;
}
