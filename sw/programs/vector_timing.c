// Measures the cycles of each class of vector instruction, at LMUL 1 and 8, and prints a table.
//
// A figure is the steady cost of one more independent instruction, at the full length, on warm
// caches. The program fails if a class is slower at LMUL 8 than its promised rate, plus a fixed cost.
#include <flynn/compare.h>
#include <riscv_vector.h>
#include <stdio.h>
#include <stdlib.h>

enum { PER_PASS = 4, PASSES = 2, ROW_BITS = 64 * FLYNN_LANES };

typedef void runner(size_t passes, uint8_t *memory);

// \d is the destination. v16 and v24 are sources; v24 holds offsets of 8 * i, and v0 alternate bits.
#define RUNNER(name, sew, lmul, destinations, code)                                                    \
    static void name(size_t passes, uint8_t *memory) {                                                 \
        __asm__ volatile("li t1, 3\nli t2, 24\nvsetvli t0, zero, e" #sew ", m" #lmul ", ta, ma\n"      \
                         "1:\n.irp d, " destinations "\n" code "\n.endr\naddi %0, %0, -1\nbnez %0, 1b" \
                         : "+r"(passes)                                                                \
                         : "r"(memory)                                                                 \
                         : "t0", "t1", "t2", "ft0", "memory");                                         \
    }

enum rate { ROW, ELEMENT, FIELD, ITERATIVE };

// CLASS(name, SEW, largest LMUL, promised rate, fixed cost, label, instruction)
// A widening or narrowing instruction reaches a group of 8 at LMUL 4, and a segment of two fields too.
#define CLASSES(CLASS)                                                                       \
    CLASS(add, 64, 8, ROW, 0, "add, logic, shift, min, merge", "vadd.vv \\d, v16, v24")      \
    CLASS(add8, 8, 8, ROW, 0, "the same on bytes", "vsadd.vv \\d, v16, v24")                 \
    CLASS(masked, 64, 8, ROW, 0, "the same under a mask", "vadd.vv \\d, v16, v24, v0.t")     \
    CLASS(compare, 64, 8, ROW, 0, "compare", "vmslt.vv \\d, v16, v24")                       \
    CLASS(widen, 32, 4, ROW, 0, "widening", "vwadd.vv \\d, v16, v24")                        \
    CLASS(narrow, 32, 4, ROW, 0, "narrowing", "vnclip.wi \\d, v16, 3")                       \
    CLASS(multiply, 64, 8, ROW, 0, "multiply, multiply-add", "vmacc.vv \\d, v16, v24")       \
    CLASS(fadd, 64, 8, ROW, 0, "FP add, convert, estimate", "vfadd.vv \\d, v16, v24")        \
    CLASS(fma64, 64, 8, ROW, 0, "FP multiply, FMA", "vfmacc.vv \\d, v16, v24")               \
    CLASS(fma32, 32, 8, ROW, 0, "the same on singles", "vfmacc.vv \\d, v16, v24")            \
    CLASS(fdiv, 64, 8, ITERATIVE, 0, "FP divide", "vfdiv.vv \\d, v16, v24")                  \
    CLASS(fsqrt, 32, 8, ITERATIVE, 0, "FP square root", "vfsqrt.v \\d, v16")                 \
    CLASS(divide, 64, 8, ITERATIVE, 0, "integer divide", "vdiv.vv \\d, v16, v24")            \
    CLASS(mask_logic, 8, 8, ROW, 0, "mask logic", "vmand.mm \\d, v16, v24")                  \
    CLASS(count, 8, 8, ROW, 8, "count, find first", "vcpop.m t0, v0")                        \
    CLASS(before, 8, 8, ROW, 2, "set before first", "vmsbf.m \\d, v0")                       \
    CLASS(iota, 64, 8, ROW, 2, "iota, index", "viota.m \\d, v0")                             \
    CLASS(slide, 64, 8, ROW, 2, "slide", "vslidedown.vi \\d, v16, 3")                        \
    CLASS(slide1, 64, 8, ROW, 2, "slide by one", "vslide1up.vx \\d, v16, t1")                \
    CLASS(move, 64, 8, ROW, 0, "move", "vmv.v.v \\d, v16")                                   \
    CLASS(broadcast, 64, 8, ROW, 2, "gather of one element", "vrgather.vi \\d, v16, 1")      \
    CLASS(gather, 64, 8, ELEMENT, 4, "gather", "vrgather.vv \\d, v16, v24")                  \
    CLASS(compress, 64, 8, ELEMENT, 4, "compress", "vcompress.vm \\d, v16, v0")              \
    CLASS(reduce, 64, 8, ROW, 40, "reduction", "vfredusum.vs \\d, v16, v24")                 \
    CLASS(ordered, 64, 8, ITERATIVE, 0, "ordered sum", "vfredosum.vs \\d, v16, v24")         \
    CLASS(load, 64, 8, ROW, 0, "load", "vle64.v \\d, (%1)")                                  \
    CLASS(store, 64, 8, ROW, 0, "store", "vse64.v \\d, (%1)")                                \
    CLASS(odd_load, 64, 8, ROW, 1, "load from mid-row", "addi t0, %1, 3\nvle64.v \\d, (t0)") \
    CLASS(odd_store, 64, 8, ROW, 1, "store to mid-row", "addi t0, %1, 3\nvse64.v \\d, (t0)") \
    CLASS(masked_load, 64, 8, ROW, 0, "masked load", "vle64.v \\d, (%1), v0.t")              \
    CLASS(first_load, 64, 8, ROW, 0, "fault-only-first load", "vle64ff.v \\d, (%1)")         \
    CLASS(strided_load, 64, 8, ELEMENT, 4, "strided load", "vlse64.v \\d, (%1), t2")         \
    CLASS(strided_store, 64, 8, ELEMENT, 4, "strided store", "vsse64.v \\d, (%1), t2")       \
    CLASS(indexed_load, 64, 8, ELEMENT, 8, "indexed load", "vluxei64.v \\d, (%1), v24")      \
    CLASS(indexed_store, 64, 8, ELEMENT, 8, "indexed store", "vsuxei64.v \\d, (%1), v24")    \
    CLASS(segment_load, 64, 4, FIELD, 4, "segment load, 2 fields", "vlseg2e64.v \\d, (%1)")  \
    CLASS(segment_store, 64, 4, FIELD, 4, "segment store, 2 fields", "vsseg2e64.v \\d, (%1)")

#define DEFINE(name, sew, lmul, rate, fixed, label, code)   \
    RUNNER(short_##name, sew, 1, "v8, v10, v12, v14", code) \
    RUNNER(long_##name, sew, lmul, "v8, v8, v8, v8", code)
CLASSES(DEFINE)

static const struct class {
    const char *label;
    runner *run_short, *run_long;
    uint32_t sew, lmul, fixed;
    enum rate rate;
} classes[] = {
#define ENTRY(name, sew, lmul, rate, fixed, label, code) {label, short_##name, long_##name, sew, lmul, fixed, rate},
    CLASSES(ENTRY)};

// Leaves the vector registers alone.
FLYNN_SCALAR static double measure(runner *run, uint8_t *memory) {
    uint64_t cycles[3];
    for (size_t i = 0; i < 3; i++) {  // The first is to warm up.
        flynn_fence();
        uint64_t start = flynn_cycles();
        run(i == 2 ? 2 * PASSES : PASSES, memory);
        flynn_fence();
        cycles[i] = flynn_cycles() - start;
    }
    return (double)(int64_t)(cycles[2] - cycles[1]) / (PASSES * PER_PASS);
}

static void set_registers(void) {
    __asm__ volatile("vsetvli t0, zero, e64, m8, ta, ma\nvid.v v16\nvsll.vi v24, v16, 3\nvmv.v.x v0, %0"
                     :
                     : "r"(UINT64_C(0x5555555555555555))
                     : "t0");
}

static uint32_t promised_cycles(const struct class *c) {
    uint32_t rows = 8 * FLYNN_VLEN / ROW_BITS, elements = c->lmul * FLYNN_VLEN / c->sew;
    const uint32_t cycles[] = {[ROW] = rows, [ELEMENT] = elements, [FIELD] = 2 * elements, [ITERATIVE] = 45 * rows};
    return cycles[c->rate] + c->fixed;
}

int main(void) {
    // Within one page.
    static _Alignas(4096) uint8_t memory[4 * FLYNN_VLEN];
    bool passed = true;
    printf("| %-30s | SEW | LMUL 1 | LMUL 8 |\n|---|--:|--:|--:|\n", "Class");
    for (const struct class *c = classes; c < classes + sizeof classes / sizeof *classes; c++) {
        set_registers();
        double short_cycles = measure(c->run_short, memory), long_cycles = measure(c->run_long, memory);
        bool slow = flynn_is_timed() && long_cycles > promised_cycles(c) + 0.5;
        printf("| %-30s | %3u | %6.0f | %6.0f |%s\n", c->label, c->sew, short_cycles, long_cycles, slow ? " SLOW" : "");
        passed &= !slow;
    }
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
