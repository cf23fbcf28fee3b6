// Follows rings of pointers, in which no load can start before the last has ended, to time each level of memory.
//
// Without arguments it times rings that stay in the L1, in the L2 and in memory, and then one that mixes
// them, which should take the weighted mean. The last two levels need only small rings, because their
// lines are chosen to share a few sets. Arguments are sizes in KiB, for rings that cover that much memory.
#include <flynn/arguments.h>
#include <flynn/compare.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    LINE = FLYNN_LINE_BYTES,
    L1_WAY_BYTES = FLYNN_L1D_KIB * 1024 / FLYNN_L1D_WAYS,
    L2_WAY_BYTES = FLYNN_L2_KIB * 1024 / FLYNN_L2_WAYS * FLYNN_TILES,
    MOST_WAYS = FLYNN_L1D_WAYS > FLYNN_L2_WAYS ? FLYNN_L1D_WAYS : FLYNN_L2_WAYS,
    LEAST_STEPS = 512,
    UNROLL = 8,
};

// `columns` neighbouring places, `step` bytes apart, in each of `rows` blocks that lie `stride` bytes apart.
struct group {
    const char *name;
    size_t offset, rows, stride, columns, step;
};

// Neighbouring lines have different homes, so each level's time is a mean over all of them.
static const struct group levels[] = {
    {"L1", 0, 1, 0, 64, sizeof(void *)},
    {"L2", 512, 2 * FLYNN_L1D_WAYS, L1_WAY_BYTES, FLYNN_TILES, LINE},
    {"memory", 512 + FLYNN_TILES *LINE, 2 * MOST_WAYS, L2_WAY_BYTES, FLYNN_TILES, LINE},
};
enum { LEVELS = sizeof levels / sizeof *levels };

// The heap never grows this far. Going around malloc spares it from clearing what is never read.
static char *const arena = (char *)(FLYNN_RAM_BASE + FLYNN_RAM_BYTES / 2UL);

static size_t size_of(const struct group *group) { return group->rows * group->columns; }

// Links all the places in a random order, and returns how many there are.
static size_t make_ring(const struct group *groups, size_t count) {
    size_t length = 0;
    for (size_t g = 0; g < count; g++) length += size_of(&groups[g]);
    void ***places = flynn_array(length, sizeof *places);
    size_t placed = 0;
    for (const struct group *group = groups; group < groups + count; group++)
        for (size_t i = 0; i < size_of(group); i++) {
            const size_t other = flynn_random(placed + 1);
            places[placed++] = places[other];
            places[other] = (void **)(arena + group->offset + i / group->columns * group->stride +
                                      i % group->columns * group->step);
        }
    for (size_t i = 0; i < length; i++) *places[i] = places[i + 1 < length ? i + 1 : 0];
    free(places);
    return length;
}

__attribute__((noinline)) static void *chase(void *place, size_t steps) {
#pragma clang loop unroll_count(UNROLL)
    for (size_t i = 0; i < steps; i++) place = *(void *volatile *)place;
    return place;
}

// Returns the cycles per load over whole laps, after two laps to warm the caches.
static double time_ring(const char *name, const struct group *groups, size_t count) {
    const size_t length = make_ring(groups, count);
    size_t steps = length;
    while (steps < LEAST_STEPS) steps += length;
    void *first = arena + groups->offset, *place = chase(first, 2 * length);
    const uint64_t start = flynn_region_begin(name);
    place = chase(place, steps);
    const double cycles = (double)(flynn_region_end(name) - start) / steps;
    if (place != first) {
        printf("%s: the chase did not come back to its start\n", name);
        exit(EXIT_FAILURE);
    }
    printf("%-10s %6zu places %7.2f cycles per load\n", name, length, cycles);
    return cycles;
}

int main(int argc, char **argv) {
    for (int i = 1; i < argc; i++) {
        const size_t kib = flynn_number_argument(argv[i], 1, 1 << 16);
        char name[16];
        snprintf(name, sizeof name, "%zu KiB", kib);
        time_ring(name, &(struct group){name, 0, 1, 0, kib * 1024 / LINE, LINE}, 1);
    }
    if (argc > 1) return EXIT_SUCCESS;

    double cycles = 0, loads = 0;
    for (const struct group *level = levels; level < levels + LEVELS; level++) {
        cycles += time_ring(level->name, level, 1) * size_of(level);
        loads += size_of(level);
    }
    time_ring("mixed", levels, LEVELS);
    printf("the weighted mean of the three is %.2f\n", cycles / loads);
    return EXIT_SUCCESS;
}
