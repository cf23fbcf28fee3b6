// The random tester: what its harts and guests share.
#ifndef TB_COHERENCE_TESTER_H
#define TB_COHERENCE_TESTER_H

#include "oracle.h"

// A hart's scalar operations, and then its other ports and the guests.
enum activity {
    DO_LOAD,
    DO_STORE,
    DO_AMO,
    DO_LR_SC,
    DO_STRAY_LR_SC,  // An LR or an SC alone, or a cleared reservation.
    DO_PREFETCH,
    DO_DEVICE,
    DO_FENCE,
    DO_NOTHING,
    DO_ROWS,
    DO_FETCH,
    DO_HOST,
    DO_DMA,
    ACTIVITIES
};

// The traffic of the moment.
struct mood {
    unsigned weights[ACTIVITIES];  // Relative up to DO_NOTHING; then chances in 256 for each cycle.
    unsigned line_count;
    uint8_t lines[POOL_LINES];
    unsigned loyalty;  // The chance in 256 that an agent stays with its last line.
    unsigned stalls;   // The chance in 256 that a ready is low.
};

struct tester {
    struct bench *bench;
    struct oracle *oracle;
    struct mood mood;
    uint64_t random;
    uint64_t operations;
    uint64_t sc_successes[FLYNN_TILES];
    uint64_t devices_beside_refills;  // Device loads that ended while a load miss was open.
};

// xorshift64*
static inline uint32_t draw(struct tester *tester) {
    tester->random ^= tester->random >> 12;
    tester->random ^= tester->random << 25;
    tester->random ^= tester->random >> 27;
    return tester->random * UINT64_C(0x2545f4914f6cdd1d) >> 32;
}

static inline unsigned below(struct tester *tester, unsigned limit) { return (uint64_t)draw(tester) * limit >> 32; }
static inline bool chance(struct tester *tester, unsigned in_256) { return below(tester, 256) < in_256; }
static inline bool wants(struct tester *tester, enum activity what) {
    return chance(tester, tester->mood.weights[what]);
}
static inline bool is_ready(struct tester *tester) { return !chance(tester, tester->mood.stalls); }
static inline uint32_t any_line(struct tester *tester) {
    return pool_address(tester->mood.lines[below(tester, tester->mood.line_count)]);
}

// Stops the run if something that began in cycle `since` has taken too long.
void check_progress(const struct tester *tester, unsigned agent, uint64_t since, const char *what);

// Each step looks at this cycle's outputs and sets the inputs. free() destroys either.
struct random_hart *random_hart_create(struct tester *tester, unsigned tile);
void random_hart_step(struct random_hart *hart);
void random_hart_atomic_performed(struct random_hart *hart, struct word_access store);

struct guests *guests_create(struct tester *tester);
void guests_step(struct guests *guests);

// Each hart has a page of the device, whose upper half refuses loads. A store must carry the number of
// stores before it, and a load returns that number mixed with its address.
enum { DEVICE_PAGE = 4096 };
static inline bool device_refuses(uint32_t address) { return address % DEVICE_PAGE >= DEVICE_PAGE / 2; }
static inline uint64_t device_value(uint32_t address, uint64_t stores) { return (uint64_t)address << 32 ^ stores; }

#endif
