#include "network.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

void cnn_stages(const struct cnn_weights *weights, size_t batch, struct cnn_stage stages[3]) {
    struct flynn_kernel same = {.height = 3, .width = 3, .pad_y = 1, .pad_x = 1};
    struct flynn_kernel whole = {.height = CNN_SIDE / 4, .width = CNN_SIDE / 4};
    struct flynn_pool pool = {.size = 2};
    stages[0].layer =
        (struct flynn_layer){CNN_CHANNELS, weights->first[0], weights->first_scales, FLYNN_RELU, same, pool};
    stages[1].layer =
        (struct flynn_layer){CNN_CHANNELS, weights->second[0], weights->second_scales, FLYNN_RELU, same, pool};
    stages[2].layer = (struct flynn_layer){CNN_CLASSES, weights->dense[0], weights->dense_scales, .kernel = whole};
    stages[0].input = (struct flynn_images){batch, CNN_SIDE, CNN_SIDE, 1};
    for (size_t i = 0; i < 2; i++) stages[i + 1].input = flynn_output_shape(&stages[i].layer, stages[i].input);
}

static _Noreturn void refuse(const char *name, const char *reason) {
    fprintf(stderr, "cnn: %s %s\n", name, reason);
    exit(2);
}

void *cnn_allocate(size_t bytes) {
    void *memory = aligned_alloc(FLYNN_LINE_BYTES, (bytes / FLYNN_LINE_BYTES + 1) * FLYNN_LINE_BYTES);
    if (memory == NULL) refuse("its data", "does not fit in memory");
    return memory;
}

static void read_exactly(int file, const char *name, void *bytes, size_t count) {
    for (ssize_t got; count > 0; count -= got, bytes = (char *)bytes + got)
        if ((got = read(file, bytes, count)) <= 0) refuse(name, "is too short");
}

static int open_file(const char *name) {
    int file = open(name, O_RDONLY);
    if (file < 0) refuse(name, "cannot be opened: `make sim TEST=cnn` prepares a folder that has it");
    return file;
}

struct cnn_weights *cnn_read_weights(void) {
    const char *name = "weights.bin";
    struct cnn_weights *weights = cnn_allocate(sizeof *weights);
    int file = open_file(name);
    read_exactly(file, name, weights, sizeof *weights);
    if (read(file, &(char){0}, 1) != 0) refuse(name, "is too long");
    close(file);
    return weights;
}

// An IDX file starts with its type and each dimension, as big-endian words.
static void *read_idx(const char *set, const char *kind, unsigned dimensions, size_t bytes) {
    char name[40];
    snprintf(name, sizeof name, "%s-%s-idx%u-ubyte", set, kind, dimensions);
    uint32_t header[4], side = __builtin_bswap32(CNN_SIDE);
    int file = open_file(name);
    read_exactly(file, name, header, (1 + dimensions) * sizeof *header);
    if (__builtin_bswap32(header[0]) != 0x800 + dimensions ||
        (dimensions == 3 && (header[2] != side || header[3] != side)))
        refuse(name, "is not an uncompressed IDX file of labels or of 28x28 images");
    void *data = cnn_allocate(bytes);
    read_exactly(file, name, data, bytes);
    close(file);
    return data;
}

int8_t *cnn_read_images(const char *set, size_t count) {
    uint8_t *pixels = read_idx(set, "images", 3, count * CNN_PIXELS);
    for (size_t i = 0; i < count * CNN_PIXELS; i++) pixels[i] /= 2;
    return (int8_t *)pixels;
}

uint8_t *cnn_read_labels(const char *set, size_t count) {
    uint8_t *labels = read_idx(set, "labels", 1, count);
    for (size_t i = 0; i < count; i++)
        if (labels[i] >= CNN_CLASSES) refuse("a label", "is not one of the ten classes");
    return labels;
}

size_t cnn_report(const int8_t *logits, const uint8_t *labels, size_t count) {
    static const char *const names[CNN_CLASSES] = {"T-shirt/top", "Trouser", "Pullover", "Dress", "Coat",
                                                   "Sandal",      "Shirt",   "Sneaker",  "Bag",   "Ankle boot"};
    size_t right = 0;
    for (size_t image = 0; image < count; image++, logits += CNN_CLASSES) {
        size_t best = 0;
        printf("image %4zu:", image);
        for (size_t i = 0; i < CNN_CLASSES; i++) {
            printf(" %4d", logits[i]);
            if (logits[i] > logits[best]) best = i;
        }
        right += best == labels[image];
        printf("  %s", names[best]);
        if (best != labels[image]) printf(", but labelled %s", names[labels[image]]);
        putchar('\n');
    }
    printf("%zu of %zu right\n", right, count);
    return right;
}
