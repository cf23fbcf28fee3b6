// Races that data caches are known to lose, each run by four harts against the cache of the others.
#include <flynn/parallel.h>
#include <stdio.h>
#include <stdlib.h>

#include "arena.h"

enum { ROUNDS = 24, L2_WAY_BYTES = FLYNN_L2_KIB * 1024 / FLYNN_L2_WAYS * FLYNN_TILES };

#define UNUSED __attribute__((unused)) void *context
#define CHECK(condition) \
    if (!(condition)) printf("hart %u, line %d: not true that %s\n", flynn_hart(), __LINE__, #condition), exit(1)

static uint64_t load_reserved(volatile uint64_t *word) {
    uint64_t value;
    __asm__ volatile("lr.d %0, (%1)" : "=r"(value) : "r"(word) : "memory");
    return value;
}

static bool store_conditional(volatile uint64_t *word, uint64_t value) {
    uint64_t failed;
    __asm__ volatile("sc.d %0, %2, (%1)" : "=r"(failed) : "r"(word), "r"(value) : "memory");
    return !failed;
}

// The longest constrained loop, against a hart that stores, one that makes AMOs and one that spins on LR.
static void reservation_under_fire(UNUSED) {
    volatile uint64_t *words = word_at(arena(0));
    for (unsigned round = 0; flynn_hart() == 0 && round < ROUNDS; round++) {
        uint64_t tries = 0, scratch;
        __asm__ volatile(
            "1: lr.d %1, (%2)\n.rept 12\naddi %1, %1, 1\n.endr\naddi %0, %0, 1\nsc.d %1, %1, (%2)\nbnez %1, 1b"
            : "+r"(tries), "=&r"(scratch)
            : "r"(words)
            : "memory");
        CHECK(tries == 1 || round == 0);
    }
    while (flynn_hart() != 0 && (flynn_hart() == 3 ? load_reserved(words) : words[0]) != 12 * ROUNDS)
        if (flynn_hart() == 1)
            words[1] = words[2] = words[7] = 1;
        else if (flynn_hart() == 2)
            __atomic_fetch_add(&words[3], 1, __ATOMIC_RELAXED);
}

// Another hart's store must break a reservation, even if it leaves the same value and the line was evicted first.
static void break_reservation(bool evicted) {
    volatile char *place = arena(1 + evicted);
    volatile uint64_t *word = word_at(place), *step = word_at(place + LINE);
    if (flynn_hart() == 0) {
        load_reserved(word);
        for (unsigned way = 1; evicted && way <= 2 * FLYNN_L1D_WAYS; way++) (void)place[way * WAY_BYTES];
        *step = 1;
        while (*step != 2) {
        }
        CHECK(!store_conditional(word, 5) && *word == 0);
    } else if (flynn_hart() == 1) {
        while (*step != 1) {
        }
        *word = 0;
        flynn_fence();
        *step = 2;
    }
}

static void reservation_and_store(UNUSED) { break_reservation(false); }
static void reservation_and_eviction(UNUSED) { break_reservation(true); }

// All hold the line Shared, and then write their own bytes of one word at once.
static void upgrades(UNUSED) {
    volatile char *bytes = arena(3);
    for (unsigned round = 1; round <= ROUNDS; round++) {
        CHECK(*word_at(bytes) == (round - 1) * 0x01010101U);
        flynn_barrier();
        bytes[flynn_hart()] = round;
        flynn_barrier();
    }
}

// Each hart counts in its own word of many lines, which keep displacing each other, while the others' probes arrive.
static void count_in_lines(volatile char *first, unsigned lines, size_t step, unsigned rounds) {
    for (unsigned round = 0; round < rounds; round++)
        for (unsigned i = 0; i < lines; i++) {
            volatile uint64_t *word = word_at(first + (i + flynn_hart() * round) % lines * step) + flynn_hart();
            CHECK(*word == round);
            *word = round + 1;
        }
}

static void probes_and_write_backs(UNUSED) { count_in_lines(arena(4), 2 * FLYNN_L1D_WAYS, WAY_BYTES, ROUNDS); }

static void l2_evictions_and_write_backs(UNUSED) {
    count_in_lines(arena(8), FLYNN_L2_WAYS + 3, L2_WAY_BYTES, ROUNDS / 3);
}

// A device's reply and a refill are on their way at the same time.
static void device_beside_refills(UNUSED) {
    volatile uint64_t *timer_compare = (volatile uint64_t *)(FLYNN_CLINT_BASE + 0x4000UL) + flynn_hart();
    volatile char *mine = arena(16 + flynn_hart()), *theirs = arena(16 + (flynn_hart() + 1) % flynn_harts());
    for (unsigned i = 0; i < ROUNDS; i++) *word_at(mine + i * i * LINE) = i;
    flynn_barrier();
    for (unsigned i = 0; i < ROUNDS; i++) {
        *timer_compare = ~(uint64_t)i;
        const uint64_t refilled = *word_at(theirs + i * i * LINE);
        for (unsigned delay = 0; delay < i / 2; delay++) __asm__ volatile("");
        const uint64_t answered = *timer_compare;
        CHECK(refilled == i && answered == ~(uint64_t)i);
    }
}

int main(void) {
    flynn_task *const races[] = {
        reservation_under_fire, reservation_and_store,        reservation_and_eviction, upgrades,
        probes_and_write_backs, l2_evictions_and_write_backs, device_beside_refills};
    unsigned passed = 0;
    CHECK(flynn_harts() == 4);
    for (; passed < sizeof races / sizeof *races; passed++) flynn_on_all_harts(races[passed], NULL);
    printf("%u races passed\n", passed);
    return 0;
}
