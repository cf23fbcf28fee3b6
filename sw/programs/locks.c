// All harts add to one counter under each kind of lock. The statistics show each kind's traffic.
//
// Argument: how often each hart takes the lock (10).
#include <flynn/arguments.h>
#include <flynn/parallel.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

FLYNN_HARTS(0);

// Long enough for the waiters' behaviour to matter.
enum { HOLD_ITERATIONS = 1200 };

static struct flynn_lock lock;
static _Alignas(FLYNN_LINE_BYTES) volatile size_t counter;

static void count(void *context) {
    for (size_t turns = *(const size_t *)context; turns > 0; turns--) {
        flynn_lock_acquire(&lock);
        const size_t seen = counter;
        for (size_t i = 0; i < HOLD_ITERATIONS; i = flynn_opaque(i) + 1) continue;
        counter = seen + 1;
        flynn_lock_release(&lock);
    }
}

static bool try_lock(const char *name, enum flynn_lock_kind kind, size_t turns) {
    const size_t total = turns * flynn_harts();
    lock = (struct flynn_lock){.kind = kind};
    counter = 0;
    const uint64_t start = flynn_region_begin(name);
    flynn_on_all_harts(count, &turns);
    const uint64_t cycles = flynn_region_end(name) - start;

    printf("%-22s counted %zu of %zu", name, counter, total);
    if (flynn_is_timed()) printf(", %" PRIu64 " cycles each", cycles / total);
    putchar('\n');
    return counter == total;
}

int main(int argc, char **argv) {
    const size_t turns = argc > 1 ? flynn_number_argument(argv[1], 1, 1000000) : 10;
    flynn_on_all_harts(count, &(size_t){1});  // Warms the instruction caches.
    bool passed = try_lock("exchange", FLYNN_LOCK_EXCHANGE, turns);
    passed &= try_lock("test-and-test-and-set", FLYNN_LOCK_TEST_FIRST, turns);
    passed &= try_lock("ticket", FLYNN_LOCK_TICKET, turns);
    passed &= try_lock("lr/sc", FLYNN_LOCK_LR_SC, turns);
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
