// A radix-2 FFT on complex singles, in Pease's form: every stage pairs the two halves of the array
// and interleaves the results, a perfect shuffle, so that every vector is n / 2 long. A gather then
// undoes the bit reversal. Besides the scalar code, the definition checks some of the bins.
//
// Arguments: the base-2 logarithms of the sizes to try (8).
#include <flynn/compare.h>
#include <math.h>
#include <riscv_vector.h>
#include <stdio.h>
#include <stdlib.h>

// A complex array is its real parts, then its imaginary parts.
struct problem {
    size_t stages, n;
    float *input;
    float *twiddles;     // n / 2 for each stage.
    uint32_t *reversed;  // Byte offsets.
    float *work[2];
};

typedef void stage_function(size_t n, const float *x, const float *w, float *y);

FLYNN_SCALAR static void scalar_stage(size_t n, const float *x, const float *w, float *y) {
    for (size_t k = 0, half = n / 2; k < half; k++) {
        float re = x[k] - x[k + half], im = x[n + k] - x[n + k + half];
        y[2 * k] = x[k] + x[k + half];
        y[n + 2 * k] = x[n + k] + x[n + k + half];
        y[2 * k + 1] = __builtin_fmaf(-im, w[half + k], re * w[k]);
        y[n + 2 * k + 1] = __builtin_fmaf(im, w[k], re * w[half + k]);
    }
}

// Two singles side by side are one 64-bit element, so widening arithmetic interleaves a whole row
// in a cycle: even + odd + odd * (2^32 - 1).
static inline void store_interleaved(float *to, vfloat32m2_t even, vfloat32m2_t odd, size_t vl) {
    vuint32m2_t low = __riscv_vreinterpret_u32m2(even), high = __riscv_vreinterpret_u32m2(odd);
    __riscv_vse64((uint64_t *)to, __riscv_vwmaccu(__riscv_vwaddu_vv(low, high, vl), UINT32_MAX, high, vl), vl);
}

static void stage(size_t n, const float *x, const float *w, float *y) {
    for (size_t k = 0, half = n / 2, vl; k < half; k += vl) {
        vl = __riscv_vsetvl_e32m2(half - k);
        vfloat32m2_t a_re = __riscv_vle32_v_f32m2(x + k, vl), b_re = __riscv_vle32_v_f32m2(x + k + half, vl);
        vfloat32m2_t a_im = __riscv_vle32_v_f32m2(x + n + k, vl), b_im = __riscv_vle32_v_f32m2(x + n + k + half, vl);
        vfloat32m2_t w_re = __riscv_vle32_v_f32m2(w + k, vl), w_im = __riscv_vle32_v_f32m2(w + half + k, vl);
        vfloat32m2_t re = __riscv_vfsub(a_re, b_re, vl), im = __riscv_vfsub(a_im, b_im, vl);
        vfloat32m2_t turned_re = __riscv_vfnmsac(__riscv_vfmul(re, w_re, vl), im, w_im, vl);
        vfloat32m2_t turned_im = __riscv_vfmacc(__riscv_vfmul(re, w_im, vl), im, w_re, vl);
        store_interleaved(y + 2 * k, __riscv_vfadd(a_re, b_re, vl), turned_re, vl);
        store_interleaved(y + n + 2 * k, __riscv_vfadd(a_im, b_im, vl), turned_im, vl);
    }
}

// Returns the bins in bit-reversed order.
static const float *run_stages(const struct problem *p, stage_function *run) {
    const float *x = p->input;
    for (size_t s = 0; s < p->stages; x = p->work[s++ % 2]) run(p->n, x, p->twiddles + s * p->n, p->work[s % 2]);
    return x;
}

FLYNN_SCALAR static void scalar_fft(const void *problem, void *output) {
    const struct problem *p = problem;
    const float *x = run_stages(p, scalar_stage);
    float *y = output;
    for (size_t k = 0; k < p->n; k++) {
        y[k] = x[p->reversed[k] / sizeof *x];
        y[p->n + k] = x[p->n + p->reversed[k] / sizeof *x];
    }
}

static void fft(const void *problem, void *output) {
    const struct problem p = *(const struct problem *)problem;
    const float *x = run_stages(&p, stage);
    float *y = output;
    for (size_t k = 0, vl; k < p.n; k += vl) {
        vl = __riscv_vsetvl_e32m4(p.n - k);
        vuint32m4_t offsets = __riscv_vle32_v_u32m4(p.reversed + k, vl);
        __riscv_vse32(y + k, __riscv_vluxei32(x, offsets, vl), vl);
        __riscv_vse32(y + p.n + k, __riscv_vluxei32(x + p.n, offsets, vl), vl);
    }
}

FLYNN_SCALAR static void make_tables(const struct problem *p) {
    size_t half = p->n / 2;
    float *w = p->twiddles;
    for (size_t k = 0; k < half; k++) {
        double angle = -M_PI * k / half;
        w[k] = (float)cos(angle);
        w[half + k] = (float)sin(angle);
    }
    for (size_t s = 1; s < p->stages; s++)
        for (size_t k = 0; k < p->n; k++) w[s * p->n + k] = w[k >> s << s];
    for (size_t k = 0; k < p->n; k++) p->reversed[k] = (__builtin_bitreverse32(k) >> (32 - p->stages)) * sizeof(float);
}

FLYNN_SCALAR static bool fits_definition(const struct problem *p, const float *bins, size_t bin) {
    double angle = -2 * M_PI * bin / p->n, turn_re = cos(angle), turn_im = sin(angle), re = 0, im = 0;
    for (size_t k = p->n; k-- > 0;) {  // Horner's rule.
        double next_re = re * turn_re - im * turn_im + p->input[k];
        im = re * turn_im + im * turn_re + p->input[p->n + k];
        re = next_re;
    }
    bool fits = fabs(bins[bin] - re) + fabs(bins[p->n + bin] - im) < 1e-5 * sqrt(p->n);
    if (!fits) printf("fft: bin %zu DIFFERS from the definition, %g%+gi\n", bin, re, im);
    return fits;
}

static bool try_stages(size_t stages) {
    size_t n = (size_t)1 << stages;
    float *space = flynn_array((6 + stages) * n, sizeof(float)), *bins = space + 4 * n;
    struct problem p = {
        .stages = stages,
        .n = n,
        .input = flynn_random_floats(2 * n, 999),
        .twiddles = space + 6 * n,
        .reversed = flynn_array(n, sizeof(uint32_t)),
        .work = {space, space + 2 * n},
    };
    make_tables(&p);
    bool same = flynn_compare(&(struct flynn_comparison){"fft", scalar_fft, fft, &p, 2 * n * sizeof(float),
                                                         .result = bins, .work = 5 * n * stages, .unit = "FLOP"});
    for (size_t i = 0; i < 4; i++) same &= fits_definition(&p, bins, flynn_random(n));
    free(space);
    free(p.input);
    free(p.reversed);
    return same;
}

int main(int argc, char **argv) { return flynn_try_sizes(argc, argv, try_stages, 8, 1, 18); }
