// The tree of an unordered sum may depend on vtype and vl alone, so not on when its operand arrives.
#include <flynn/compare.h>
#include <stdio.h>

// `producer` fills v8 from (%1), and the sum trails it row by row.
#define SUM(producer)                                             \
    __extension__({                                               \
        float sum_;                                               \
        __asm__ volatile("vsetvli zero, %2, e32, m8, ta, ma\n"    \
                         "vmv.s.x v1, zero\n" producer "\n"       \
                         "vfredusum.vs v2, v8, v1\n"              \
                         "vfmv.f.s %0, v2"                        \
                         : "=f"(sum_)                             \
                         : "r"(values), "r"(n), "r"(4), "f"(1.0F) \
                         : "memory");                             \
        sum_;                                                     \
    })

FLYNN_SCALAR static float in_order(const float *values, size_t n) {
    float sum = 0;
    for (size_t i = 0; i < n; i++) sum += values[i];
    return sum;
}

int main(void) {
    const float *values = flynn_random_floats(FLYNN_VLEN / 4, 999);
    unsigned differ = 0, reordered = 0;
    for (size_t n = 1; n <= FLYNN_VLEN / 4; n++) {
        float settled = SUM("vle32.v v8, (%1)\nfence");
        differ += SUM("vle32.v v8, (%1)") != settled;
        differ += SUM("vlse32.v v8, (%1), %3") != settled;
        differ += SUM("vle32.v v16, (%1)\nvfdiv.vf v8, v16, %4") != settled;
        reordered += settled != in_order(values, n);
    }
    printf("%u sums changed with timing; the order %s\n", differ, reordered > 0 ? "matters" : "does not matter");
    return differ != 0;
}
