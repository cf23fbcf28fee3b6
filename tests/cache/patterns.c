// patterns NAME LAPS: makes misses of one class. Runs on two harts.
#include <flynn/parallel.h>
#include <string.h>

#include "arena.h"

static unsigned laps;

static void read_lines(volatile char *first, size_t count, size_t step) {
    for (size_t i = 0; i < count; i++) (void)first[i * step];
}

// The harts take turns, by the clock, since a barrier would make misses of its own.
static void write_words(void *apart) {
    enum { TURN = 4096 };
    const uint64_t start = (flynn_cycles() + TURN) / (4 * TURN) * (4 * TURN) + 4 * TURN;
    volatile char *mine = arena(0) + flynn_hart() * (size_t)apart;
    for (unsigned lap = 0; lap < laps; lap++) {
        while (flynn_cycles() < start + (2 * lap + flynn_hart()) * TURN) {
        }
        for (size_t i = 0; i < 32; i++) mine[2 * i * LINE] = 1;
    }
    while (flynn_cycles() < start + 8 * TURN) {
    }
}

int main(int argc, char **argv) {
    if (argc != 3) return 2;
    laps = argv[2][0] - '0';
    const bool stream = !strcmp(argv[1], "stream"), large = !strcmp(argv[1], "large");
    if (argv[1][0] == 'p')
        flynn_on_all_harts(write_words, (void *)(strcmp(argv[1], "packed") ? LINE : 8UL));
    else
        for (unsigned lap = 0, count = laps; lap < count; lap++)
            if (stream)
                read_lines(arena(0) + lap * 64 * LINE, 64, LINE);
            else if (large)
                read_lines(arena(0), 1024, LINE);
            else
                read_lines(arena(0), 8, WAY_BYTES);
    return 0;
}
