// The interrupt controller, as this hart's machine mode sees it. docs/platform.md lists the sources.
#ifndef FLYNN_PLIC_H
#define FLYNN_PLIC_H

#include <flynn/runtime.h>

enum { FLYNN_EXTERNAL_INTERRUPT = 1 << 11 };  // In mip and mie.

static inline volatile uint32_t *flynn_plic_register(uint32_t offset) {
    return (volatile uint32_t *)FLYNN_PLIC_BASE + offset / sizeof(uint32_t);
}

static inline volatile uint32_t *flynn_plic_claims(void) {
    return flynn_plic_register(0x200004 + 0x2000 * flynn_hart());
}

// Priorities are 1 to 7, and the highest is served first.
static inline void flynn_plic_enable(unsigned source, unsigned priority) {
    *flynn_plic_register(4 * source) = priority;
    *flynn_plic_register(0x2000 + 0x100 * flynn_hart()) |= 1U << source;
}

// Returns the most urgent pending source, or 0. It stays quiet until it is completed.
static inline unsigned flynn_plic_claim(void) { return *flynn_plic_claims(); }
static inline void flynn_plic_complete(unsigned source) { *flynn_plic_claims() = source; }

// Sleeps until it can claim a source. For programs that leave mstatus.MIE off, and so take no trap.
static inline unsigned flynn_plic_wait(void) {
    unsigned source = 0;
    FLYNN_SET_CSR(mie, FLYNN_EXTERNAL_INTERRUPT);
    while ((source = flynn_plic_claim()) == 0) __asm__ volatile("wfi");
    FLYNN_CLEAR_CSR(mie, FLYNN_EXTERNAL_INTERRUPT);
    flynn_fence();
    return source;
}

#endif
