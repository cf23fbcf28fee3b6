// Each hart counts in a word of its own. Packed into one line, the words pull it from cache to cache;
// with a line each, nothing moves.
//
// Argument: how far each hart counts (500).
#include <flynn/arguments.h>
#include <flynn/parallel.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

FLYNN_HARTS(0);

enum { LINE_WORDS = FLYNN_LINE_BYTES / sizeof(atomic_uint) };

static _Alignas(FLYNN_LINE_BYTES) atomic_uint packed[FLYNN_TILES], padded[FLYNN_TILES * LINE_WORDS];

struct job {
    atomic_uint *words;
    size_t stride, count;
};

// A plain increment would show less: the store buffer merges many of them while the line is away.
static void count(void *context) {
    const struct job job = *(const struct job *)context;
    for (size_t i = 0; i < job.count; i++)
        atomic_fetch_add_explicit(&job.words[flynn_hart() * job.stride], 1, memory_order_relaxed);
}

static bool try_layout(const char *name, struct job job) {
    const uint64_t start = flynn_region_begin(name);
    flynn_on_all_harts(count, &job);
    const uint64_t cycles = flynn_region_end(name) - start;

    bool right = true;
    for (unsigned hart = 0; hart < flynn_harts(); hart++) right &= job.words[hart * job.stride] == job.count;
    printf("%s: the counts are %s", name, right ? "right" : "WRONG");
    if (flynn_is_timed()) printf(", %" PRIu64 " cycles, %.1f for each step", cycles, (double)cycles / job.count);
    putchar('\n');
    return right;
}

int main(int argc, char **argv) {
    const size_t steps = argc > 1 ? flynn_number_argument(argv[1], 1, 100000000) : 500;
    flynn_on_all_harts(count, &(struct job){0});  // Warms the instruction caches.
    bool passed = try_layout("packed", (struct job){packed, 1, steps});
    passed &= try_layout("padded", (struct job){padded, LINE_WORDS, steps});
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
