// The floating-point faults that users report against other cores, as a program: NaN boxing left
// unchecked, tininess judged before rounding, and a quotient or root that is off by one unit.
#include <flynn/runtime.h>
#include <inttypes.h>
#include <stdio.h>

enum { NX = 1, UF = 2, NV = 16 };

#define BOXED(single) (UINT64_C(0xffffffff00000000) | (single))
#define ONE UINT64_C(0x3ff0000000000000)
#define LEAST_NORMAL UINT64_C(0x0010000000000000)
#define UNBOXED UINT64_C(0xfffffffe40000000)  // 2.0f, with one bit of its box missing.

static unsigned cases, failures;

static void judge(int line, uint64_t result, uint64_t flags, uint64_t expected, uint64_t expected_flags) {
    cases++;
    if (result == expected && flags == expected_flags) return;
    failures++;
    printf("line %d: %016" PRIx64 " with flags %02" PRIx64 "\n", line, result, flags);
}

// The operands are ft1 and ft2.
#define EXPECT_X(code, a, b, expected, expected_flags)                                          \
    do {                                                                                        \
        uint64_t result, flags;                                                                 \
        __asm__ volatile("fmv.d.x ft1, %2\nfmv.d.x ft2, %3\nfsflags zero\n" code "\nfrflags %1" \
                         : "=r"(result), "=r"(flags)                                            \
                         : "r"((uint64_t)(a)), "r"((uint64_t)(b))                               \
                         : "ft0", "ft1", "ft2");                                                \
        judge(__LINE__, result, flags, expected, expected_flags);                               \
    } while (0)
#define EXPECT(code, ...) EXPECT_X(code "\nfmv.x.d %0, ft0", __VA_ARGS__)

static void boxing(void) {
    EXPECT("fadd.s ft0, ft1, ft2", UNBOXED, BOXED(0x3f800000), BOXED(0x7fc00000), 0);
    EXPECT("fdiv.s ft0, ft2, ft1", UNBOXED, BOXED(0x3f800000), BOXED(0x7fc00000), 0);
    EXPECT("fmadd.s ft0, ft2, ft2, ft1", UNBOXED, BOXED(0x3f800000), BOXED(0x7fc00000), 0);
    EXPECT("fsgnj.s ft0, ft1, ft2", UNBOXED, BOXED(0xbf800000), BOXED(0xffc00000), 0);
    EXPECT("fsgnj.s ft0, ft1, ft2", BOXED(0xbf800000), 0xbf800000, BOXED(0x3f800000), 0);
    EXPECT("fmax.s ft0, ft1, ft2", UNBOXED, BOXED(0x3f800000), BOXED(0x3f800000), 0);
    EXPECT("fcvt.d.s ft0, ft1", UNBOXED, 0, 0x7ff8000000000000, 0);
    EXPECT_X("fclass.s %0, ft1", UNBOXED, 0, 1 << 9, 0);
    EXPECT_X("feq.s %0, ft1, ft1", UNBOXED, 0, 0, 0);
    EXPECT_X("fcvt.w.s %0, ft1", UNBOXED, 0, INT32_MAX, NV);
    EXPECT_X("fmv.x.w %0, ft1", UNBOXED, 0, 0x40000000, 0);  // A move does not look at the box.
}

// Each exact result is just below the least normal number. It is tiny only if it stays below after
// rounding with an unbounded exponent, even where the result delivered is normal.
static void tininess(void) {
    EXPECT("fmul.d ft0, ft1, ft2, rne", LEAST_NORMAL - 1, ONE + 1, LEAST_NORMAL, NX);
    EXPECT("fmul.d ft0, ft1, ft2, rtz", LEAST_NORMAL - 1, ONE + 1, LEAST_NORMAL - 1, UF | NX);
    EXPECT("fmul.d ft0, ft1, ft2, rne", LEAST_NORMAL, ONE - 1, LEAST_NORMAL, UF | NX);
    EXPECT("fnmsub.d ft0, ft1, ft1, ft2, rne", 1, LEAST_NORMAL, LEAST_NORMAL, NX);
    EXPECT("fmul.s ft0, ft1, ft2, rne", BOXED(0x007fffff), BOXED(0x3f800001), BOXED(0x00800000), NX);
    EXPECT("fcvt.s.d ft0, ft1, rne", 0x380ffffff0000000, 0, BOXED(0x00800000), NX);
    EXPECT("fcvt.s.d ft0, ft1, rne", 0x380fffffefffffff, 0, BOXED(0x00800000), UF | NX);
    EXPECT("fdiv.d ft0, ft1, ft2, rup", LEAST_NORMAL, ONE + 1, LEAST_NORMAL, UF | NX);
    EXPECT("fdiv.d ft0, ft1, ft2, rne", LEAST_NORMAL, 0x4000000000000000, LEAST_NORMAL / 2, 0);  // Exact.
}

// Results as close to a tie as there can be, and exact ones from subnormals.
static void last_place(void) {
    EXPECT("fdiv.d ft0, ft1, ft2, rne", ONE, ONE - 1, ONE + 1, NX);
    EXPECT("fdiv.d ft0, ft1, ft2, rtz", ONE, ONE - 1, ONE, NX);
    EXPECT("fdiv.d ft0, ft1, ft2, rup", 9, 3, 0x4008000000000000, 0);
    EXPECT("fdiv.s ft0, ft1, ft2, rne", BOXED(0x3f800000), BOXED(0x3f7fffff), BOXED(0x3f800001), NX);
    EXPECT("fsqrt.d ft0, ft1, rmm", ONE + 1, 0, ONE, NX);
    EXPECT("fsqrt.d ft0, ft1, rup", ONE + 1, 0, ONE + 1, NX);
    EXPECT("fsqrt.d ft0, ft1, rne", ONE - 1, 0, ONE - 1, NX);
    EXPECT("fsqrt.d ft0, ft1, rup", ONE - 1, 0, ONE, NX);
    EXPECT("fsqrt.d ft0, ft1, rup", 1, 0, 0x1e60000000000000, 0);
    EXPECT("fsqrt.s ft0, ft1, rmm", BOXED(0x3f800001), 0, BOXED(0x3f800000), NX);
}

int main(void) {
    boxing();
    tininess();
    last_place();
    printf("%u of %u cases are right\n", cases - failures, cases);
    return failures != 0;
}
