// A convolution equals the matrix product of its im2col form: a row for each position of the kernel, holding
// the input under it. Here the core builds that matrix and the unit multiplies it by the filters. Then the
// unit convolves the image itself, forming the same rows on the fly.
#include <flynn/matrix.h>
#include <flynn/runtime.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int8_t *random_bytes(size_t count) {
    int8_t *bytes = malloc(count);
    if (bytes == NULL) abort();
    for (size_t i = 0; i < count; i++) bytes[i] = (int8_t)((i + count) * (i + 3) * 2654435761U >> 13);
    return bytes;
}

static void im2col(const struct flynn_kernel *kernel, struct flynn_images in, struct flynn_images out,
                   const int8_t *input, int8_t *rows) {
    for (size_t position = 0; position < out.count * out.height * out.width; position++)
        for (size_t tap = 0; tap < kernel->height * kernel->width; tap++, rows += in.channels) {
            size_t image = position / out.width / out.height;
            size_t y = position / out.width % out.height * kernel->stride_y + tap / kernel->width - kernel->pad_y;
            size_t x = position % out.width * kernel->stride_x + tap % kernel->width - kernel->pad_x;
            if (y < in.height && x < in.width)
                memcpy(rows, input + ((image * in.height + y) * in.width + x) * in.channels, in.channels);
            else
                memset(rows, 0, in.channels);
        }
}

static bool compare(struct flynn_images in, struct flynn_kernel kernel, size_t filters) {
    size_t depth = kernel.height * kernel.width * in.channels;
    int8_t *input = random_bytes(in.count * in.height * in.width * in.channels),
           *weights = random_bytes(depth * filters);
    struct flynn_layer layer = {filters, weights, .kernel = kernel};
    struct flynn_images out = flynn_output_shape(&layer, in);
    size_t positions = out.count * out.height * out.width, results = positions * filters;
    int8_t *rows = malloc(positions * depth);
    int32_t *product = calloc(3 * results, sizeof *product), *direct = product + results, *plain = direct + results;
    if (rows == NULL || product == NULL) abort();

    uint64_t start = flynn_region_begin("im2col on the core");
    im2col(&kernel, in, out, input, rows);
    int error = flynn_gemm_i8(positions, filters, depth, rows, depth, weights, filters, product, filters);
    uint64_t stored = flynn_region_end("im2col on the core") - start;
    start = flynn_region_begin("im2col in the unit");
    error |= flynn_convolve(&layer, in, input, direct);
    uint64_t streamed = flynn_region_end("im2col in the unit") - start;
    flynn_plain_convolve(&layer, in, input, plain);

    size_t different = 0;
    for (size_t i = 0; i < results; i++) different += product[i] != plain[i] || direct[i] != plain[i];
    printf("%5zu %2zux%-2zu %8zu %3zux%zu %6zu %3zu   %3zu x %-3zu x %-3zu %8d %8zu %8" PRIu64 " %8" PRIu64 "\n",
           in.count, in.height, in.width, in.channels, kernel.height, kernel.width, kernel.stride_y, kernel.pad_y,
           positions, depth, filters, 0, different, stored, streamed);
    free(product);
    free(rows);
    free(weights);
    free(input);
    return error == 0 && different == 0;
}

int main(void) {
    puts("convolution = (positions x taps*channels) times (taps*channels x filters)\n"
         "                                                        sums that differ    cycles, with im2col\n"
         "batch image channels kernel stride pad   product        textbook measured   stored streamed");
    bool same = compare((struct flynn_images){1, 6, 6, 1}, (struct flynn_kernel){3, 3, 1, 1, 0, 0}, 4);
    same &= compare((struct flynn_images){2, 9, 7, 3}, (struct flynn_kernel){5, 5, 2, 2, 2, 2}, 7);
    same &= compare((struct flynn_images){3, 5, 8, 17}, (struct flynn_kernel){1, 4, 3, 3, 0, 0}, 18);
    same &= compare((struct flynn_images){1, 6, 6, 32}, (struct flynn_kernel){3, 3, 1, 1, 1, 1}, 16);
    puts(same ? "the convolution equals the product in every case" : "they DIFFER");
    return same ? EXIT_SUCCESS : EXIT_FAILURE;
}
