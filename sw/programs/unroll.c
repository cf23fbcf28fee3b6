// x[i] += s as a plain loop, unrolled, and unrolled and scheduled for dual issue.
//
// Try SET="dual_issue=off", and SET="late_alu=off" to see how much more the schedule matters then.
#include <flynn/runtime.h>
#include <stdio.h>
#include <stdlib.h>

enum { N = 1024, S = 3 };

static int64_t x[N];

// In each body, a0 walks the array, a1 is its end and a2 is s.
#define LOOP(name, body)                                                                             \
    __attribute__((noinline)) static void name(void) {                                               \
        __asm__ volatile("mv a0, %0\nmv a1, %1\nli a2, %2\n.balign 32\n1:\n" body "\nbne a0, a1, 1b" \
                         :                                                                           \
                         : "r"(x), "r"(x + N), "i"(S)                                                \
                         : "a0", "a1", "a2", "a3", "a4", "a5", "t0", "memory");                      \
    }

LOOP(plain, "ld a3, 0(a0)\n add a3, a3, a2\n sd a3, 0(a0)\n addi a0, a0, 8")

LOOP(unrolled, ".irp at, 0, 8, 16, 24\n ld a3, \\at(a0)\n add a3, a3, a2\n sd a3, \\at(a0)\n.endr\n addi a0, a0, 32")

// Each line is a pair, or an access with no partner left.
LOOP(scheduled, "ld a3, 0(a0)\n    addi a0, a0, 32\n"
                "ld a4, -24(a0)\n"
                "ld a5, -16(a0)\n  add a3, a3, a2\n"
                "ld t0, -8(a0)\n   add a4, a4, a2\n"
                "sd a3, -32(a0)\n  add a5, a5, a2\n"
                "sd a4, -24(a0)\n  add t0, t0, a2\n"
                "sd a5, -16(a0)\n"
                "sd t0, -8(a0)")

int main(void) {
    static const struct {
        const char *name;
        void (*run)(void);
    } loops[] = {{"plain", plain}, {"unrolled", unrolled}, {"scheduled", scheduled}};
    int64_t added = 0;
    printf("%-10s %18s %22s\n", "loop", "cycles per element", "cycles per instruction");
    for (size_t k = 0; k < sizeof loops / sizeof *loops; k++) {
        loops[k].run();
        uint64_t instructions = FLYNN_READ_CSR(instret), start = flynn_region_begin(loops[k].name);
        loops[k].run();
        double cycles = (double)(flynn_region_end(loops[k].name) - start);
        instructions = FLYNN_READ_CSR(instret) - instructions;
        printf("%-10s %18.2f %22.2f\n", loops[k].name, cycles / N, cycles / (double)instructions);
        added += 2 * (int64_t)S;
        for (size_t i = 0; i < N; i++)
            if (x[i] != added) return EXIT_FAILURE;
    }
    return EXIT_SUCCESS;
}
