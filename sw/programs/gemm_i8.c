// One int8 matrix product three ways: on the core, on the vector lanes and on the systolic array.
//
// Arguments: m n k, or one number for all three (64). Past two million multiplications, a
// configuration with lanes leaves out the core's version, which would take minutes.
#include <flynn/arguments.h>
#include <flynn/matrix.h>
#include <flynn/runtime.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#if FLYNN_LANES > 0
#include <riscv_vector.h>
#endif

enum { LONGEST_SIDE = 16384, MOST_FOR_THE_CORE = 1 << 21, ROWS = 4 };

struct product {
    size_t m, n, k;
    int8_t *a, *b;
};

typedef void multiplier(const struct product *product, int32_t *c);

// Four rows at a time share each element of B.
FLYNN_SCALAR static void on_core(const struct product *p, int32_t *c) {
    for (size_t i = 0; i < p->m; i += ROWS)
        for (size_t j = 0; j < p->n; j++) {
            int32_t sums[ROWS] = {0};
            for (size_t k = 0; k < p->k; k++)
                for (size_t r = 0; r < ROWS; r++)
                    sums[r] += p->a[(i + r < p->m ? i + r : i) * p->k + k] * p->b[k * p->n + j];
            for (size_t r = 0; r < ROWS && i + r < p->m; r++) c[(i + r) * p->n + j] = sums[r];
        }
}

#if FLYNN_LANES > 0
// Past the last row, they repeat it.
static size_t row_of(const struct product *p, size_t i) { return i < p->m ? i : p->m - 1; }

__attribute__((noinline)) static void on_lanes(const struct product *p, int32_t *c) {
    size_t n = p->n, depth = p->k;
    for (size_t i = 0; i < p->m; i += ROWS)
        for (size_t j = 0, vl; j < n; j += vl) {
            vl = __riscv_vsetvl_e32m4(n - j);
            size_t r1 = row_of(p, i + 1), r2 = row_of(p, i + 2), r3 = row_of(p, i + 3);
            vint32m4_t s0 = __riscv_vmv_v_x_i32m4(0, vl), s1 = s0, s2 = s0, s3 = s0;
            for (size_t k = 0; k < depth; k++) {
                vint16m2_t row = __riscv_vsext_vf2_i16m2(__riscv_vle8_v_i8m1(&p->b[k * n + j], vl), vl);
                s0 = __riscv_vwmacc_vx_i32m4(s0, p->a[i * depth + k], row, vl);
                s1 = __riscv_vwmacc_vx_i32m4(s1, p->a[r1 * depth + k], row, vl);
                s2 = __riscv_vwmacc_vx_i32m4(s2, p->a[r2 * depth + k], row, vl);
                s3 = __riscv_vwmacc_vx_i32m4(s3, p->a[r3 * depth + k], row, vl);
            }
            __riscv_vse32_v_i32m4(&c[i * n + j], s0, vl);
            __riscv_vse32_v_i32m4(&c[r1 * n + j], s1, vl);
            __riscv_vse32_v_i32m4(&c[r2 * n + j], s2, vl);
            __riscv_vse32_v_i32m4(&c[r3 * n + j], s3, vl);
        }
}
#endif

__attribute__((noinline)) static void on_array(const struct product *p, int32_t *c) {
    int error = flynn_gemm_i8(p->m, p->n, p->k, p->a, p->k, p->b, p->n, c, p->n);
    if (error == 0) return;
    fprintf(stderr, "flynn_gemm_i8 refused %s\n", flynn_matrix_error_text(error));
    exit(EXIT_FAILURE);
}

static void *allocate(size_t bytes) {
    void *memory = aligned_alloc(FLYNN_LINE_BYTES, (bytes / FLYNN_LINE_BYTES + 1) * FLYNN_LINE_BYTES);
    if (memory == NULL) abort();
    return memory;
}

static void fill(int8_t *bytes, size_t count, uint64_t state) {
    for (size_t i = 0; i < count; i += sizeof state) {
        state = state * 6364136223846793005U + 1442695040888963407U;
        *(uint64_t *)&bytes[i] = state ^ state >> 32;
    }
}

// The hart writes the operands just before each run. Returns whether the result equals `expected`.
static bool measure(const char *name, multiplier *multiply, const struct product *p, int32_t *c,
                    const int32_t *expected) {
    fill(p->a, p->m * p->k, 1);
    fill(p->b, p->k * p->n, 2);
    uint64_t start = flynn_region_begin(name);
    multiply(p, c);
    uint64_t cycles = flynn_region_end(name) - start;

    int32_t difference = 0;
    for (size_t i = 0; i < p->m * p->n; i++) difference |= c[i] ^ expected[i];
    double rate = (double)(p->m * p->n * p->k) / cycles;
    printf("  %-18s %9" PRIu64 " cycles %7.2f MAC/cycle", name, cycles, rate);
    if (multiply == on_array) printf(", %.1f%% of the peak", 100 * rate / (FLYNN_ARRAY * FLYNN_ARRAY));
    puts(c == expected ? "" : difference ? ", DIFFERENT result" : ", same result");
    return difference == 0;
}

int main(int argc, char **argv) {
    if (argc > 2 && argc != 4) {
        fputs("give the sizes m n k, or one size for all three\n", stderr);
        return 2;
    }
    size_t sizes[3];
    for (int i = 0; i < 3; i++)
        sizes[i] = argc < 2 ? 64 : flynn_number_argument(argv[argc == 4 ? i + 1 : 1], 1, LONGEST_SIDE);
    size_t m = sizes[0], n = sizes[1], k = sizes[2], result_bytes = m * n * sizeof(int32_t);
    struct product product = {m, n, k, allocate(m * k), allocate(k * n)};
    int32_t *expected = allocate(result_bytes);
    printf("gemm_i8 %zu x %zu x %zu, %dx%d array\n", m, n, k, FLYNN_ARRAY, FLYNN_ARRAY);

    bool use_core = FLYNN_LANES == 0 || m * n * k <= MOST_FOR_THE_CORE, same = true;
    if (use_core) measure("core", on_core, &product, expected, expected);
#if FLYNN_LANES > 0
    same &= measure("vector", on_lanes, &product, use_core ? allocate(result_bytes) : expected, expected);
#endif
    same &= measure("array, first call", on_array, &product, allocate(result_bytes), expected);
    same &= measure("array", on_array, &product, allocate(result_bytes), expected);
    return same ? EXIT_SUCCESS : EXIT_FAILURE;
}
