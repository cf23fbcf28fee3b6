// What a layer computes, in plain C. It also builds for the host.
#include "matrix_tiling.h"
#include <math.h>

static size_t places(size_t length, size_t window, size_t stride) {
    if (window == 0 || window > length) return 0;
    return stride == 1 ? length - window + 1 : (length - window) / stride + 1;
}

struct flynn_images flynn_output_shape(const struct flynn_layer *given, struct flynn_images shape) {
    struct flynn_layer layer = with_defaults(given);
    size_t height = places(shape.height + 2 * layer.kernel.pad_y, layer.kernel.height, layer.kernel.stride_y);
    size_t width = places(shape.width + 2 * layer.kernel.pad_x, layer.kernel.width, layer.kernel.stride_x);
    return (struct flynn_images){shape.count, places(height, layer.pool.size, layer.pool.stride),
                                 places(width, layer.pool.size, layer.pool.stride), layer.outputs};
}

enum { GROUP = 32 };  // Filters that are summed side by side.

// The sums of `count` filters from `filter` on, at one position of the kernel.
static void sum_window(const struct flynn_layer *layer, struct flynn_images shape, const int8_t *image, size_t y,
                       size_t x, size_t filter, size_t count, uint32_t *restrict sums) {
    const struct flynn_kernel *kernel = &layer->kernel;
    for (size_t f = 0; f < count; f++) sums[f] = 0;
    for (size_t ky = 0; ky < kernel->height; ky++)
        for (size_t kx = 0; kx < kernel->width; kx++) {
            // Above or left of the image, these wrap to large numbers.
            size_t row = y * kernel->stride_y + ky - kernel->pad_y, column = x * kernel->stride_x + kx - kernel->pad_x;
            if (row >= shape.height || column >= shape.width) continue;
            const int8_t *pixel = image + (row * shape.width + column) * shape.channels;
            const int8_t *weights =
                layer->weights + (ky * kernel->width + kx) * shape.channels * layer->outputs + filter;
            for (size_t c = 0; c < shape.channels; c++, weights += layer->outputs)
                for (size_t f = 0; f < count; f++) sums[f] += pixel[c] * weights[f];
        }
}

static int activate(uint32_t sum, struct flynn_scale scale, enum flynn_activation activation) {
    int64_t product = (int64_t)(int32_t)(sum + scale.bias) * scale.multiplier;
    int64_t value = ((2 * product >> scale.shift % 64) + 1) >> 1;
    value = value < INT8_MIN ? INT8_MIN : value > INT8_MAX ? INT8_MAX : value;
    if (activation == FLYNN_SIGMOID) return (int)fmin(INT8_MAX, round(128 / (1 + exp((double)value / -16))));
    return activation == FLYNN_RELU && value < 0 ? 0 : (int)value;
}

static void compute_pixel(const struct flynn_layer *layer, struct flynn_images shape, const int8_t *image, size_t y,
                          size_t x, void *pixel) {
    const struct flynn_pool *pool = &layer->pool;
    int8_t *bytes = pixel;
    for (size_t filter = 0; filter < layer->outputs; filter += GROUP)
        for (size_t place = 0; place < pool->size * pool->size; place++) {
            uint32_t sums[GROUP];
            size_t count = least(GROUP, layer->outputs - filter);
            sum_window(layer, shape, image, y * pool->stride + place / pool->size,
                       x * pool->stride + place % pool->size, filter, count, sums);
            if (layer->scales == NULL) __builtin_memcpy(bytes + filter * sizeof *sums, sums, count * sizeof *sums);
            for (size_t f = 0; layer->scales && f < count; f++) {
                int value = activate(sums[f], layer->scales[filter + f], layer->activation);
                if (place == 0 || value > bytes[filter + f]) bytes[filter + f] = (int8_t)value;
            }
        }
}

void flynn_plain_convolve(const struct flynn_layer *given, struct flynn_images shape, const int8_t *input,
                          void *output) {
    struct flynn_layer layer = with_defaults(given);
    struct flynn_images out = flynn_output_shape(given, shape);
    char *pixel = output;
    for (size_t image = 0; image < out.count; image++, input += shape.height * shape.width * shape.channels)
        for (size_t y = 0; y < out.height; y++)
            for (size_t x = 0; x < out.width; x++, pixel += out.channels * (layer.scales ? 1 : sizeof(int32_t)))
                compute_pixel(&layer, shape, input, y, x, pixel);
}
