// Matrix products and neural-network layers on the systolic matrix unit.
//
// Each call takes any shape and alignment, and returns with its result in memory. Calls from several harts
// take turns. Pointers are physical addresses, and a result must not overlap an operand. Sums wrap at 32 bits.
// A call returns 0, or an `enum flynn_matrix_error` and has then written nothing.
#ifndef FLYNN_MATRIX_H
#define FLYNN_MATRIX_H

#include <flynn/matrix_commands.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// C = A B, where A is m x k and B is k x n. All are row-major, with rows `ld` elements apart.
int flynn_gemm_i8(size_t m, size_t n, size_t k, const int8_t *a, size_t lda, const int8_t *b, size_t ldb, int32_t *c,
                  size_t ldc);

// The shape of an array [count][height][width][channels].
struct flynn_images {
    size_t count, height, width, channels;
};

struct flynn_kernel {
    size_t height, width;
    size_t stride_y, stride_x;  // 0 means 1.
    size_t pad_y, pad_x;        // Zeros on both sides.
};

enum { FLYNN_LARGEST_POOL = 22 };

struct flynn_pool {
    size_t size;    // 0 for no pooling.
    size_t stride;  // 0 means `size`.
};

struct flynn_layer {
    size_t outputs;                    // Filters, or neurons.
    const int8_t *weights;             // [kernel.height][kernel.width][channels][outputs], or [inputs][outputs].
    const struct flynn_scale *scales;  // One for each output. With NULL, the layer gives its bare int32 sums.
    enum flynn_activation activation;  // This and `pool` need scales.
    struct flynn_kernel kernel;        // This and `pool` are for convolutions only.
    struct flynn_pool pool;
};

// Convolves, scales, activates and pools. `output` has the shape that flynn_output_shape gives.
int flynn_convolve(const struct flynn_layer *layer, struct flynn_images shape, const int8_t *input, void *output);

// Its height or width is 0 if the kernel or the pool does not fit.
struct flynn_images flynn_output_shape(const struct flynn_layer *layer, struct flynn_images shape);

// From [batch][inputs] to [batch][layer->outputs].
int flynn_dense(const struct flynn_layer *layer, size_t batch, size_t inputs, const int8_t *input, void *output);

// Pooling alone. It is quicker as part of the convolution before it.
int flynn_max_pool(struct flynn_pool pool, struct flynn_images shape, const int8_t *input, int8_t *output);

// flynn_convolve in plain C on the core, for checking. The arguments must be ones that it accepts.
void flynn_plain_convolve(const struct flynn_layer *layer, struct flynn_images shape, const int8_t *input,
                          void *output);

// From now on this hart waits for the unit asleep, until its interrupt, or awake, by polling (the default).
// Sleeping needs machine mode, and uses the hart's machine context in the PLIC.
void flynn_matrix_use_interrupt(bool sleep);

const char *flynn_matrix_error_text(int error);

#endif
