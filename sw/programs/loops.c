// Plain C, left to the compiler's vectoriser. The first five loops are the textbook's cases of
// dependence; the others make the compiler emit masks, reductions, gathers and narrow arithmetic.
// mstatus.VS tells whether a loop really used the vector unit.
//
// Arguments: the lengths to try (256).
#include <flynn/compare.h>
#include <riscv_vector.h>  // Only to refuse a configuration without lanes.
#include <stdio.h>
#include <stdlib.h>

enum { VS_DIRTY_NOT_CLEAN = 1 << 9 };

// The output is A and B, of n + 1 elements each.
struct problem {
    size_t n;
    double s, *C, *D;
    uint8_t *bytes;
};

#define KERNEL(attribute, name, ...)                                                                              \
    attribute static void name##_body(size_t n, double s, double *restrict A, double *restrict B,                 \
                                      const double *restrict C, const double *restrict D, const uint8_t *bytes) { \
        (void)s, (void)A, (void)B, (void)C, (void)D, (void)bytes;                                                 \
        __VA_ARGS__                                                                                               \
    }                                                                                                             \
    static void name(const void *problem, void *output) {                                                         \
        const struct problem *p = problem;                                                                        \
        name##_body(p->n, p->s, output, (double *)output + p->n + 1, p->C, p->D, p->bytes);                       \
    }
#define VECTORISABLE __attribute__((noinline))

// The same statements twice: as `name` for the vectoriser, and as `scalar_name`.
#define LOOP(name, ...) KERNEL(VECTORISABLE, name, __VA_ARGS__) KERNEL(FLYNN_SCALAR, scalar_##name, __VA_ARGS__)

// clang-format off
LOOP(independent, for (size_t i = 0; i < n; i++) A[i] += s;)

// Each iteration needs the result of the one before.
LOOP(recurrence, for (size_t i = 0; i < n; i++) A[i + 1] = A[i] + C[i];)

// B is carried from one iteration to the next, but not in a circle...
LOOP(carried, for (size_t i = 0; i < n; i++) {
    A[i] += B[i];
    B[i + 1] = C[i] + D[i];
})

// ...so moving the loop's boundary by one statement puts each write and its read in one iteration.
KERNEL(VECTORISABLE, realigned,
    A[0] += B[0];
    for (size_t i = 0; i < n - 1; i++) {
        B[i + 1] = C[i] + D[i];
        A[i + 1] += B[i + 1];
    }
    B[n] = C[n - 1] + D[n - 1];
)

// A[i] is written after it is read, and B[i] twice: dependences of names, which renaming removes.
LOOP(reused_names, for (size_t i = 0; i < n; i++) {
    B[i] = A[i] / s;
    A[i] = A[i] + s;
    A[i] *= B[i] + s;
    B[i] = s - B[i];
})

LOOP(conditional, for (size_t i = 0; i < n; i++) if (C[i] > D[i]) A[i] = C[i] * s;)

LOOP(reductions,
    uint32_t sum = 0;
    uint8_t most = 0;
    for (size_t i = 0; i < n; i++) {
        sum += bytes[i] * bytes[i + 1];
        most = bytes[i] > most ? bytes[i] : most;
    }
    A[0] = sum;
    B[0] = most;
)

LOOP(gather, for (size_t i = 0; i < n; i++) A[i] = (float)C[bytes[i]] + (float)(int8_t)bytes[i];)

// Red, green and blue to grey.
LOOP(interleaved,
    uint8_t *restrict grey = (uint8_t *)A;
    for (size_t i = 0; i < n; i++) grey[i] = (77 * bytes[3 * i] + 150 * bytes[3 * i + 1] + 29 * bytes[3 * i + 2]) >> 8;
)
// clang-format on

static const struct loop {
    const char *name;
    flynn_kernel *scalar, *vector;
    bool vectorises;
} loops[] = {
    {"A[i] += s", scalar_independent, independent, true},
    {"A[i+1] = A[i] + C[i]", scalar_recurrence, recurrence, false},
    {"A[i] += B[i]; B[i+1] = C[i] + D[i]", scalar_carried, carried, false},
    {"the same, realigned", scalar_carried, realigned, true},
    {"reused names", scalar_reused_names, reused_names, true},
    {"conditional", scalar_conditional, conditional, true},
    {"reductions", scalar_reductions, reductions, true},
    {"gather", scalar_gather, gather, true},
    {"interleaved", scalar_interleaved, interleaved, true},
};

// On a length that fills the registers: the compiler leaves shorter ones to a scalar loop.
static bool uses_vector_unit(const struct loop *loop, struct problem p, double *scratch) {
    p.n = FLYNN_VLEN / 2;
    FLYNN_CLEAR_CSR(mstatus, VS_DIRTY_NOT_CLEAN);
    loop->vector(&p, scratch);
    return (FLYNN_READ_CSR(mstatus) & VS_DIRTY_NOT_CLEAN) != 0;
}

static bool try_length(size_t n) {
    size_t room = n + 1;
    if (room <= FLYNN_VLEN / 2) room = FLYNN_VLEN / 2 + 1;
    if (room <= UINT8_MAX) room = UINT8_MAX + 1;
    double *inputs = flynn_random_doubles(4 * room, 999), *scratch = flynn_random_doubles(2 * room, 999);
    struct problem p = {n, 0.3, inputs + 2 * room, inputs + 3 * room, flynn_random_bytes(3 * room)};
    bool passed = true;
    for (const struct loop *loop = loops; loop < loops + sizeof loops / sizeof *loops; loop++) {
        passed &= flynn_compare(&(struct flynn_comparison){loop->name, loop->scalar, loop->vector, &p,
                                                           2 * (n + 1) * sizeof(double), .initial = inputs, .work = n,
                                                           .unit = "iterations"});
        bool vectorised = uses_vector_unit(loop, p, scratch);
        printf("  expected: %s; measured: %s\n", loop->vectorises ? "vector" : "scalar",
               vectorised ? "vector" : "scalar");
        passed &= vectorised == loop->vectorises;
    }
    free(inputs);
    free(scratch);
    free(p.bytes);
    return passed;
}

int main(int argc, char **argv) { return flynn_try_sizes(argc, argv, try_length, 256, 1, 1 << 20); }
