// The four timed regions that docs/tour.md follows through the machine.
#include <flynn/parallel.h>

FLYNN_HARTS(2);

_Alignas(FLYNN_LINE_BYTES) uint64_t warm[64];
_Alignas(FLYNN_LINE_BYTES) uint64_t cold[2 * FLYNN_LINE_BYTES];
_Alignas(FLYNN_LINE_BYTES) atomic_uint shared;

static __attribute__((noinline)) void load_and_use(const char *region, const uint64_t *word) {
    flynn_region_begin(region);
    __asm__ volatile("ld t0, 0(%0)\nadd t1, t0, t0\nxor t2, t1, t0" ::"r"(word) : "t0", "t1", "t2", "memory");
    flynn_region_end(region);
}

static __attribute__((noinline)) void vector_add(const char *region) {
    flynn_region_begin(region);
    __asm__ volatile(
        "vsetivli zero, 31, e64, m4, ta, ma\nvle64.v v4, (%0)\nvfadd.vv v8, v4, v4\nvse64.v v8, (%0)" ::"r"(warm)
        : "v4", "v5", "v6", "v7", "v8", "v9", "v10", "v11", "vl", "vtype", "memory");
    flynn_region_end(region);
}

static void count(void *region) {
    flynn_barrier();
    if (flynn_hart() == 0) flynn_region_begin(region);
    for (int i = 0; i < 3; i++) atomic_fetch_add_explicit(&shared, 1, memory_order_relaxed);
    if (flynn_hart() == 0) flynn_region_end(region);
}

int main(void) {
    vector_add("warm-up");
    vector_add("vector");
    load_and_use("warm-up", warm);
    load_and_use("hit", warm);
    load_and_use("miss", &cold[FLYNN_LINE_BYTES]);
    flynn_on_all_harts(count, "warm-up");
    flynn_on_all_harts(count, "contention");
    return shared != 6 * flynn_harts();
}
