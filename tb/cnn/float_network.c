#include "float_network.h"

#include <math.h>
#include <string.h>

enum { FILTERS = CNN_CHANNELS, POOL = 4, SILENT = POOL };

typedef float filter_values __attribute__((vector_size(FILTERS * sizeof(float)), aligned(sizeof(float))));

// A 3x3 convolution with ReLU and 2x2 pooling, on a square of `side` pixels.
struct geometry {
    size_t side, channels;
    size_t border;  // Of its output.
};

static const struct geometry first = {CNN_SIDE, 1, 1}, second = {CNN_SIDE / 2, CNN_CHANNELS, 0};

static size_t input_pitch(struct geometry g) { return (g.side + 2) * g.channels; }

static size_t window_at(struct geometry g, size_t output, size_t place) {
    size_t y = output / (g.side / 2) * 2 + place / 2, x = output % (g.side / 2) * 2 + place % 2;
    return y * input_pitch(g) + x * g.channels;
}

static size_t output_at(struct geometry g, size_t output) {
    size_t y = output / (g.side / 2) + g.border, x = output % (g.side / 2) + g.border;
    return (y * (g.side / 2 + 2 * g.border) + x) * FILTERS;
}

// Inlined, so that each layer gets code for its own sizes.
__attribute__((always_inline)) static inline void convolve(struct geometry g, const float *weights, const float *input,
                                                           float *outputs, uint8_t *winners) {
    const filter_values *taps = (const filter_values *)weights;
    size_t run = 3 * g.channels;
    for (size_t output = 0; output < g.side * g.side / POOL; output++) {
        filter_values sums[POOL] = {taps[3 * run], taps[3 * run], taps[3 * run], taps[3 * run]};
        for (size_t row = 0; row < 3; row++)
            for (size_t i = 0; i < run; i++)
                for (size_t place = 0; place < POOL; place++)
                    sums[place] += input[window_at(g, output, place) + row * input_pitch(g) + i] * taps[row * run + i];
        float values[POOL][FILTERS];
        memcpy(values, sums, sizeof values);
        for (size_t f = 0; f < FILTERS; f++) {
            float most = 0;
            uint8_t winner = SILENT;
            for (size_t place = 0; place < POOL; place++)
                if (values[place][f] > most) most = values[place][f], winner = place;
            outputs[output_at(g, output) + f] = most;
            winners[output * FILTERS + f] = winner;
        }
    }
}

static inline void add_scaled(float *restrict to, float scale, const float *restrict from, size_t count) {
    for (size_t i = 0; i < count; i++) to[i] += scale * from[i];
}

// Only the window that won its pool has a gradient. `input_errors` may be NULL.
__attribute__((always_inline)) static inline void blame(struct geometry g, const float *weights, const float *input,
                                                        const float *errors, const uint8_t *winners, float *gradient,
                                                        float *input_errors) {
    size_t run = 3 * g.channels;
    for (size_t output = 0; output < g.side * g.side / POOL; output++)
        for (size_t f = 0; f < FILTERS; f++) {
            if (winners[output * FILTERS + f] == SILENT) continue;
            size_t window = window_at(g, output, winners[output * FILTERS + f]), filter = f * (3 * run + 1);
            float error = errors[output_at(g, output) + f];
            gradient[filter + 3 * run] += error;
            for (size_t row = 0; row < 3; row++, window += input_pitch(g), filter += run) {
                add_scaled(gradient + filter, error, input + window, run);
                if (input_errors) add_scaled(input_errors + window, error, weights + filter, run);
            }
        }
}

void transpose(const union parameters *parameters, struct transposed *transposed) {
    for (size_t f = 0; f < FILTERS; f++) {
        for (size_t i = 0; i < FIRST_ROW; i++)
            transposed->first[i * FILTERS + f] = parameters->first[f * FIRST_ROW + i];
        for (size_t i = 0; i < SECOND_ROW; i++)
            transposed->second[i * FILTERS + f] = parameters->second[f * SECOND_ROW + i];
    }
}

void forward(const union parameters *parameters, const struct transposed *transposed, const int8_t *pixels,
             struct pass *pass) {
    for (size_t y = 0; y < CNN_SIDE; y++)
        for (size_t x = 0; x < CNN_SIDE; x++)
            pass->image[(y + 1) * (CNN_SIDE + 2) + x + 1] = (float)pixels[y * CNN_SIDE + x] / INT8_MAX;
    convolve(first, transposed->first, pass->image, pass->middle, pass->middle_winners);
    convolve(second, transposed->second, pass->middle, pass->features, pass->feature_winners);
    for (size_t class = 0; class < CNN_CLASSES; class ++) {
        const float *weights = &parameters->dense[class * DENSE_ROW];
        float sum = weights[CNN_FEATURES];
        for (size_t i = 0; i < CNN_FEATURES; i++) sum += weights[i] * pass->features[i];
        pass->logits[class] = sum;
    }
}

float backward(const union parameters *parameters, const struct pass *pass, unsigned label,
               union parameters *gradient) {
    float most = pass->logits[0], total = 0;
    for (size_t class = 0; class < CNN_CLASSES; class ++) most = fmaxf(most, pass->logits[class]);
    for (size_t class = 0; class < CNN_CLASSES; class ++) total += expf(pass->logits[class] - most);

    float feature_errors[CNN_FEATURES] = {0}, middle_errors[sizeof pass->middle / sizeof(float)] = {0};
    for (size_t class = 0; class < CNN_CLASSES; class ++) {
        float error = expf(pass->logits[class] - most) / total - (float)(class == label);
        add_scaled(&gradient->dense[class * DENSE_ROW], error, pass->features, CNN_FEATURES);
        gradient->dense[class * DENSE_ROW + CNN_FEATURES] += error;
        add_scaled(feature_errors, error, &parameters->dense[class * DENSE_ROW], CNN_FEATURES);
    }
    blame(second, parameters->second, pass->middle, feature_errors, pass->feature_winners, gradient->second,
          middle_errors);
    blame(first, parameters->first, pass->image, middle_errors, pass->middle_winners, gradient->first, NULL);
    return logf(total) + most - pass->logits[label];
}
