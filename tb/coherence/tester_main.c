// The random tester: drives the caches, homes and networks with no cores, and checks data, the
// single-writer rule and progress. Usage: tester OPERATIONS SEED FOCUS [SETTINGS]
#include "stop.h"
#include "tester.h"
#include <inttypes.h>

enum { MOOD_CYCLES = 1500, PATIENCE_CYCLES = 50000 };

// A focus bounds the moods, to bring out one kind of race.
static const struct focus {
    const char *name;
    unsigned most_lines;
    unsigned most[ACTIVITIES];
} focuses[] = {
    {"everything", 40, {100, 70, 12, 8, 4, 8, 3, 4, 40, 100, 30, 12, 12}},
    {"reservations", 1, {[DO_LR_SC] = 100, [DO_NOTHING] = 1}},
    {"evictions", POOL_LINES, {[DO_LOAD] = 10, [DO_STORE] = 100, [DO_NOTHING] = 1, [DO_DMA] = 20}},
    {"write_backs", 6, {[DO_LOAD] = 30, [DO_STORE] = 100, [DO_AMO] = 30, [DO_NOTHING] = 1}},
    {"upgrades", 2, {[DO_LOAD] = 100, [DO_STORE] = 50, [DO_AMO] = 20, [DO_FENCE] = 20, [DO_NOTHING] = 1}},
    {"devices", 16, {[DO_LOAD] = 100, [DO_STORE] = 20, [DO_DEVICE] = 60, [DO_NOTHING] = 1}},
};

static struct run {
    struct tester tester;
    struct random_hart *harts[FLYNN_TILES];
    char **arguments;
    bool passed;
} run;  // Static for say_how_to_repeat().

void check_progress(const struct tester *tester, unsigned agent, uint64_t since, const char *what) {
    if (tester->bench->cycle > since + PATIENCE_CYCLES)
        stop(CHECK_FAILED, "no progress: agent %u has waited for %s since cycle %" PRIu64, agent, what, since);
}

static void change_mood(struct tester *tester, const struct focus *focus) {
    struct mood *mood = &tester->mood;
    for (unsigned i = 0; i < ACTIVITIES; i++)
        mood->weights[i] = chance(tester, 200) ? below(tester, focus->most[i] + 1) : 0;
    // Now and then all falls nearly quiet, so that clocks stop.
    mood->weights[DO_NOTHING] += 1;
    if (chance(tester, 16)) {
        mood->weights[DO_NOTHING] = 5000;
        for (unsigned i = DO_ROWS; i < ACTIVITIES; i++) mood->weights[i] = mood->weights[i] != 0;
    }
    mood->line_count = 1 + below(tester, 1 + below(tester, focus->most_lines));
    const unsigned spread = 1 + below(tester, RUN_LINES);
    for (unsigned i = 0; i < mood->line_count; i++)
        mood->lines[i] = (below(tester, POOL_LINES) & -RUN_LINES) + below(tester, spread);
    mood->loyalty = (unsigned[]){0, 128, 224, 248, 254}[below(tester, 5)];
    mood->stalls = (unsigned[]){0, 0, 32, 160}[below(tester, 4)];
    tester->bench->memory.jitter = chance(tester, 100);
    tester->bench->memory.error_period = chance(tester, 32) ? 3 : 0;
    tester->bench->memory.latency = 1 + below(tester, 12);
}

// Each port flips now and then, so that some stay shut for long.
static void shut_ports(struct tester *tester, uint64_t *shut) {
    for (unsigned i = 0; i < (FLYNN_TILES + 3) / 4; i++) {
        const uint64_t port = UINT64_C(1) << below(tester, 3 * FLYNN_TILES);
        *shut = chance(tester, tester->mood.stalls / 2) ? *shut | port : *shut & ~port;
    }
}

static void performed(void *user, unsigned agent, bool atomic, struct word_access store) {
    struct run *self = user;
    if (atomic)
        random_hart_atomic_performed(self->harts[agent], store);
    else
        oracle_perform(self->tester.oracle, agent, store);
}

static void say_how_to_repeat(void) {
    if (run.passed) return;
    fprintf(stderr, "flynn: in cycle %" PRIu64 "; to repeat:", run.tester.bench->cycle);
    for (char **word = run.arguments; *word != NULL; word++) fprintf(stderr, " '%s'", *word);
    fputc('\n', stderr);
}

static void report(const struct tester *tester) {
    const struct ledger *ledger = &tester->bench->ledger;
    uint64_t fewest = UINT64_MAX;
    for (unsigned tile = 0; tile < FLYNN_TILES; tile++)
        if (tester->sc_successes[tile] < fewest) fewest = tester->sc_successes[tile];
    for (unsigned kind = MESSAGE_NONE + 1; kind < MESSAGE_KINDS; kind++)
        printf("%s %" PRIu64 "%s", message_name(kind), ledger->messages[kind], kind % 5 ? ", " : "\n");
    printf("lines recalled by the L2: %" PRIu64 "\n", ledger->recalls);
    printf("L1 and L2 evictions that crossed: %" PRIu64 "\n", ledger->crossed_evictions);
    printf("write-backs overtaken by a probe: %" PRIu64 "\n", ledger->overtaken_write_backs);
    printf("upgrades that lost a race: %" PRIu64 "\n", ledger->lost_upgrades);
    printf("device loads beside a refill: %" PRIu64 "\n", tester->devices_beside_refills);
    printf("fewest successful SCs of any hart: %" PRIu64 "\n", fewest);
    printf("%" PRIu64 " operations in %" PRIu64 " cycles with no violation\n", tester->operations,
           tester->bench->cycle);
}

static const struct focus *find_focus(const char *name) {
    for (size_t i = 0; i < sizeof focuses / sizeof *focuses; i++)
        if (strcmp(focuses[i].name, name) == 0) return &focuses[i];
    stop(CANNOT_RUN, "unknown focus '%s'; the one for general use is 'everything'", name);
}

int main(int argc, char **argv) {
    if (argc < 4 || argc > 5) stop(CANNOT_RUN, "usage: %s OPERATIONS SEED FOCUS [SETTINGS]", argv[0]);
    const uint64_t operations = strtoull(argv[1], NULL, 0);
    const uint32_t seed = strtoul(argv[2], NULL, 0);
    const struct focus *focus = find_focus(argv[3]);
    if (operations == 0) stop(CANNOT_RUN, "OPERATIONS must be a positive number, not '%s'", argv[1]);

    struct tester *tester = &run.tester;
    tester->bench = bench_create(argc > 4 ? argv[4] : "", seed, (struct bench_listener){&run, .performed = performed});
    tester->oracle = oracle_create(tester->bench);
    tester->random = (seed + UINT64_C(1)) * UINT64_C(0x9e3779b97f4a7c15);
    struct guests *guests = guests_create(tester);
    for (unsigned tile = 0; tile < FLYNN_TILES; tile++) run.harts[tile] = random_hart_create(tester, tile);
    run.arguments = argv;
    atexit(say_how_to_repeat);

    while (tester->operations < operations) {
        if (tester->bench->cycle % MOOD_CYCLES == 0) change_mood(tester, focus);
        shut_ports(tester, tester->bench->pins.entry_shut);
        shut_ports(tester, tester->bench->pins.exit_shut);
        for (unsigned tile = 0; tile < FLYNN_TILES; tile++) random_hart_step(run.harts[tile]);
        guests_step(guests);
        bench_tick(tester->bench);
    }
    report(tester);
    run.passed = true;

    for (unsigned tile = 0; tile < FLYNN_TILES; tile++) free(run.harts[tile]);
    free(guests);
    oracle_destroy(tester->oracle);
    bench_destroy(tester->bench);
    return EXIT_SUCCESS;
}
