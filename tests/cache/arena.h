// Memory that nothing has touched, so that no cache holds it. The heap never grows this far.
#ifndef TESTS_CACHE_ARENA_H
#define TESTS_CACHE_ARENA_H

#include <flynn/runtime.h>

enum {
    LINE = FLYNN_LINE_BYTES,
    WAY_BYTES = FLYNN_L1D_KIB * 1024 / FLYNN_L1D_WAYS,  // Lines this far apart share a set of the L1.
};

static inline volatile char *arena(unsigned mebibyte) {
    return (volatile char *)(FLYNN_RAM_BASE + FLYNN_RAM_BYTES / 2UL + ((uintptr_t)mebibyte << 20));
}

static inline volatile uint64_t *word_at(volatile char *place) { return (volatile uint64_t *)place; }

#endif
