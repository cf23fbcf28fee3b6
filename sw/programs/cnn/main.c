// Classifies Fashion-MNIST test images with every layer on the matrix unit.
//
// Arguments: how many images (16), then the batch sizes to try (1 and 16).
#include "network.h"

#include <flynn/arguments.h>
#include <flynn/runtime.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void check(int error) {
    if (error == 0) return;
    fprintf(stderr, "cnn: the matrix unit refused %s\n", flynn_matrix_error_text(error));
    exit(EXIT_FAILURE);
}

static int8_t *classify(const struct cnn_weights *weights, const int8_t *images, size_t count, size_t batch) {
    int8_t *middle = cnn_allocate(batch * CNN_MIDDLE), *features = cnn_allocate(batch * CNN_FEATURES);
    int8_t *logits = cnn_allocate(count * CNN_CLASSES);
    struct cnn_stage stages[3];
    cnn_stages(weights, batch, stages);
    char name[24];
    snprintf(name, sizeof name, "batch %zu", batch);

    uint64_t start = flynn_region_begin(name);
    for (size_t first = 0; first < count; first += batch) {
        if (count - first < batch) cnn_stages(weights, count - first, stages);
        check(flynn_convolve(&stages[0].layer, stages[0].input, images + first * CNN_PIXELS, middle));
        check(flynn_convolve(&stages[1].layer, stages[1].input, middle, features));
        check(
            flynn_dense(&stages[2].layer, stages[2].input.count, CNN_FEATURES, features, logits + first * CNN_CLASSES));
    }
    uint64_t cycles = flynn_region_end(name) - start;

    double rate = (double)CNN_MACS * count / cycles;
    printf("%s: %.0f cycles an image, %.1f MAC/cycle, %.1f%% of the peak\n", name, (double)cycles / count, rate,
           100 * rate / (FLYNN_ARRAY * FLYNN_ARRAY));
    free(middle);
    free(features);
    return logits;
}

int main(int argc, char **argv) {
    size_t count = argc > 1 ? flynn_number_argument(argv[1], 1, CNN_TEST_IMAGES) : 16;
    struct cnn_weights *weights = cnn_read_weights();
    int8_t *images = cnn_read_images("t10k", count);
    uint8_t *labels = cnn_read_labels("t10k", count);

    int8_t *logits = classify(weights, images, count, argc > 2 ? flynn_number_argument(argv[2], 1, count) : 1);
    bool same = true;
    for (int i = 3; i < (argc > 2 ? argc : 4); i++) {
        size_t batch = argc > 2 ? flynn_number_argument(argv[i], 1, count) : count < 16 ? count : 16;
        int8_t *again = classify(weights, images, count, batch);
        same &= memcmp(again, logits, count * CNN_CLASSES) == 0;
        free(again);
    }
    cnn_report(logits, labels, count);
    if (!same) puts("the logits DIFFER between batch sizes");
    free(logits);
    free(labels);
    free(images);
    free(weights);
    return same ? EXIT_SUCCESS : EXIT_FAILURE;
}
