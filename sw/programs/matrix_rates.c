// How near the matrix unit comes to its peak, from the library call to the result in memory.
//
// Arguments: any number of    gemm M N K    and    conv BATCH SIDE CHANNELS FILTERS
// A convolution is 3x3 with padding, scales and ReLU. Each call is made twice, and the hart writes the
// line-aligned operands just before each. The last result is compared with plain C at a few places.
#include <flynn/arguments.h>
#include <flynn/matrix.h>
#include <flynn/runtime.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LARGEST = 4096, SAMPLES = 16 };

struct trial {
    char name[48];
    size_t sizes[4];
    size_t input_bytes, weight_bytes;
    uint64_t macs;
    void *input, *weights, *output;
    struct flynn_layer layer;  // With no outputs for a product.
};

static void *allocate(size_t bytes) {
    void *memory = aligned_alloc(FLYNN_LINE_BYTES, (bytes / FLYNN_LINE_BYTES + 1) * FLYNN_LINE_BYTES);
    if (memory == NULL) abort();
    return memory;
}

static void fill(uint64_t *words, size_t bytes, uint64_t seed) {
    for (size_t i = 0; i <= bytes / sizeof *words; i++) words[i] = (i + seed) * (i + seed) * 0x9e3779b97f4a7c15U;
}

static struct flynn_images input_shape(const struct trial *t) {
    return (struct flynn_images){t->sizes[0], t->sizes[1], t->sizes[1], t->sizes[2]};
}

__attribute__((noinline)) static uint64_t time_call(const struct trial *t, const char *name) {
    fill(t->input, t->input_bytes, 0x1234567);
    fill(t->weights, t->weight_bytes, 0x7654321);
    size_t m = t->sizes[0], n = t->sizes[1], k = t->sizes[2];
    uint64_t start = flynn_region_begin(name);
    int error = t->layer.outputs ? flynn_convolve(&t->layer, input_shape(t), t->input, t->output)
                                 : flynn_gemm_i8(m, n, k, t->input, k, t->weights, n, t->output, n);
    uint64_t cycles = flynn_region_end(name) - start;
    if (error) {
        fprintf(stderr, "%s: refused %s\n", t->name, flynn_matrix_error_text(error));
        exit(EXIT_FAILURE);
    }
    return cycles;
}

static void report(struct trial *t) {
    uint64_t first = time_call(t, "first calls"), cycles = time_call(t, t->name);
    double ideal = 100.0 * t->macs / (FLYNN_ARRAY * FLYNN_ARRAY);
    printf("%-26s %9" PRIu64 " cycles %5.1f%% of the peak (first call %5.1f%%)\n", t->name, cycles, ideal / cycles,
           ideal / first);
}

static bool try_product(struct trial *t) {
    size_t m = t->sizes[0], n = t->sizes[1], k = t->sizes[2];
    snprintf(t->name, sizeof t->name, "gemm %zu %zu %zu", m, n, k);
    t->macs = m * n * k;
    const int8_t *a = t->input = allocate(t->input_bytes = m * k), *b = t->weights = allocate(t->weight_bytes = k * n);
    const int32_t *c = t->output = allocate(m * n * sizeof *c);
    report(t);
    bool same = true;
    for (size_t sample = 0; sample < SAMPLES; sample++) {
        size_t i = (m - 1) * sample / (SAMPLES - 1), j = (n - 1) * (sample * 7 % SAMPLES) / (SAMPLES - 1);
        int32_t sum = 0;
        for (size_t p = 0; p < k; p++) sum += a[i * k + p] * b[p * n + j];
        same &= c[i * n + j] == sum;
    }
    return same;
}

static bool try_convolution(struct trial *t) {
    size_t batch = t->sizes[0], side = t->sizes[1], channels = t->sizes[2], filters = t->sizes[3];
    snprintf(t->name, sizeof t->name, "conv %zu %zu %zu %zu", batch, side, channels, filters);
    t->macs = batch * side * side * 9 * channels * filters;
    const int8_t *input = t->input = allocate(t->input_bytes = batch * side * side * channels);
    t->weights = allocate(t->weight_bytes = 9 * channels * filters);
    const int8_t *output = t->output = allocate(batch * side * side * filters);
    struct flynn_scale *scales = allocate(filters * sizeof *scales);
    for (size_t f = 0; f < filters; f++)
        scales[f] = (struct flynn_scale){.bias = 99999, .multiplier = 99 + f, .shift = 18};
    t->layer = (struct flynn_layer){filters, t->weights, scales, FLYNN_RELU, .kernel = {3, 3, .pad_y = 1, .pad_x = 1}};
    report(t);

    // The first pixel of each image: with a stride past the image, it is the only one.
    struct flynn_layer corners = t->layer;
    corners.kernel.stride_y = corners.kernel.stride_x = side;
    int8_t *expected = allocate(batch * filters);
    flynn_plain_convolve(&corners, input_shape(t), input, expected);
    bool same = true;
    for (size_t i = 0; i < batch; i++)
        same &= !memcmp(output + i * side * side * filters, expected + i * filters, filters);
    free(expected);
    free(scales);
    return same;
}

int main(int argc, char **argv) {
    static char *usual[] = {"", "gemm", "64", "64", "64", "gemm", "192", "192", "192", "conv", "1", "14", "32", "32"};
    if (argc < 2) argv = usual, argc = sizeof usual / sizeof *usual;
    for (int i = 1; i < argc;) {
        int count = strcmp(argv[i], "gemm") == 0 ? 3 : strcmp(argv[i], "conv") == 0 ? 4 : argc;
        if (++i + count > argc) {
            fputs("give any number of: gemm M N K, or conv BATCH SIDE CHANNELS FILTERS\n", stderr);
            return 2;
        }
        struct trial trial = {0};
        for (int size = 0; size < count; size++) trial.sizes[size] = flynn_number_argument(argv[i++], 1, LARGEST);
        bool same = count == 3 ? try_product(&trial) : try_convolution(&trial);
        free(trial.input);
        free(trial.weights);
        free(trial.output);
        if (!same) return printf("%s DIFFERS from plain C\n", trial.name), EXIT_FAILURE;
    }
    return EXIT_SUCCESS;
}
