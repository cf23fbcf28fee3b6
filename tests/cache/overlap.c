// Hits, further misses and stores all go on under a miss. Run with prefetch=off.
#include <inttypes.h>
#include <stdio.h>

#include "arena.h"

// Times some instructions on lines that no cache holds, at %[cold], and on one that the L1 does, at %[warm].
// The first pass only brings the instructions in.
#define CYCLES(text, ending)                                                                                       \
    __extension__({                                                                                                \
        uint64_t start = 0, end = 0;                                                                               \
        _Pragma("nounroll") for (size_t pass = 0; pass < flynn_opaque(2); pass++) __asm__ volatile(                \
            "ld t0, (%[warm]); fence; rdcycle %0\n" text "\n" ending "; rdcycle %1" : "=&r"(start),                \
            "=&r"(end) : [cold] "r"(arena(0) + ++used * 16 * LINE), [warm] "r"(arena(0)), [line] "i"(LINE) : "t0", \
            "t1", "t2", "t3", "t4", "t5", "t6", "a6", "a7", "memory");                                             \
        end - start;                                                                                               \
    })

static unsigned used, failures;

static void expect(const char *what, uint64_t cycles, uint64_t least, uint64_t most) {
    const bool passed = cycles >= least && cycles <= most;
    printf("%s: %" PRIu64 " cycles%s\n", what, cycles, passed ? "" : ", WHICH IS WRONG");
    failures += !passed;
}

#define EIGHT_MISSES                                                                      \
    ".set offset, 0\n.irp rd, t0, t1, t2, t3, t4, t5, t6, a6\nld \\rd, offset(%[cold])\n" \
    ".set offset, offset + %[line]\n.endr\n"

int main(void) {
    const uint64_t nothing = CYCLES("", "fence"), miss = CYCLES("ld t0, (%[cold])", "fence");
    expect("a miss to memory", miss, 45, 80);
    expect("32 hits", CYCLES(".rept 16\nld t1, (%[warm]); ld t2, 8(%[warm])\n.endr", "fence"), 32, 32 + nothing);
    expect("32 stores that hit", CYCLES(".rept 16\nsd t1, (%[warm]); sd t1, 32(%[warm])\n.endr", "fence"), 32,
           34 + nothing);
    expect("32 hits under a miss",
           CYCLES("ld t0, (%[cold])\n.rept 16\nld t1, (%[warm]); ld t2, 8(%[warm])\n.endr", "fence"), miss - 4,
           miss + 4);
    expect("4 loads of one missing line",
           CYCLES("ld t0, (%[cold]); ld t1, 8(%[cold]); ld t2, 32(%[cold]); ld t3, 56(%[cold])", "fence"), miss - 4,
           miss + 8);
    expect("8 misses are issued before the first returns", CYCLES(EIGHT_MISSES, "nop"), 8, miss - 8);
    expect("and end together", CYCLES(EIGHT_MISSES, "fence"), miss, 2 * miss);
    expect("a ninth waits for the first", CYCLES(EIGHT_MISSES "ld a7, offset(%[cold])", "nop"), miss - 8, 2 * miss);
    expect("a store that misses, and a load of its bytes",
           CYCLES("sd t1, (%[cold]); ld t0, (%[cold]); add t0, t0, t0", "nop"), 2, 10);
    expect("4 stores that miss", CYCLES(".irp n, 0, 1, 2, 3\nsd t1, \\n * %[line](%[cold])\n.endr", "fence"), miss - 4,
           miss + miss / 2);
    return failures;
}
