#include "oracle.h"

#include "stop.h"
#include <inttypes.h>

enum { VERSIONS = 256, MOST_UNPERFORMED = 512, RUN_STRIDE = 0x0ff10000, POOL_WORDS = POOL_LINES * LINE_WORDS };

struct version {
    uint64_t cycle, value;
    uint8_t agent, mask;  // Of the store that made it.
    uint32_t serials[8];  // For each byte of the mask, how many stores its agent had made before.
};

struct word {
    uint64_t count;        // Of versions, of which the last VERSIONS are kept.
    uint64_t promised[2];  // When the host or DMA said that a store, still unperformed, was visible.
    uint8_t draws[AGENTS];
    struct version versions[VERSIONS];
};

struct store {
    struct word_access access;  // The mask keeps only the bytes that are still to be performed.
    uint32_t serial;
    uint64_t cycle;
};

struct agent {
    uint32_t stores;
    unsigned count;
    struct store unperformed[MOST_UNPERFORMED];  // Oldest first.
};

struct oracle {
    const uint64_t *cycle;
    struct agent agents[AGENTS + 1];
    struct word words[POOL_WORDS];
};

uint32_t pool_address(unsigned line) {
    return FLYNN_RAM_BASE + line / RUN_LINES * RUN_STRIDE + line % RUN_LINES * FLYNN_LINE_BYTES;
}

static unsigned word_index(uint32_t address) {
    const uint32_t run = (address - FLYNN_RAM_BASE) / RUN_STRIDE, offset = (address - FLYNN_RAM_BASE) % RUN_STRIDE;
    if (run >= POOL_LINES / RUN_LINES || offset >= RUN_LINES * FLYNN_LINE_BYTES)
        stop(CHECK_FAILED, "a store was performed at %08x, where none was made", address);
    return run * RUN_LINES * LINE_WORDS + offset / 8;
}

static uint64_t scramble(uint64_t value) {
    value = (value + 1) * UINT64_C(0x9e3779b97f4a7c15);
    return (value ^ value >> 29) * UINT64_C(0xbf58476d1ce4e5b9);
}

struct oracle *oracle_create(struct bench *bench) {
    struct oracle *oracle = calloc(1, sizeof *oracle);
    if (oracle == NULL) stop(CANNOT_RUN, "out of memory");
    oracle->cycle = &bench->cycle;
    for (unsigned i = 0; i < POOL_WORDS; i++) {
        const uint64_t value = scramble(~(uint64_t)i - 1);
        oracle->words[i].count = 1;
        oracle->words[i].versions[0] = (struct version){.value = value, .agent = NO_AGENT};
        ram_write(&bench->ram, pool_address(i / LINE_WORDS) + i % LINE_WORDS * 8, &value, sizeof value);
    }
    return oracle;
}

void oracle_destroy(struct oracle *oracle) { free(oracle); }

uint64_t oracle_fresh_data(struct oracle *oracle, unsigned agent, uint32_t address) {
    const unsigned index = word_index(address);
    return scramble(index * AGENTS + agent) ^ oracle->words[index].draws[agent]++ * UINT64_C(0x0101010101010101);
}

void oracle_accept_store(struct oracle *oracle, unsigned agent, struct word_access store) {
    struct agent *own = &oracle->agents[agent];
    if (own->count == MOST_UNPERFORMED) stop(CHECK_FAILED, "agent %u's stores are never performed", agent);
    if (store.mask != 0) own->unperformed[own->count++] = (struct store){store, own->stores++, *oracle->cycle};
}

static uint64_t overlay(uint64_t below, uint64_t above, uint8_t mask) {
    return below ^ ((below ^ above) & byte_lanes(mask));
}

static uint8_t equal_bytes(uint64_t left, uint64_t right) {
    uint8_t mask = 0;
    for (unsigned i = 0; i < 8; i++) mask |= ((uint8_t)((left ^ right) >> 8 * i) == 0) << i;
    return mask;
}

void oracle_accept_load(const struct oracle *oracle, struct load *load) {
    const struct agent *own = &oracle->agents[load->agent];
    load->stores_before = own->stores;
    load->forwarded_mask = 0;
    for (const struct store *store = own->unperformed; store < own->unperformed + own->count; store++) {
        if (store->access.address != load->address) continue;
        load->forwarded_mask |= store->access.mask;
        load->forwarded = overlay(load->forwarded, store->access.data, store->access.mask);
    }
}

// The bytes of a load that a version takes from the agent's own stores, made from its `first` on.
static uint8_t own_bytes(const struct version *version, const struct load *load, uint32_t first) {
    uint8_t mask = 0;
    if (version->agent != load->agent) return 0;
    for (unsigned i = 0; i < 8; i++) mask |= (version->serials[i] >= first) << i;
    return mask & version->mask & load->mask;
}

static bool is_explained(const struct word *word, const struct load *load, uint64_t data) {
    uint64_t first = word->count - 1;
    for (; first > 0 && word->versions[first % VERSIONS].cycle >= load->since; first--)
        if (word->count - first == VERSIONS) return true;  // Older than the record.

    const uint8_t forwarded = load->forwarded_mask & equal_bytes(data, load->forwarded);
    uint8_t hidden = load->forwarded_mask;  // Behind the agent's own stores, until those are performed.
    bool explained = false;
    for (uint64_t i = first; i < word->count; i++) {
        const struct version *version = &word->versions[i % VERSIONS];
        if (own_bytes(version, load, load->stores_before) != 0) break;
        const uint8_t own = own_bytes(version, load, 0);
        if (own & ~load->forwarded_mask) explained = false;
        hidden &= ~(own & equal_bytes(version->value, load->forwarded));
        explained |= (load->mask & ~forwarded & ~(equal_bytes(data, version->value) & ~hidden)) == 0;
    }
    return explained;
}

void oracle_check_load(const struct oracle *oracle, const struct load *load, uint64_t data) {
    const struct word *word = &oracle->words[word_index(load->address)];
    for (unsigned guest = 0; guest < 2; guest++)
        if (word->promised[guest] != 0 && word->promised[guest] < load->since && load->forwarded_mask == 0)
            stop(CHECK_FAILED, "wrong data: agent %u read %08x before a finished write by agent %u", load->agent,
                 load->address, HOST_AGENT + guest);
    if (is_explained(word, load, data)) return;

    for (uint64_t i = word->count > 4 ? word->count - 4 : 0; i < word->count; i++) {
        const struct version *version = &word->versions[i % VERSIONS];
        fprintf(stderr, "cycle %" PRIu64 ": agent %u wrote bytes %02x, leaving %016" PRIx64 "\n", version->cycle,
                version->agent, version->mask, version->value);
    }
    stop(CHECK_FAILED,
         "wrong data: agent %u asked in cycle %" PRIu64 " for bytes %02x of %08x and read %016" PRIx64
         ", with bytes %02x of %016" PRIx64 " buffered",
         load->agent, load->since, load->mask, load->address, data, load->forwarded_mask, load->forwarded);
}

static struct version *add_version(struct oracle *oracle, unsigned agent, struct word_access store) {
    struct word *word = &oracle->words[word_index(store.address)];
    const uint64_t old = word->versions[(word->count - 1) % VERSIONS].value;
    struct version *version = &word->versions[word->count++ % VERSIONS];
    *version = (struct version){*oracle->cycle, overlay(old, store.data, store.mask), agent, store.mask, {0}};
    if (agent >= HOST_AGENT) word->promised[agent - HOST_AGENT] = 0;
    return version;
}

void oracle_perform(struct oracle *oracle, unsigned agent, struct word_access store) {
    struct agent *own = &oracle->agents[agent];
    struct version *version = add_version(oracle, agent, store);
    uint8_t found = 0;
    // A byte comes from one store, and takes the place of that byte in all older ones.
    for (unsigned i = own->count; i-- > 0;) {
        struct word_access *made = &own->unperformed[i].access;
        if (made->address != store.address) continue;
        const uint8_t bytes = made->mask & store.mask & equal_bytes(made->data, store.data);
        for (unsigned byte = 0; byte < 8; byte++)
            if (bytes >> byte & 1) version->serials[byte] = own->unperformed[i].serial;
        found |= bytes;
        made->mask &= ~found;
    }
    if (found != store.mask)
        stop(CHECK_FAILED, "wrong data: agent %u wrote bytes %02x of %016" PRIx64 " to %08x unasked or out of order",
             agent, store.mask & ~found, store.data, store.address);

    unsigned kept = 0;
    for (unsigned i = 0; i < own->count; i++)
        if (own->unperformed[i].access.mask != 0) own->unperformed[kept++] = own->unperformed[i];
    own->count = kept;
}

uint64_t oracle_perform_atomic(struct oracle *oracle, unsigned agent, struct word_access store) {
    const struct word *word = &oracle->words[word_index(store.address)];
    const uint64_t old = word->versions[(word->count - 1) % VERSIONS].value;
    struct load place = {.agent = agent, .address = store.address};
    oracle_accept_load(oracle, &place);
    if (place.forwarded_mask & store.mask)
        stop(CHECK_FAILED, "wrong order: agent %u's atomic at %08x passed its own store", agent, store.address);

    struct version *version = add_version(oracle, agent, store);
    for (unsigned byte = 0; byte < 8; byte++) version->serials[byte] = place.stores_before;
    oracle->agents[agent].stores++;
    return old;
}

void oracle_promise(struct oracle *oracle, unsigned agent) {
    const struct agent *own = &oracle->agents[agent];
    for (unsigned i = 0; i < own->count; i++)
        oracle->words[word_index(own->unperformed[i].access.address)].promised[agent - HOST_AGENT] = *oracle->cycle;
}

unsigned oracle_unperformed(const struct oracle *oracle, unsigned agent) { return oracle->agents[agent].count; }

uint64_t oracle_waiting_since(const struct oracle *oracle, unsigned agent) {
    return oracle->agents[agent].count > 0 ? oracle->agents[agent].unperformed[0].cycle : *oracle->cycle;
}
