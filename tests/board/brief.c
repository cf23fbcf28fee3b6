// Programs short enough for a gate-level simulation. KIND picks the scalar, vector or matrix one.
#include <flynn/runtime.h>
#include <unistd.h>

enum { N = 12 };

#if KIND == 1
// Multiplies, divides, a square root and an atomic.
static bool compute(void) {
    static _Atomic uint64_t sum;
    double root = 0;
    for (uint64_t i = flynn_opaque(1); i <= N; i++) {
        sum += i * i * 1000003 / i;
        root += __builtin_elementwise_sqrt((double)(i * i)) / 4;
    }
    return sum == 1000003 * N * (N + 1) / 2 && root == N * (N + 1) / 8.0;
}
#elif KIND == 2
#include <riscv_vector.h>

// Conversion, multiply-add, a store and a load, and a reduction.
static bool compute(void) {
    static volatile double memory[N];
    const size_t vl = __riscv_vsetvl_e64m4(flynn_opaque(N));
    const vfloat64m4_t x = __riscv_vfcvt_f(__riscv_vid_v_u64m4(vl), vl);
    __riscv_vse64((double *)memory, __riscv_vfmacc(x, 2.0, x, vl), vl);
    flynn_fence();
    const vfloat64m4_t y = __riscv_vle64_v_f64m4((double *)memory, vl);
    const double sum = __riscv_vfmv_f(__riscv_vfredosum(y, __riscv_vfmv_s_f_f64m1(0, 1), vl));
    return sum == 3.0 * N * (N - 1) / 2 && memory[N - 1] == 3.0 * (N - 1);
}
#elif KIND == 3
#include <flynn/matrix.h>

// The square of a matrix whose row i is all i - 5.
FLYNN_SCALAR static bool compute(void) {
    static int8_t a[N][N];
    static int32_t c[N][N];
    for (int i = 0; i < N * N; i++) a[i / N][i % N] = (int8_t)(i / N - 5);
    bool right = flynn_gemm_i8(N, N, N, *a, N, *a, N, *c, N) == 0;
    for (int i = 0; i < N * N; i++) right &= c[i / N][i % N] == (i / N - 5) * (N * (N - 1) / 2 - 5 * N);
    return right;
}
#else
static bool compute(void) { return false; }
#endif

int main(void) {
    const bool right = compute();
    write(STDOUT_FILENO, right ? "right\n" : "wrong\n", 6);
    return !right;
}
