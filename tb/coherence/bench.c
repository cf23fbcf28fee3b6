#include "bench.h"

#include "probes.h"
#include "stop.h"

enum { RESET_CYCLES = 8, ATOMIC_KIND = 2 };

static struct bench *current;  // For the DPI functions.

static struct settings parse_settings(const char *assignments) {
    static struct failure failure;
    struct settings settings = settings_default();
    char *text = strdup(assignments), *rest = text;
    for (char *key; (key = strtok_r(rest, " ,\t", &rest)) != NULL;) {
        const char *value = strchr(key, '=') ? strchr(key, '=') + 1 : "";
        key[strcspn(key, "=")] = '\0';
        if (!settings_set(&settings, key, value, &failure)) stop(CANNOT_RUN, "%s", failure.text);
    }
    free(text);
    return settings;
}

struct bench *bench_create(const char *assignments, uint32_t seed, struct bench_listener listener) {
    const struct settings settings = parse_settings(assignments);
    struct bench *bench = current = calloc(1, sizeof *bench);
    if (bench == NULL) stop(CANNOT_RUN, "out of memory");
    bench->listener = listener;
    bench->settings = settings;
    bench->model = bench_model_create(seed, settings.straps, &bench->pins);
    memory_port_init(&bench->memory, &bench->ram, &settings, seed);
    *bench->pins.rst = 1;
    for (int i = 0; i < RESET_CYCLES; i++) bench_model_tick(bench->model, false);
    *bench->pins.rst = 0;
    return bench;
}

void bench_destroy(struct bench *bench) {
    bench_model_destroy(bench->model);
    ledger_release(&bench->ledger);
    ram_release(&bench->ram);
    free(bench);
}

void bench_tick(struct bench *bench) {
    memory_port_serve(&bench->memory, &bench->pins.memory, bench->cycle);
    if (!bench_model_tick(bench->model, true)) stop(CHECK_FAILED, "an assertion failed");
    bench->cycle++;
}

// ---- The RTL's probes ----

void probe_transaction_opened(unsigned home, unsigned slot, unsigned kind, unsigned source, unsigned unit,
                              unsigned address, uint8_t hit) {
    current->open_transactions++;
    ledger_message(&current->ledger,
                   transaction_open(&current->transactions, home, slot, kind, source, unit, address, hit));
}

void probe_transaction_message(unsigned home, unsigned slot, unsigned kind, unsigned tiles, unsigned state,
                               unsigned address) {
    ledger_message(&current->ledger, transaction_add(&current->transactions, home, slot, kind, tiles, state, address));
}

void probe_transaction_closed(unsigned home, unsigned slot, unsigned state, unsigned holders) {
    const struct transaction *transaction = &current->transactions.open[home][slot];
    current->open_transactions--;
    ledger_close(&current->ledger, transaction, state, holders);
    if (current->listener.closed != NULL) current->listener.closed(current->listener.user, transaction);
}

void probe_store_performed(unsigned agent, unsigned kind, unsigned address, unsigned char mask,
                           unsigned long long data) {
    if (agent < FLYNN_TILES) ledger_store(&current->ledger, agent, address);
    if (current->listener.performed != NULL)
        current->listener.performed(current->listener.user, agent, kind == ATOMIC_KIND,
                                    (struct word_access){address & ~7U, mask, data});
}

void probe_cache_event(unsigned hart, unsigned event, unsigned address) {
    if (current->listener.cache_event != NULL)
        current->listener.cache_event(current->listener.user, hart, event, address);
}

// Loads and stores are judged at the caches' ports, not by what the caches say of them.
#pragma clang diagnostic ignored "-Wunused-parameter"
void probe_load(unsigned agent, unsigned kind, unsigned address, unsigned char mask, unsigned long long data) {}
void probe_store_accepted(unsigned agent, unsigned kind, unsigned address, unsigned char mask,
                          unsigned long long data) {}
