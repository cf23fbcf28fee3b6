// The CNN in floating point, with its gradients.
#ifndef TB_CNN_FLOAT_NETWORK_H
#define TB_CNN_FLOAT_NETWORK_H

#include "network.h"

// Each output's weights lie together, and end with its bias.
enum { FIRST_ROW = CNN_TAPS + 1, SECOND_ROW = CNN_TAPS * CNN_CHANNELS + 1, DENSE_ROW = CNN_FEATURES + 1 };
enum { PARAMETERS = CNN_CHANNELS * (FIRST_ROW + SECOND_ROW) + CNN_CLASSES * DENSE_ROW };

union parameters {
    struct {
        float first[CNN_CHANNELS * FIRST_ROW], second[CNN_CHANNELS * SECOND_ROW], dense[CNN_CLASSES * DENSE_ROW];
    };
    float all[PARAMETERS];
};

// The convolutions' weights again, with the filters side by side, as the forward pass wants them.
struct transposed {
    float first[FIRST_ROW * CNN_CHANNELS], second[SECOND_ROW * CNN_CHANNELS];
};

// One image on its way through. A convolution's input has a border of zeros, so start with all zeros.
struct pass {
    float image[(CNN_SIDE + 2) * (CNN_SIDE + 2)];
    float middle[(CNN_SIDE / 2 + 2) * (CNN_SIDE / 2 + 2) * CNN_CHANNELS];
    float features[CNN_FEATURES];
    float logits[CNN_CLASSES];
    uint8_t middle_winners[CNN_MIDDLE], feature_winners[CNN_FEATURES];  // The place of each maximum in its pool.
};

void transpose(const union parameters *parameters, struct transposed *transposed);
void forward(const union parameters *parameters, const struct transposed *transposed, const int8_t *pixels,
             struct pass *pass);

// Adds to `gradient`, and returns the cross-entropy loss.
float backward(const union parameters *parameters, const struct pass *pass, unsigned label, union parameters *gradient);

#endif
