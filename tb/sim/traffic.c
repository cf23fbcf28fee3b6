// How a run used the caches, and its coherence traffic, for its summary.
#include <inttypes.h>

#include "state.h"

static uint64_t total(struct flynn_sim *sim, const char *counter) {
    uint64_t sum = 0;
    counters_sum(&sim->counters, sim_counts(sim), ANY_TILE, counter, &sum);
    return sum;
}

static double mean(struct flynn_sim *sim, const char *sum, const char *count) {
    return total(sim, count) != 0 ? (double)total(sim, sum) / (double)total(sim, count) : 0;
}

void caches_summarise(struct flynn_sim *sim, FILE *out) {
    fprintf(out,
            "  caches: a load took %.2f cycles on average; misses: %" PRIu64 " instruction, %" PRIu64 " data, %" PRIu64
            " in the L2\n",
            mean(sim, "l1d.load_cycles", "l1d.loads"), total(sim, "l1i.misses"),
            total(sim, "l1d.read_misses") + total(sim, "l1d.write_misses"), total(sim, "l2.misses"));
}

void traffic_summarise(struct flynn_sim *sim, FILE *out) {
#define KIND(name, NAME, description) {#name, "messages." #name},
    static const struct {
        const char *name, *counter;
    } kinds[] = {FLYNN_MESSAGES_COUNTERS(KIND)};

    fprintf(out, "  coherence: %" PRIu64 " messages; a miss took %.1f cycles at its own home, %.1f at another",
            total(sim, "messages"), mean(sim, "latency.local_cycles", "latency.local_grants"),
            mean(sim, "latency.remote_cycles", "latency.remote_grants"));
    for (size_t i = 0, shown = 0; i < sizeof kinds / sizeof *kinds; i++)
        if (total(sim, kinds[i].counter) != 0)
            fprintf(out, "%s%s %" PRIu64, shown++ % 7 == 0 ? "\n    " : ", ", kinds[i].name,
                    total(sim, kinds[i].counter));
    fputc('\n', out);
}
