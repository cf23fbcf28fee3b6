// A sparse matrix times a vector, with gathers from memory, in two layouts. Compressed rows make a
// short vector and a reduction of each row. ELLPACK pads the rows to one length and stores them by
// columns, so that a vector runs down many rows, with the padding masked off.
//
// Arguments: the numbers of rows to try (60).
#include <flynn/compare.h>
#include <riscv_vector.h>
#include <stdlib.h>

enum { LONGEST_ROW = 24 };

// Columns are stored as byte offsets into x, which is what an indexed load takes.
struct problem {
    size_t rows;
    double *x;
    uint32_t *lengths;
    uint32_t *offsets, *padded_offsets;
    double *values, *padded_values;  // Entry k of row r is padded_values[k * rows + r].
};

FLYNN_SCALAR static void scalar_spmv(const void *problem, void *output) {
    const struct problem *p = problem;
    double *y = output;
    for (size_t row = 0, k = 0; row < p->rows; row++) {
        double sum = 0;
        for (size_t end = k + p->lengths[row]; k < end; k++) sum += p->values[k] * p->x[p->offsets[k] / sizeof sum];
        y[row] = sum;
    }
}

static void spmv_by_rows(const void *problem, void *output) {
    const struct problem p = *(const struct problem *)problem;
    double *y = output;
    for (size_t row = 0, k = 0; row < p.rows; row++) {
        vfloat64m1_t sum = __riscv_vfmv_s_f_f64m1(0, 1);
        for (size_t n = p.lengths[row], vl; n > 0; n -= vl, k += vl) {
            vl = __riscv_vsetvl_e64m4(n);
            vfloat64m4_t x = __riscv_vluxei32(p.x, __riscv_vle32_v_u32m2(p.offsets + k, vl), vl);
            sum = __riscv_vfredusum(__riscv_vfmul(__riscv_vle64_v_f64m4(p.values + k, vl), x, vl), sum, vl);
        }
        __riscv_vse64(y + row, sum, 1);
    }
}

static void spmv_by_columns(const void *problem, void *output) {
    const struct problem p = *(const struct problem *)problem;
    double *y = output;
    for (size_t row = 0, vl; row < p.rows; row += vl) {
        vl = __riscv_vsetvl_e64m4(p.rows - row);
        vuint32m2_t lengths = __riscv_vle32_v_u32m2(p.lengths + row, vl);
        vfloat64m4_t sums = __riscv_vfmv_v_f_f64m4(0, vl);
        for (size_t k = 0, at = row; k < LONGEST_ROW; k++, at += p.rows) {
            vbool16_t present = __riscv_vmsgtu(lengths, (uint32_t)k, vl);
            vfloat64m4_t x = __riscv_vluxei32(present, p.x, __riscv_vle32_v_u32m2(p.padded_offsets + at, vl), vl);
            sums = __riscv_vfmacc_mu(present, sums, __riscv_vle64_v_f64m4(p.padded_values + at, vl), x, vl);
        }
        __riscv_vse64(y + row, sums, vl);
    }
}

// Returns the number of entries. The padding points far outside memory, where only a mask saves it.
FLYNN_SCALAR static size_t scatter_entries(const struct problem *p) {
    size_t entries = 0;
    for (size_t row = 0; row < p->rows; row++) {
        p->lengths[row] = row % 16 == 15 ? 0 : LONGEST_ROW - flynn_random(LONGEST_ROW / 2);
        for (size_t k = 0, at = row; k < LONGEST_ROW; k++, at += p->rows) {
            p->padded_offsets[at] = k < p->lengths[row] ? flynn_random(p->rows) * sizeof(double) : UINT32_MAX - 7;
            p->offsets[entries] = p->padded_offsets[at];
            p->values[entries] = p->padded_values[at];
            entries += k < p->lengths[row];
        }
    }
    return entries;
}

static bool try_rows(size_t rows) {
    size_t room = rows * LONGEST_ROW;
    struct problem p = {
        .rows = rows,
        .x = flynn_random_doubles(rows, 1024),
        .lengths = flynn_array(rows, sizeof(uint32_t)),
        .offsets = flynn_array(room, sizeof(uint32_t)),
        .padded_offsets = flynn_array(room, sizeof(uint32_t)),
        .values = flynn_array(room, sizeof(double)),
        .padded_values = flynn_random_doubles(room, 1024),
    };
    struct flynn_comparison c = {
        "spmv, compressed rows",         scalar_spmv,   spmv_by_rows, &p, rows * sizeof(double),
        .work = 2 * scatter_entries(&p), .unit = "FLOP"};
    bool same = flynn_compare(&c);
    c.name = "spmv, ELLPACK";
    c.vector = spmv_by_columns;
    same &= flynn_compare(&c);
    void *arrays[] = {p.x, p.lengths, p.offsets, p.padded_offsets, p.values, p.padded_values};
    for (size_t i = 0; i < sizeof arrays / sizeof *arrays; i++) free(arrays[i]);
    return same;
}

int main(int argc, char **argv) { return flynn_try_sizes(argc, argv, try_rows, 60, 1, 1 << 16); }
