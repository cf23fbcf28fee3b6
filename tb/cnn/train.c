// Trains the CNN on Fashion-MNIST's training set with Adam, then quantises it to int8.
// It never reads the test set.
//
//   cnn-train EPOCHS WEIGHTS_FILE [IMAGES]
#include "float_network.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { TRAINING_IMAGES = 60000, BATCH = 32, CALIBRATION_IMAGES = 2000 };

struct training {
    size_t count;
    int8_t *images;
    uint8_t *labels;
    uint64_t random;
    unsigned steps;
    union parameters parameters, gradient, mean, square;
    struct transposed transposed;
    struct pass pass;
};

static uint32_t next_random(struct training *t) {
    t->random = t->random * 6364136223846793005U + 1442695040888963407U;
    return t->random >> 32;
}

// He's initialisation, with zero biases.
static void randomise(struct training *t, float *weights, size_t outputs, size_t row) {
    for (size_t i = 0; i < outputs * row; i++)
        if (i % row != row - 1) weights[i] = ((float)next_random(t) * 0x1p-31F - 1) * sqrtf(6.0F / (float)row);
}

static void adam_step(struct training *t, float rate) {
    t->steps++;
    rate *= sqrtf(1 - powf(0.999F, (float)t->steps)) / (1 - powf(0.9F, (float)t->steps));
    for (size_t i = 0; i < PARAMETERS; i++) {
        float gradient = t->gradient.all[i] / BATCH;
        t->gradient.all[i] = 0;
        t->mean.all[i] += 0.1F * (gradient - t->mean.all[i]);
        t->square.all[i] += 0.001F * (gradient * gradient - t->square.all[i]);
        t->parameters.all[i] -= rate * t->mean.all[i] / (sqrtf(t->square.all[i]) + 1e-8F);
    }
    transpose(&t->parameters, &t->transposed);
}

// The learning rate falls in a straight line to zero.
static void train(struct training *t, unsigned epochs) {
    static uint32_t order[TRAINING_IMAGES];
    for (unsigned epoch = 0; epoch < epochs; epoch++) {
        for (size_t i = 0; i < t->count; i++) {
            size_t other = next_random(t) % (i + 1);
            order[i] = order[other];
            order[other] = i;
        }
        double loss = 0;
        for (size_t i = 0; i < t->count; i++) {
            forward(&t->parameters, &t->transposed, t->images + order[i] * CNN_PIXELS, &t->pass);
            loss += backward(&t->parameters, &t->pass, t->labels[order[i]], &t->gradient);
            if (i % BATCH == BATCH - 1) adam_step(t, 0.003F * (1 - (epoch + (float)i / t->count) / epochs));
        }
        printf("epoch %u: mean loss %.4f\n", epoch + 1, loss / t->count);
        fflush(stdout);
    }
}

static float largest(float most, const float *values, size_t count) {
    for (size_t i = 0; i < count; i++) most = fmaxf(most, fabsf(values[i]));
    return most;
}

// Each output's weights get their own step. `input_step` and `output_step` are the values of a 1 in int8.
static void quantise_layer(const float *rows, size_t outputs, size_t inputs, double input_step, double output_step,
                           int8_t *weights, struct flynn_scale *scales) {
    for (size_t output = 0; output < outputs; output++, rows += inputs + 1) {
        double step = largest(1e-3F, rows, inputs) / INT8_MAX;
        for (size_t i = 0; i < inputs; i++) weights[i * outputs + output] = (int8_t)lround(rows[i] / step);
        int exponent;
        double fraction = frexp(step * input_step / output_step, &exponent);
        scales[output] = (struct flynn_scale){.bias = (int32_t)lround(rows[inputs] / (step * input_step)),
                                              .multiplier = (uint16_t)lround(ldexp(fraction, 15)),
                                              .shift = (uint8_t)(15 - exponent)};
    }
}

// Activations are scaled to the largest seen in some training images. Logits saturate beyond 16, where
// little is in doubt, so as to tell close ones apart.
static void quantise(struct training *t, struct cnn_weights *weights) {
    float middle = 0, features = 0;
    for (size_t i = 0; i < CALIBRATION_IMAGES && i < t->count; i++) {
        forward(&t->parameters, &t->transposed, t->images + i * CNN_PIXELS, &t->pass);
        middle = largest(middle, t->pass.middle, sizeof t->pass.middle / sizeof(float));
        features = largest(features, t->pass.features, CNN_FEATURES);
    }
    double steps[] = {1.0 / INT8_MAX, middle / INT8_MAX, features / INT8_MAX, 16.0 / INT8_MAX};
    const union parameters *p = &t->parameters;
    quantise_layer(p->first, CNN_CHANNELS, FIRST_ROW - 1, steps[0], steps[1], (int8_t *)weights->first,
                   weights->first_scales);
    quantise_layer(p->second, CNN_CHANNELS, SECOND_ROW - 1, steps[1], steps[2], (int8_t *)weights->second,
                   weights->second_scales);
    quantise_layer(p->dense, CNN_CLASSES, DENSE_ROW - 1, steps[2], steps[3], (int8_t *)weights->dense,
                   weights->dense_scales);
}

int main(int argc, char **argv) {
    static struct training t = {.random = 1};
    static struct cnn_weights weights;
    unsigned long epochs = argc == 3 || argc == 4 ? strtoul(argv[1], NULL, 10) : 0;
    t.count = argc == 4 ? strtoul(argv[3], NULL, 10) : TRAINING_IMAGES;
    if (epochs < 1 || epochs > 1000 || t.count < BATCH || t.count > TRAINING_IMAGES) {
        fprintf(stderr, "usage: %s EPOCHS (1 to 1000) WEIGHTS_FILE [IMAGES (%d to %d)]\n", argv[0], BATCH,
                TRAINING_IMAGES);
        return 2;
    }
    t.images = cnn_read_images("train", t.count);
    t.labels = cnn_read_labels("train", t.count);
    randomise(&t, t.parameters.first, CNN_CHANNELS, FIRST_ROW);
    randomise(&t, t.parameters.second, CNN_CHANNELS, SECOND_ROW);
    transpose(&t.parameters, &t.transposed);
    train(&t, epochs);
    quantise(&t, &weights);

    FILE *file = fopen(argv[2], "wb");
    bool written = file && fwrite(&weights, sizeof weights, 1, file) == 1;
    if (file && fclose(file) == 0 && written) return 0;
    perror(argv[2]);
    return 2;
}
