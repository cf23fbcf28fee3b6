// Two convolutions of an image with a 3 x 3 kernel. On singles, each row that is loaded serves the
// three output rows that it touches. On bytes, products widen to 16 bits, and a fixed-point clip
// rounds and saturates them back to pixels.
//
// Arguments: the output widths to try (128).
#include <flynn/compare.h>
#include <riscv_vector.h>
#include <stdlib.h>

enum { ROWS = 9, TAPS = 3, FRACTION_BITS = 3 };

static const float weights[TAPS][TAPS] = {{0.1F, -0.2F, 0.3F}, {0.7F, 0.9F, -0.6F}, {-0.4F, 0.5F, 0.8F}};
static const int8_t sharpen[TAPS][TAPS] = {{-1, -2, -1}, {-3, 23, -4}, {-1, -2, -1}};

// The image is TAPS - 1 larger than the output, each way.
struct problem {
    size_t width, pitch;
    void *image;
};

FLYNN_SCALAR static void scalar_convolve(const void *problem, void *output) {
    const struct problem *p = problem;
    float *out = output;
    for (size_t y = 0; y < ROWS; y++) {
        const float *at = (const float *)p->image + y * p->pitch;
        for (size_t x = 0; x < p->width; x++, at++) {
            float sum = 0;
            for (size_t i = 0; i < TAPS; i++)
                for (size_t j = 0; j < TAPS; j++) sum = __builtin_fmaf(weights[i][j], at[i * p->pitch + j], sum);
            *out++ = sum;
        }
    }
}

static void convolve(const void *problem, void *output) {
    const struct problem p = *(const struct problem *)problem;
    for (size_t x = 0, vl; x < p.width; x += vl) {
        vl = __riscv_vsetvl_e32m4(p.width - x);
        // The sums of the output rows for which this is the top, the middle and the bottom row.
        vfloat32m4_t top = __riscv_vfmv_v_f_f32m4(0, vl), middle = top, bottom = top;
#pragma clang loop unroll(full)
        for (size_t y = 0; y < ROWS + TAPS - 1; y++) {
#pragma clang loop unroll(full)
            for (size_t j = 0; j < TAPS; j++) {
                vfloat32m4_t pixels = __riscv_vle32_v_f32m4((const float *)p.image + y * p.pitch + x + j, vl);
                bottom = __riscv_vfmacc(bottom, weights[2][j], pixels, vl);
                middle = __riscv_vfmacc(middle, weights[1][j], pixels, vl);
                top = __riscv_vfmacc(top, weights[0][j], pixels, vl);
            }
            if (y >= TAPS - 1) __riscv_vse32((float *)output + (y - (TAPS - 1)) * p.width + x, bottom, vl);
            bottom = middle;
            middle = top;
            top = __riscv_vfmv_v_f_f32m4(0, vl);
        }
    }
}

FLYNN_SCALAR static void scalar_convolve_bytes(const void *problem, void *output) {
    const struct problem p = *(const struct problem *)problem;
    uint8_t *out = output;
    for (size_t y = 0; y < ROWS; y++) {
        const uint8_t *at = (const uint8_t *)p.image + y * p.pitch;
        for (size_t x = 0; x < p.width; x++, at++) {
            int32_t sum = 1 << (FRACTION_BITS - 1);
            for (size_t i = 0; i < TAPS; i++)
                for (size_t j = 0; j < TAPS; j++) sum += sharpen[i][j] * at[i * p.pitch + j];
            sum >>= FRACTION_BITS;
            *out++ = sum < 0 ? 0 : sum > UINT8_MAX ? UINT8_MAX : sum;
        }
    }
}

static void convolve_bytes(const void *problem, void *output) {
    const struct problem p = *(const struct problem *)problem;
    uint8_t *out = output;
    for (size_t y = 0; y < ROWS; y++) {
        const uint8_t *at = (const uint8_t *)p.image + y * p.pitch;
        for (size_t n = p.width, vl; n > 0; n -= vl, at += vl, out += vl) {
            vl = __riscv_vsetvl_e8m2(n);
            vint16m4_t sum = __riscv_vmv_v_x_i16m4(0, vl);
            for (size_t i = 0; i < TAPS; i++)
                for (size_t j = 0; j < TAPS; j++)
                    sum = __riscv_vwmaccsu(sum, sharpen[i][j], __riscv_vle8_v_u8m2(at + i * p.pitch + j, vl), vl);
            vuint16m4_t positive = __riscv_vreinterpret_u16m4(__riscv_vmax(sum, 0, vl));
            __riscv_vse8(out, __riscv_vnclipu(positive, FRACTION_BITS, __RISCV_VXRM_RNU, vl), vl);
        }
    }
}

static bool try_width(size_t width) {
    size_t pitch = width + TAPS - 1, pixels = (ROWS + TAPS - 1) * pitch, work = 2 * TAPS * TAPS * ROWS * width;
    struct problem singles = {width, pitch, flynn_random_floats(pixels, 999)};
    struct problem bytes = {width, pitch, flynn_random_bytes(pixels)};
    bool same = flynn_compare(&(struct flynn_comparison){"conv2d, singles", scalar_convolve, convolve, &singles,
                                                         ROWS * width * sizeof(float), .work = work, .unit = "FLOP"});
    same &= flynn_compare(&(struct flynn_comparison){"conv2d, bytes", scalar_convolve_bytes, convolve_bytes, &bytes,
                                                     ROWS * width, .work = work, .unit = "operations"});
    free(singles.image);
    free(bytes.image);
    return same;
}

int main(int argc, char **argv) { return flynn_try_sizes(argc, argv, try_width, 128, 1, 1 << 16); }
