// The memory system on its bench, with a memory behind it and a ledger over it. One to a process.
#ifndef TB_COHERENCE_BENCH_H
#define TB_COHERENCE_BENCH_H

#include "../sim/memory_port.h"
#include "../sim/settings.h"
#include "ledger.h"
#include "model.h"

enum { HOST_AGENT = 16, DMA_AGENT = 17, AGENTS };

// Some bytes of an aligned 64-bit word, each in its own lane.
struct word_access {
    uint32_t address;
    uint8_t mask;
    uint64_t data;
};

// What the RTL reports at the edge that ends a cycle. Any may be NULL.
struct bench_listener {
    void *user;
    void (*performed)(void *user, unsigned agent, bool atomic, struct word_access store);
    void (*closed)(void *user, const struct transaction *transaction);
    void (*cache_event)(void *user, unsigned tile, unsigned event, uint32_t address);
};

struct bench {
    struct bench_model *model;
    struct bench_pins pins;
    struct settings settings;
    uint64_t cycle;
    struct ram ram;
    struct memory_port memory;
    struct transactions transactions;
    unsigned open_transactions;
    struct ledger ledger;
    struct bench_listener listener;
};

// `assignments` is as in SET="protocol=msi ordering=sc". Returns the bench just out of reset.
struct bench *bench_create(const char *assignments, uint32_t seed, struct bench_listener listener);
void bench_destroy(struct bench *bench);
void bench_tick(struct bench *bench);

// The bits of the bytes in `mask`.
static inline uint64_t byte_lanes(uint8_t mask) {
    const uint64_t spread = mask * UINT64_C(0x0101010101010101) & UINT64_C(0x8040201008040201);
    return ((spread + UINT64_C(0x7f7f7f7f7f7f7f7f)) >> 7 & UINT64_C(0x0101010101010101)) * 0xff;
}

#endif
