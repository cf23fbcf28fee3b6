// The load-to-use time of an L1 miss that hits in the L2, at each home in turn.
#include <flynn/runtime.h>
#include <stdio.h>
#include <stdlib.h>

// A ring of lines in one set of the L1, more than it has ways, so that every load misses there.
enum { STRIDE = FLYNN_L1D_KIB * 1024 / FLYNN_L1D_WAYS, RING = 4 * FLYNN_L1D_WAYS, LOADS = 16 * RING, LIMIT = 25 };

static _Alignas(STRIDE) char memory[RING][STRIDE];

__attribute__((noinline)) static double cycles_per_load(void *place) {
    const uint64_t start = flynn_region_begin("chase");
    for (unsigned i = 0; i < LOADS; i++) place = *(void *volatile *)place;
    return (double)(flynn_region_end("chase") - start) / LOADS;
}

int main(void) {
    bool passed = true;
    for (unsigned home = 0; home < FLYNN_TILES; home++) {
        const size_t offset = home * FLYNN_LINE_BYTES;
        for (unsigned i = 0; i < RING; i++) *(void **)&memory[i][offset] = &memory[(i + 1) % RING][offset];
        cycles_per_load(&memory[0][offset]);
        const double cycles = cycles_per_load(&memory[0][offset]);
        printf("home %u (%s): %.1f cycles\n", home, home == flynn_hart() ? "local" : "remote", cycles);
        passed &= cycles <= LIMIT && cycles > 4;
    }
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
