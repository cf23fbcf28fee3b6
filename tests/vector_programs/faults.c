// The faults that users report against other vector units, each as a directed case.
//
// Compiled without V, so that the vector registers belong to the assembly alone. Every case starts
// with v8 to v15 full of 0xee, v16 to v23 loaded from `input`, v24 to v31 zero, and v0 set in the
// even bits. It ends by storing v8 to v15 in `output`.
#include <flynn/runtime.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum { GROUP = FLYNN_VLEN, REGISTER = FLYNN_VLEN / 8, PAGE = 4096, LOAD_ACCESS_FAULT = 5, STORE_ACCESS_FAULT = 7 };
#define UNTOUCHED UINT64_C(0xeeeeeeeeeeeeeeee)

static union data {
    uint8_t u8[GROUP];
    uint16_t u16[GROUP / 2];
    uint32_t u32[GROUP / 4];
    uint64_t u64[GROUP / 8];
} input, output;

// The third is forbidden.
static _Alignas(PAGE) uint8_t pages[3][PAGE];
static uint64_t x;  // a0, before and after a case.
static unsigned cases, failures;

// a1 is `address`.
#define RUN(address, code)                                                                            \
    do {                                                                                              \
        register uint64_t a0 __asm__("a0") = x;                                                       \
        register const void *a1 __asm__("a1") = address;                                              \
        __asm__ volatile(".option push\n.option arch, +v\nvsetvli t0, zero, e8, m8, tu, mu\n"         \
                         "li t0, 0x55\nvmv.v.x v0, t0\nli t0, 0xee\nvmv.v.x v8, t0\nvmv.v.i v24, 0\n" \
                         "vle8.v v16, (%2)\n" code "\nvs8r.v v8, (%3)\n.option pop"                   \
                         : "+r"(a0), "+r"(a1)                                                         \
                         : "r"(&input), "r"(&output)                                                  \
                         : "t0", "t1", "ft0", "ft1", "memory");                                       \
        x = a0;                                                                                       \
    } while (0)
#define CASE(code) RUN(pages[0], code)
#define VL(length, type) "vsetivli zero, " #length ", " type ", tu, mu\n"
#define VLMAX(type) "vsetvli t0, zero, " type ", tu, mu\n"

static void judge(int line, size_t i, uint64_t seen, uint64_t expected) {
    if (seen != expected && failures++ < 20)
        printf("line %d, element %zu: %" PRIx64 ", expected %" PRIx64 "\n", line, i, seen, expected);
}

// For each i below `count`.
#define EXPECT_ALL(array, count, value)                                                                     \
    do {                                                                                                    \
        cases++;                                                                                            \
        for (size_t i = 0; i < (count); i++) judge(__LINE__, i, (array)[i], (__typeof__(*(array)))(value)); \
    } while (0)
#define EXPECT(seen, value) (cases++, judge(__LINE__, 0, seen, value))

static uint64_t sum_of_even_words(void) {
    uint64_t sum = 0;
    for (size_t i = 0; i < GROUP / 8; i += 2) sum += input.u64[i];
    return sum;
}

static void masks_and_reductions_back_to_back(void) {
    CASE(VLMAX("e64, m8") "vmv.v.v v24, v16\nvredsum.vs v1, v24, v8, v0.t\nvredsum.vs v8, v24, v1, v0.t");
    EXPECT_ALL(output.u64, 2, i == 0 ? UNTOUCHED + 2 * sum_of_even_words() : UNTOUCHED);
    CASE(VLMAX("e8, m8") "vmsgt.vi v0, v16, -1\nvmv.v.i v8, 0\nvadd.vi v8, v16, 1, v0.t\nvmnot.m v0, v0\n"
                         "vmul.vv v8, v16, v16, v0.t");
    EXPECT_ALL(output.u8, GROUP, input.u8[i] < 128 ? input.u8[i] + 1 : input.u8[i] * input.u8[i]);
}

static void lengths(void) {
    CASE(VL(11, "e8, m1") "vcpop.m a0, v0");
    EXPECT(x, 6);
    CASE(VL(1, "e16, m1") "li t0, 0x800\nvmv.s.x v24, t0\n" VL(11, "e8, m1") "vfirst.m a0, v24");
    EXPECT(x, UINT64_MAX);

    CASE(VL(0, "e64, m1") "vadd.vv v8, v16, v16\nvmv.s.x v9, a0\nvredsum.vs v10, v16, v16\nvle64.v v11, (a1)\n"
                          "vmseq.vv v12, v16, v16\nvslide1up.vx v13, v16, a0\nvfdiv.vv v14, v16, v16\n"
                          "vcompress.vm v15, v16, v0\nvse64.v v16, (a1)\nvmv.x.s a0, v16");
    EXPECT_ALL(output.u64, GROUP / 8, UNTOUCHED);
    EXPECT_ALL(pages[0], 8, i);
    EXPECT(x, input.u64[0]);
    CASE(VL(4, "e8, m1") "csrwi vstart, 4\nvle8.v v8, (a1)\ncsrwi vstart, 7\nvse8.v v16, (a1)\ncsrr a0, vstart");
    EXPECT_ALL(output.u8, 16, UNTOUCHED);
    EXPECT_ALL(pages[0], 16, i);
    EXPECT(x, 0);

    // With no active element, even a signalling NaN passes through, and raises nothing.
    x = UINT64_C(0x7ff0000000000001);
    CASE(VL(2, "e64, m1") "vmv.v.i v0, 0\nvmv.s.x v24, a0\nfsflags zero\nvredand.vs v8, v16, v17, v0.t\n"
                          "vfredosum.vs v9, v16, v24, v0.t\nvfredmax.vs v10, v16, v24, v0.t\nfrflags a0");
    EXPECT(output.u64[0], input.u64[REGISTER / 8]);
    EXPECT(output.u64[REGISTER / 8], UINT64_C(0x7ff0000000000001));
    EXPECT(output.u64[2 * REGISTER / 8], UINT64_C(0x7ff0000000000001));
    EXPECT(x, 0);
}

static void widths(void) {
    CASE(VLMAX("e64, m8") "vid.v v24\n" VLMAX("e16, m8") "vadd.vv v8, v24, v16");
    EXPECT_ALL(output.u16, GROUP / 2, input.u16[i] + (i % 4 == 0 ? i / 4 : 0));
    CASE(VLMAX("e8, mf8") "vmv.v.v v8, v16");
    EXPECT_ALL(output.u8, REGISTER, i < REGISTER / 8 ? input.u8[i] : UNTOUCHED);
    CASE(VLMAX("e16, mf4") "vwaddu.vv v8, v16, v16");
    EXPECT_ALL(output.u32, REGISTER / 4, i < REGISTER / 8 ? 2U * input.u16[i] : UNTOUCHED);
    CASE(VL(16, "e8, m1") "vid.v v24\nvsll.vi v24, v24, 4\n" VL(16, "e64, m8") "vluxei8.v v8, (a1), v24");
    EXPECT_ALL(output.u8, 128, i / 8 * 16 + i % 8);
    CASE(VL(16, "e64, m8") "vid.v v24\nvrsub.vi v24, v24, 15\n" VL(16, "e8, m1") "vloxei64.v v8, (a1), v24");
    EXPECT_ALL(output.u8, 16, 15 - i);
}

static void hazards(void) {
    // The last register of a group is read after, and written after, a slow write of the whole.
    x = 3;
    CASE(VLMAX("e64, m8") "vdivu.vx v24, v16, a0\nvmv1r.v v8, v31");
    EXPECT_ALL(output.u64, REGISTER / 8, input.u64[7 * REGISTER / 8 + i] / 3);
    CASE(VLMAX("e64, m8") "vdivu.vx v8, v16, a0\nvmv1r.v v15, v24");
    EXPECT_ALL(output.u64, GROUP / 8, i < 7 * REGISTER / 8 ? input.u64[i] / 3 : 0);
    // A load must wait for the slower of two readers, whichever came first.
    CASE(VLMAX("e64, m8") "vdivu.vx v8, v16, a0\nvadd.vv v24, v16, v16\nvle64.v v16, (a1)");
    EXPECT_ALL(output.u64, GROUP / 8, input.u64[i] / 3);
    CASE(VLMAX("e64, m8") "vadd.vv v24, v16, v16\nvdivu.vx v8, v16, a0\nvle64.v v16, (a1)");
    EXPECT_ALL(output.u64, GROUP / 8, input.u64[i] / 3);
    CASE(VLMAX("e64, m8") "vdivu.vx v8, v16, a0, v0.t\nvmclr.m v0");
    EXPECT_ALL(output.u64, GROUP / 8, i % 2 == 0 ? input.u64[i] / 3 : UNTOUCHED);
}

static void scalars(void) {
    CASE(VL(2, "e64, m1") "vsll.vi v8, v16, 31");
    EXPECT_ALL(output.u64, 2, input.u64[i] << 31);
    CASE(VL(2, "e32, m1") "vnsrl.wi v8, v16, 17");
    EXPECT_ALL(output.u32, 2, input.u64[i] >> 17);
    CASE(VL(4, "e8, m2") "vrgather.vi v8, v16, 17\nvslidedown.vi v10, v16, 18");
    EXPECT_ALL(output.u8, 4, input.u8[17]);
    EXPECT_ALL(output.u8 + 2 * REGISTER, 4, input.u8[18 + i]);
    CASE(VL(2, "e16, m1") "vsaddu.vi v8, v24, -2");  // Unsigned, but its immediate is not.
    EXPECT_ALL(output.u16, 2, 0xfffe);

    x = 0x10003;
    CASE(VL(8, "e8, m1") "vdivu.vx v8, v16, a0\nvwaddu.vx v10, v16, a0\nvrgather.vx v12, v16, a0");
    EXPECT_ALL(output.u8, 8, input.u8[i] / 3);
    EXPECT_ALL(output.u16 + REGISTER, 8, input.u8[i] + 3);
    EXPECT_ALL(output.u8 + 4 * REGISTER, 8, 0);  // An index is not cut.

    // 0 to 7, divided by 4, in each mode of vxrm.
    static const uint8_t quarters[4][8] = {
        {0, 0, 1, 1, 1, 1, 2, 2}, {0, 0, 0, 1, 1, 1, 2, 2}, {0, 0, 0, 0, 1, 1, 1, 1}, {0, 1, 1, 1, 1, 1, 1, 1}};
    for (x = 0; x < 4; x++) {
        CASE(VL(8, "e8, m1") "vid.v v24\ncsrw vxrm, a0\nvssrl.vi v8, v24, 2\nli t0, 32\nvsmul.vx v9, v24, t0\n"
                             "xori t0, a0, 1\ncsrw vxrm, t0");
        EXPECT_ALL(output.u8, 8, quarters[x][i]);
        EXPECT_ALL(output.u8 + REGISTER, 8, quarters[x][i]);
    }
}

// Loads `fields` bytes for each of 16 segments that cross a page, and stores them back 200 bytes on.
#define SEGMENTS(fields)                                                                                        \
    RUN(pages[1] - 20, VL(16, "e8, m1") "vlseg" #fields "e8.v v8, (a1)\naddi a1, a1, 200\n"                     \
                                        "vsseg" #fields "e8.v v8, (a1)");                                       \
    for (size_t field = 0; field < 8; field++)                                                                  \
        EXPECT_ALL(output.u8 + field * REGISTER, 16, field < (fields) ? i * (fields) + field - 20 : UNTOUCHED); \
    EXPECT_ALL(pages[1] + 180, 16 * (fields) + 1, i < 16 * (fields) ? i - 20 : i + 180)

static void slides_and_segments(void) {
    x = REGISTER - 3;
    CASE(VL(5, "e8, m1") "vslidedown.vi v8, v16, 7\nvslidedown.vx v9, v16, a0");
    EXPECT_ALL(output.u8, 6, i < 5 ? input.u8[i + 7] : UNTOUCHED);
    EXPECT_ALL(output.u8 + REGISTER, 5, i < 3 ? input.u8[REGISTER - 3 + i] : 0);
    SEGMENTS(3);
    SEGMENTS(5);
    SEGMENTS(7);
}

static uint64_t trap_cause, trap_address;

// Records the fault and skips the instruction.
static bool skip(struct flynn_trap *trap) {
    trap_cause = trap->cause;
    trap_address = trap->value;
    trap->pc += 4;
    return true;
}

static void faults(void) {
    // The odd elements are in the forbidden page.
    RUN(pages[1] + 8, VL(4, "e16, m1") "vid.v v24\nvand.vi v24, v24, 1\nvsll.vi v24, v24, 12\n"
                                       "vluxei16.v v8, (a1), v24, v0.t\nvsuxei16.v v8, (a1), v24, v0.t");
    EXPECT_ALL(output.u16, 4, i % 2 == 0 ? 0x0908 : UNTOUCHED);
    RUN(pages[2] - 1, VL(2, "e8, m1") "vle8.v v8, (a1), v0.t\nvse8.v v8, (a1), v0.t");
    EXPECT_ALL(output.u8, 2, i == 0 ? 0xff : UNTOUCHED);
    EXPECT(trap_cause, 0);

    RUN(pages[2] - 6, VL(8, "e16, m1") "vle16.v v8, (a1)\ncsrrwi a0, vstart, 0\nvadd.vi v9, v16, 1");
    EXPECT(trap_cause, LOAD_ACCESS_FAULT);
    EXPECT(trap_address, (uintptr_t)pages[2]);
    EXPECT(x, 3);
    EXPECT_ALL(output.u8, 16, i < 6 ? i - 6 : UNTOUCHED);
    EXPECT_ALL(output.u16 + REGISTER / 2, 8, input.u16[i] + 1);
    RUN(pages[2] - 5, VL(8, "e8, m1") "li t0, 2\nvsse8.v v16, (a1), t0\ncsrrwi a0, vstart, 0");
    EXPECT(trap_cause, STORE_ACCESS_FAULT);
    EXPECT(x, 3);
    EXPECT_ALL(pages[2] - 5, 5, i % 2 == 0 ? input.u8[i / 2] : i - 5);
}

static void order_with_the_core(void) {
    // The store waits for a divide; the scalar load must wait for the store.
    x = 3;
    CASE(VL(16, "e64, m8") "vdivu.vx v8, v16, a0\nvse64.v v8, (a1)\nld a0, 120(a1)");
    EXPECT(x, input.u64[15] / 3);
    // And a scalar store must wait for a vector load that is held up.
    x = 3;
    CASE(VL(16, "e64, m8") "vdivu.vx v8, v16, a0\nvle64.v v8, (a1)\nsd zero, 120(a1)");
    EXPECT_ALL(output.u64, 16, input.u64[i] / 3);
    // A .vf takes the result of the divide before it, and not that of the move after it.
    x = 3;
    CASE(VL(16, "e64, m8") "fcvt.d.l ft1, a0\nfmv.d.x ft0, zero\nvdivu.vx v8, v16, a0\nfdiv.d ft0, ft1, ft1\n"
                           "vfadd.vf v8, v24, ft0\nfmv.d ft0, ft1");
    EXPECT_ALL(output.u64, 16, UINT64_C(0x3ff0000000000000));
}

// More instructions than there are tags could pass one divide.
static void overtaking(void) {
    x = 3;
    CASE(VLMAX("e8, m8") "vdivu.vx v8, v16, a0\nvsetivli zero, 1, e64, m1, tu, mu\nli t1, 100\n"
                         "1: vadd.vi v24, v24, 1\nvmv.v.i v25, 0\nvmv.v.i v26, 0\n"
                         "addi t1, t1, -1\nbnez t1, 1b\nvmv.x.s a0, v24");
    EXPECT(x, 100);
    EXPECT_ALL(output.u8, GROUP, input.u8[i] / 3);
}

int main(void) {
    for (size_t i = 0; i < GROUP / 8; i++) input.u64[i] = (i + 1) * UINT64_C(0x9e3779b97f4a7c15);
    for (size_t i = 0; i < 2 * PAGE; i++) ((uint8_t *)pages)[i] = (uint8_t)i;
    flynn_forbid_page(pages[2]);
    flynn_set_trap_handler(skip);

    masks_and_reductions_back_to_back();
    lengths();
    widths();
    hazards();
    scalars();
    slides_and_segments();
    faults();
    order_with_the_core();
    overtaking();
    printf("%u checks, %u wrong elements\n", cases, failures);
    return failures != 0;
}
