// Timed regions whose counters programs.sh knows in advance.
#include "arena.h"

// Runs the body once outside the region, on other memory, so that its instructions are cached.
__attribute__((noinline)) static void count(const char *name, void (*body)(volatile char *, long), long step) {
    static unsigned used = 1;
    __asm__("" : "+r"(body));  // Or the compiler makes two copies of it.
    volatile char *place = arena(used += 2);
    body(place - (1 << 20), step);
    flynn_region_begin(name);
    body(place, step);
    flynn_region_end(name);
}

static void store_bytes(volatile char *place, long value) {
#pragma unroll
    for (unsigned i = 0; i < 32; i++) place[i] = value;
}

static void load_hits(volatile char *place, long step) {
    (void)place;
    volatile char *const warm = arena(0);
#pragma unroll
    for (unsigned i = 0; i < 256; i++) (void)warm[i * 8];
    (void)step;
}

// Eight dirty lines of one set, and four clean ones to push out the last of them.
static void evict(volatile char *place, long step) {
#pragma unroll
    for (long i = 0; i < 8; i++) {
        place[i * i * step] = 1;
        flynn_fence();
    }
#pragma unroll
    for (long i = 8; i < 12; i++) (void)place[i * i * step];
}

static void prefetch_then_use(volatile char *place, long step) {
    __builtin_prefetch((const char *)place, 0);
    __builtin_prefetch((const char *)place + step, 1);
    for (const uint64_t start = flynn_cycles(); flynn_cycles() < start + 200;) {
    }
    place[step] = place[0];
}

static long steps_over_64_lines(long step) { return step == 8 || step == -8 ? 64 * LINE / 8 : 64; }

// Each load is used, so that the loop waits for it as real code would.
static void load_stride(volatile char *place, long step) {
    long sum = 0;
#pragma nounroll
    for (long i = 0; i < steps_over_64_lines(step); i++) sum += place[i * step + sum];
}

static void store_stride(volatile char *place, long step) {
#pragma nounroll
    for (long i = 0; i < steps_over_64_lines(step); i++) place[i * step] = 0;
}

int main(void) {
    count("merging", store_bytes, 1);
    count("hits", load_hits, 0);
    count("evictions", evict, WAY_BYTES);
    count("zicbop", prefetch_then_use, LINE);
    count("load 8", load_stride, 8);
    count("load -8", load_stride, -8);
    count("load 96", load_stride, 96);
    count("load -64", load_stride, -64);
    count("load 1088", load_stride, 1088);
    count("store 8", store_stride, 8);
    count("store 192", store_stride, 192);
    return 0;
}
