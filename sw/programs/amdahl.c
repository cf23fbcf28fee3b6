// Amdahl's law: with a serial share s, p harts are 1 / (s + (1 - s) / p) times as fast as one.
// The work is a loop that touches no memory; the times include waking the harts and waiting for them.
//
// Arguments: the loop's length (4000 for each hart), then serial shares in percent (0, 10 and 50).
#include <flynn/arguments.h>
#include <flynn/parallel.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

FLYNN_HARTS(0);

struct job {
    size_t begin, end;
    unsigned harts;
    _Atomic uint64_t sum;
};

FLYNN_SCALAR static uint64_t sum_hashes(size_t begin, size_t end) {
    uint64_t sum = 0;
    for (uint64_t i = begin; i < end; i++) {
        const uint64_t mixed = i * UINT64_C(0x9e3779b97f4a7c15);
        sum += (mixed ^ mixed >> 32) * UINT64_C(0xd6e8feb86659fd93) >> 7;
    }
    return sum;
}

static void do_share(void *context) {
    struct job *job = context;
    const size_t hart = flynn_hart(), count = job->end - job->begin;
    if (hart >= job->harts) return;
    const uint64_t sum =
        sum_hashes(job->begin + count * hart / job->harts, job->begin + count * (hart + 1) / job->harts);
    atomic_fetch_add_explicit(&job->sum, sum, memory_order_relaxed);
}

// Returns whether the sum is right. A speed-up more than a tenth from the law is marked "off".
static bool try_harts(size_t length, size_t percent, unsigned harts, uint64_t sum, uint64_t alone) {
    char name[40];
    snprintf(name, sizeof name, "s=%zu%% p=%u", percent, harts);
    struct job job = {length * percent / 100, length, harts, 0};
    const uint64_t start = flynn_region_begin(name);
    job.sum = sum_hashes(0, job.begin);
    flynn_on_all_harts(do_share, &job);
    const uint64_t cycles = flynn_region_end(name) - start;

    const double share = percent / 100.0, law = 1 / (share + (1 - share) / harts), measured = (double)alone / cycles;
    printf("%5zu%% %5u %6.2f", percent, harts, law);
    if (flynn_is_timed())
        printf(" %9.2f %9" PRIu64 "%s", measured, cycles, fabs(measured / law - 1) > 0.1 ? "  off" : "");
    puts(job.sum == sum ? "" : "  WRONG sum");
    return job.sum == sum;
}

int main(int argc, char **argv) {
    static char *usual[] = {"0", "10", "50", NULL};
    const size_t length = argc > 1 ? flynn_number_argument(argv[1], 1, 1000000000) : 4000 * flynn_harts();
    flynn_on_all_harts(do_share, &(struct job){0, 100, flynn_harts(), 0});  // Warms the instruction caches.

    const uint64_t start = flynn_region_begin("one hart");
    const uint64_t sum = sum_hashes(0, flynn_opaque(length));
    const uint64_t alone = flynn_region_end("one hart") - start;

    bool passed = true;
    puts("speed-up = 1 / (s + (1 - s) / p)\n     s     p    law  measured    cycles");
    for (char **share = argc > 2 ? argv + 2 : usual; *share != NULL; share++)
        for (unsigned harts = flynn_harts(); harts > 1; harts /= 2)
            passed &= try_harts(length, flynn_number_argument(*share, 0, 100), harts, sum, alone);
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
