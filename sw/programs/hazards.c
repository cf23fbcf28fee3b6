// What each kind of dependence costs: the cycles of a short sequence repeated back to back.
//
// Try SET="dual_issue=off late_alu=off" for the textbook's pipeline, and add forwarding=off.
#include <flynn/runtime.h>
#include <stdio.h>

enum { REPEATS = 32 };

// Times the sequence `count` times in a row. a0 points to a word that points to itself.
#define TIME(count, sequence)                                                                                    \
    __extension__({                                                                                              \
        uint64_t start, end;                                                                                     \
        __asm__ volatile("mv a0, %2\nli a1, 1\nfmv.d.x fa0, zero\n"                                              \
                         "frflags zero\n.balign 8\n.option push\n.option norvc\nrdcycle %0\n.rept %3\n" sequence \
                         "\n.endr\n"                                                                             \
                         "frflags zero\nrdcycle %1\n.option pop"                                                 \
                         : "=&r"(start), "=r"(end)                                                               \
                         : "r"(&self), "i"(count)                                                                \
                         : "a0", "a1", "a2", "a3", "a4", "fa0", "memory");                                       \
        end - start;                                                                                             \
    })

// The second pass has warm caches, and the difference of two lengths cancels the ends.
#define SHOW(title, instructions, sequence)                                               \
    for (size_t pass = 0; pass < flynn_opaque(2); pass++) {                               \
        uint64_t cycles = TIME(2 * REPEATS, sequence) - TIME(REPEATS, sequence);          \
        if (flynn_opaque(pass) == 1) show(title, instructions, (double)cycles / REPEATS); \
    }

static void *self = &self;

static void show(const char *title, unsigned instructions, double cycles) {
    printf("%-24s %12u %7.2f %7.2f\n", title, instructions, cycles, cycles > instructions ? cycles - instructions : 0);
}

int main(void) {
    printf("%-24s %12s %7s %7s\n", "sequence", "instructions", "cycles", "stalls");
    SHOW("independent ALU", 2, "addi a2, a1, 1\n addi a3, a1, 2")
    SHOW("dependent ALU", 1, "addi a1, a1, 1")
    SHOW("load, then use", 2, "ld a2, 0(a0)\n addi a3, a2, 1")
    SHOW("load, then address", 1, "ld a0, 0(a0)")
    SHOW("multiply, then use", 2, "mul a2, a1, a1\n addi a3, a2, 1")
    SHOW("dependent multiply", 1, "mul a1, a1, a1")
    SHOW("dependent FP add", 1, "fadd.d fa0, fa0, fa0")
    SHOW("dependent FMA", 1, "fmadd.d fa0, fa0, fa0, fa0")
    return 0;
}
