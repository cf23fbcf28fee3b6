// Two textbook sequences of vector instructions, each on one strip, timed from the first instruction
// to the last result. Compare the default with SET="chaining=off" and SET="vector_overlap=off".
//
//   D = A * (B + C), with B and C in registers: load A, add, multiply.
//   Y = a * X + Y without a fused multiply-add: load X, multiply, load Y, add, store Y.
#include <flynn/compare.h>
#include <inttypes.h>
#include <riscv_vector.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST = FLYNN_VLEN / 8 };  // Doubles in a group of eight registers.

struct problem {
    size_t n;
    double scale, *a, *b, *c, *d;
};

typedef uint64_t sequence(const char *name, const struct problem *p);

// Each sequence is one asm statement, so that the compiler can neither reorder it nor add to it.
#define TIMED(name, text, ...)                           \
    __extension__({                                      \
        uint64_t start_ = flynn_region_begin(name);      \
        __asm__ volatile(text ::__VA_ARGS__ : "memory"); \
        flynn_region_end(name) - start_;                 \
    })

FLYNN_SCALAR static uint64_t nothing(const char *name, const struct problem *p) { return TIMED(name, "", "r"(p)); }

__attribute__((noinline)) static uint64_t product(const char *name, const struct problem *p) {
    double *a = p->a, *d = p->d;
    __asm__ volatile("vsetvli zero, %0, e64, m8, ta, ma\n"
                     "vle64.v v8, (%1)\n"
                     "vle64.v v16, (%2)" ::"r"(p->n),
                     "r"(p->b), "r"(p->c)
                     : "memory");
    uint64_t cycles = TIMED(name,
                            "vle64.v v0, (%0)\n"
                            "vfadd.vv v24, v8, v16\n"
                            "vfmul.vv v24, v0, v24",
                            "r"(a));
    __asm__ volatile("vse64.v v24, (%0)" ::"r"(d) : "memory");
    return cycles;
}

__attribute__((noinline)) static uint64_t daxpy(const char *name, const struct problem *p) {
    double scale = p->scale, *x = p->a, *y = p->b, *result = p->d;
    __asm__ volatile("vsetvli zero, %0, e64, m8, ta, ma" ::"r"(p->n));
    return TIMED(name,
                 "vle64.v v0, (%1)\n"
                 "vfmul.vf v8, v0, %0\n"
                 "vle64.v v16, (%2)\n"
                 "vfadd.vv v24, v8, v16\n"
                 "vse64.v v24, (%3)",
                 "f"(scale), "r"(x), "r"(y), "r"(result));
}

FLYNN_SCALAR static bool is_right(sequence *run, const struct problem *p) {
#pragma clang fp contract(off)
    for (size_t i = 0; i < p->n; i++)
        if (p->d[i] != (run == product ? p->a[i] * (p->b[i] + p->c[i]) : p->scale * p->a[i] + p->b[i])) return false;
    return true;
}

static uint64_t time_warm(sequence *run, const char *name, const struct problem *p) {
    run("warming up", p);
    return run(name, p);
}

// Times a quarter, a half and a whole strip, and fits a line through the last two.
static bool show(const char *title, const char *label, sequence *run, struct problem p) {
    uint64_t overhead = time_warm(nothing, "empty", &p), cycles = 0, before = 0;
    bool right = true;
    for (p.n = LONGEST / 4; p.n <= LONGEST; p.n *= 2) {
        char name[32];
        snprintf(name, sizeof name, "%s N=%zu", label, p.n);
        memset(p.d, 0, LONGEST * sizeof(double));
        before = cycles;
        cycles = time_warm(run, name, &p) - overhead;
        right &= is_right(run, &p);
        if (flynn_is_timed()) printf("%s: %" PRIu64 " cycles\n", name, cycles);
    }
    if (flynn_is_timed())
        printf("%s: %g N + %" PRId64 " cycles\n", label, (double)(cycles - before) / (LONGEST / 2.0),
               (int64_t)(2 * before - cycles));
    printf("%s %s the scalar code\n", title, right ? "matches" : "DIFFERS from");
    return right;
}

int main(void) {
    struct problem p = {.scale = 2.7, .d = flynn_array(LONGEST, sizeof(double))};
    p.a = flynn_random_doubles(LONGEST, 999);
    p.b = flynn_random_doubles(LONGEST, 999);
    p.c = flynn_random_doubles(LONGEST, 999);
    bool right = show("D = A * (B + C)", "product", product, p);
    right &= show("Y = a * X + Y", "daxpy", daxpy, p);
    return right ? EXIT_SUCCESS : EXIT_FAILURE;
}
