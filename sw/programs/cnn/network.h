// A small quantised CNN for Fashion-MNIST, and its files. The trainer and the host's model use them too.
//
//   28x28x1 -> 3x3 convolution, ReLU, 2x2 pool -> 14x14x32 -> the same again -> 7x7x32 -> dense -> 10 logits
#ifndef SW_PROGRAMS_CNN_NETWORK_H
#define SW_PROGRAMS_CNN_NETWORK_H

#include <flynn/matrix.h>

enum {
    CNN_SIDE = 28,
    CNN_PIXELS = CNN_SIDE * CNN_SIDE,
    CNN_TAPS = 3 * 3,
    CNN_CHANNELS = 32,
    CNN_MIDDLE = CNN_PIXELS / 4 * CNN_CHANNELS,  // Values after the first layer,
    CNN_FEATURES = CNN_MIDDLE / 4,               // and after the second.
    CNN_CLASSES = 10,
    CNN_TEST_IMAGES = 10000,
    CNN_MACS = CNN_TAPS * CNN_CHANNELS * (CNN_PIXELS + CNN_MIDDLE) + CNN_FEATURES * CNN_CLASSES,
};

// weights.bin is this, byte for byte, little-endian.
struct cnn_weights {
    int8_t second[CNN_TAPS * CNN_CHANNELS][CNN_CHANNELS];
    int8_t dense[CNN_FEATURES][CNN_CLASSES];
    int8_t first[CNN_TAPS][CNN_CHANNELS];
    struct flynn_scale first_scales[CNN_CHANNELS], second_scales[CNN_CHANNELS], dense_scales[CNN_CLASSES];
};

struct cnn_stage {
    struct flynn_layer layer;
    struct flynn_images input;
};

// The three layers for a batch. The dense one also has a kernel, as large as its input, with which
// it can run as a convolution.
void cnn_stages(const struct cnn_weights *weights, size_t batch, struct cnn_stage stages[3]);

// These read from the current folder, and return line-aligned memory for the caller to free. They end the
// program with status 2, and the reason, if a file is missing, short or of another kind. `set` is "train"
// or "t10k". Pixels are halved, to fit int8.
struct cnn_weights *cnn_read_weights(void);
int8_t *cnn_read_images(const char *set, size_t count);
uint8_t *cnn_read_labels(const char *set, size_t count);
void *cnn_allocate(size_t bytes);

// Prints each image's logits and the score, and returns how many were right.
size_t cnn_report(const int8_t *logits, const uint8_t *labels, size_t count);

#endif
