// The quantised CNN in plain C on the host. It prints what TEST=cnn does, for the first IMAGES test images.
#include "network.h"

#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv) {
    size_t count = argc == 2 ? strtoul(argv[1], NULL, 10) : 0;
    if (count < 1 || count > CNN_TEST_IMAGES) {
        fprintf(stderr, "usage: %s IMAGES (1 to %d)\n", argv[0], CNN_TEST_IMAGES);
        return 2;
    }
    struct cnn_weights *weights = cnn_read_weights();
    int8_t *images = cnn_read_images("t10k", count), *logits = cnn_allocate(count * CNN_CLASSES);
    uint8_t *labels = cnn_read_labels("t10k", count);
    struct cnn_stage stages[3];
    cnn_stages(weights, 1, stages);
    for (size_t image = 0; image < count; image++) {
        int8_t middle[CNN_MIDDLE], features[CNN_FEATURES];
        flynn_plain_convolve(&stages[0].layer, stages[0].input, images + image * CNN_PIXELS, middle);
        flynn_plain_convolve(&stages[1].layer, stages[1].input, middle, features);
        flynn_plain_convolve(&stages[2].layer, stages[2].input, features, logits + image * CNN_CLASSES);
    }
    cnn_report(logits, labels, count);
    free(labels);
    free(logits);
    free(images);
    free(weights);
    return 0;
}
