// The library on the RTL, against plain C. All of RAM is compared, so a write past an edge shows.
#include "trials.h"

#include <stdlib.h>
#include <string.h>

enum { SIDE = FLYNN_ARRAY, FIFO = FLYNN_MATRIX_FIFO_BYTES };

static char *const ram = (char *)FLYNN_RAM_BASE;

// Host memory that mirrors RAM up to a little past its last allocation.
struct mirror {
    char *bytes;
    size_t count;
};

static struct mirror copy_ram(void) {
    struct mirror mirror = {.count = (char *)harness_allocate(256, 1) + 256 - ram};
    mirror.bytes = malloc(mirror.count);
    EXPECT(mirror.bytes != NULL);
    memcpy(mirror.bytes, ram, mirror.count);
    harness_change_weather();
    return mirror;
}

static void *mirrored(struct mirror mirror, const void *pointer) {
    return mirror.bytes + ((const char *)pointer - ram);
}

static bool matches(struct mirror mirror) {
    bool same = memcmp(mirror.bytes, ram, mirror.count) == 0;
    free(mirror.bytes);
    harness_free_all();
    return same;
}

static size_t random_pitch(size_t least) { return least + (random_below(2) ? random_below(70) : 0); }

// With `extreme`, every operand is -128, which gives the largest sums.
static void try_product(size_t m, size_t n, size_t k, bool extreme) {
    size_t lda = random_pitch(k), ldb = random_pitch(n), ldc = random_pitch(n);
    int8_t *a = harness_allocate(m * lda, 1), *b = harness_allocate(k * ldb, 1);
    int32_t *c = harness_allocate(m * ldc * sizeof *c, random_below(4) ? sizeof *c : 1);
    if (extreme) memset(a, INT8_MIN, m * lda), memset(b, INT8_MIN, k * ldb);
    struct mirror mirror = copy_ram();
    for (size_t i = 0; i < m; i++)
        for (size_t j = 0; j < n; j++) {
            uint32_t sum = 0;
            for (size_t p = 0; p < k; p++) sum += a[i * lda + p] * b[p * ldb + j];
            memcpy((char *)mirrored(mirror, c) + (i * ldc + j) * sizeof sum, &sum, sizeof sum);
        }
    int error = flynn_gemm_i8(m, n, k, a, lda, b, ldb, c, ldc);
    if (!matches(mirror) || error) fail("the product %zu x %zu x %zu is wrong (error %d)", m, n, k, error);
}

unsigned try_products(unsigned rounds) {
    static const size_t edges[] = {1, SIDE - 1, SIDE, SIDE + 1};
    // Past the accumulators; past a panel; past the FIFO and the buffer; past all at once; nothing to sum.
    static const size_t large[][3] = {{600, 3, 5}, {2, 300, 3}, {2, 2, FIFO + 1}, {8 * SIDE + 1, 129, FIFO / 128 + 1},
                                      {3, 3, 0},   {0, 3, 3}};
    for (unsigned i = 0; i < 64; i++) try_product(edges[i / 16], edges[i / 4 % 4], edges[i % 4], false);
    for (unsigned i = 0; i < 6; i++) try_product(large[i][0], large[i][1], large[i][2], false);
    try_product(SIDE, SIDE, 2 * SIDE, true);
    for (unsigned i = 0; i < rounds; i++) {
        size_t sides[] = {random_from(1, 3 * SIDE), random_from(1, 3 * SIDE), random_from(1, 3 * SIDE)};
        sides[random_below(3)] = random_from(1, 700);
        try_product(sides[0], sides[1], sides[2], false);
    }
    return 71 + rounds;
}

// Scales that leave most results of a layer unsaturated, and now and then any at all.
static const struct flynn_scale *random_scales(size_t count, size_t depth) {
    struct flynn_scale *scales = harness_allocate(count * sizeof *scales, _Alignof(struct flynn_scale));
    unsigned shift = 21 + (63 - __builtin_clzll(depth)) / 2;
    for (size_t i = 0; i < count; i++)
        if (random_below(8)) scales[i].bias %= 20000, scales[i].shift = shift + random_below(3);
    return scales;
}

enum kind { SUMS, ACTIVATED, DENSE, POOL_ALONE };

static void try_layer(enum kind kind, struct flynn_layer layer, struct flynn_images shape) {
    if (kind == DENSE || kind == POOL_ALONE) layer.kernel = (struct flynn_kernel){.height = 1, .width = 1};
    if (kind == DENSE || kind == SUMS) layer.pool = (struct flynn_pool){0};
    if (kind == DENSE) shape.count *= shape.height, shape.channels *= shape.width, shape.height = shape.width = 1;
    if (kind == POOL_ALONE) layer.outputs = shape.channels;
    size_t depth = layer.kernel.height * layer.kernel.width * shape.channels;
    int8_t *weights = harness_allocate(depth * layer.outputs, 1);
    layer.weights = weights;
    if (kind != SUMS) layer.scales = random_scales(layer.outputs, depth), layer.activation = random_below(3);
    if (kind == POOL_ALONE) {
        layer.activation = FLYNN_LINEAR;
        for (size_t i = 0; i < depth * depth; i++) weights[i] = i % (depth + 1) == 0;
        for (size_t i = 0; i < depth; i++)
            ((struct flynn_scale *)layer.scales)[i] = (struct flynn_scale){.multiplier = 1};
    }

    struct flynn_images out = flynn_output_shape(&layer, shape);
    size_t outputs = out.count * out.height * out.width * out.channels;
    const int8_t *input = harness_allocate(shape.count * shape.height * shape.width * shape.channels, 1);
    void *output = harness_allocate(outputs * (kind == SUMS ? 4 : 1), 1);
    struct mirror mirror = copy_ram();
    flynn_plain_convolve(&layer, shape, input, mirrored(mirror, output));
    int error = kind == DENSE        ? flynn_dense(&layer, shape.count, shape.channels, input, output)
                : kind == POOL_ALONE ? flynn_max_pool(layer.pool, shape, input, output)
                                     : flynn_convolve(&layer, shape, input, output);
    const struct flynn_kernel *k = &layer.kernel;
    if (!matches(mirror) || error != (outputs ? 0 : FLYNN_MATRIX_BAD_SHAPE))
        fail("a layer of kind %d is wrong (error %d): %zux%zux%zux%zu to %zu, kernel %zux%zu, strides %zu %zu, "
             "padding %zu %zu, pool %zu by %zu",
             kind, error, shape.count, shape.height, shape.width, shape.channels, layer.outputs, k->height, k->width,
             k->stride_y, k->stride_x, k->pad_y, k->pad_x, layer.pool.size, layer.pool.stride);
}

unsigned try_layers(unsigned rounds) {
    // Each passes some capacity: a kernel row, the kernel, an image row, the accumulators, a pool, the padding.
    static const struct {
        enum kind kind;
        struct flynn_layer layer;
        struct flynn_images shape;
    } large[] = {
        {ACTIVATED, {65, .kernel = {1, .width = 3}}, {1, 1, 4, FIFO / 128 + 1}},
        {SUMS, {64, .kernel = {5, .width = 1}}, {2, 6, 1, FIFO / 256}},
        {ACTIVATED, {3, .kernel = {2, 1, .stride_x = 90}, .pool = {2, 1}}, {1, 3, 400, FIFO / 500}},
        {SUMS, {2, .kernel = {2, 2, .stride_y = 30, .stride_x = 30}}, {5, 32, 32, FIFO / 4096}},
        {ACTIVATED, {5, .kernel = {1, .width = 2}, .pool = {.size = 2}}, {1, 2, 700, 2}},
        {ACTIVATED, {SIDE + 1, .kernel = {1, .width = 1}, .pool = {.size = FLYNN_LARGEST_POOL}}, {1, 23, 23, 1}},
        {SUMS, {2, .kernel = {1, 1, 30000, 30000, 60000, 60000}}, {2, 2, 2, 3}},
        {DENSE, {.outputs = 70}, {3, 1, 1, FIFO / 32}},
        {POOL_ALONE, {.pool = {3, 2}}, {2, 9, 9, 2 * SIDE + 1}},
    };
    unsigned directed = sizeof large / sizeof *large;
    for (unsigned i = 0; i < directed; i++) try_layer(large[i].kind, large[i].layer, large[i].shape);
    for (unsigned i = 0; i < rounds; i++) {
        struct flynn_layer layer = {
            .outputs = random_from(1, random_below(8) ? SIDE + 2 : 140),
            .kernel = {random_from(1, 4), random_from(1, 4), random_below(4), random_below(4), random_below(4),
                       random_below(4)},
            .pool = {random_below(4), random_below(4)},
        };
        struct flynn_images shape = {random_from(1, 4), random_from(1, 10), random_from(1, 10),
                                     random_from(1, SIDE + 2)};
        try_layer(random_below(2) ? ACTIVATED : random_below(4), layer, shape);
    }
    return directed + rounds;
}
