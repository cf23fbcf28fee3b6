// Sv39 page tables, and what a machine-mode program needs to run code below machine mode.
#ifndef FLYNN_PAGING_H
#define FLYNN_PAGING_H

#include <flynn/runtime.h>

enum {
    PAGE_BYTES = 4096,
    PAGE_ENTRIES = 512,
    PTE_VALID = 1,
    PTE_READ = 2,
    PTE_WRITE = 4,
    PTE_EXECUTE = 8,
    PTE_USER = 16,
    PTE_GLOBAL = 32,
    PTE_ACCESSED = 64,
    PTE_DIRTY = 128,
    PTE_DATA = PTE_VALID | PTE_READ | PTE_WRITE | PTE_ACCESSED | PTE_DIRTY,
};

typedef struct {
    _Alignas(PAGE_BYTES) volatile uint64_t entries[PAGE_ENTRIES];
} flynn_page_table;

static inline uint64_t flynn_page_entry(const volatile void *page, uint64_t flags) {
    return (uintptr_t)page / PAGE_BYTES << 10 | flags;
}

static inline void flynn_forget_translations(void) { __asm__ volatile("sfence.vma" ::: "memory"); }

// Opens all memory to the lower modes with the last PMP entry, and turns paging on. The first gigabyte
// of RAM, where the program lives, stays where it is for supervisor mode.
static inline void flynn_start_paging(flynn_page_table *root, uint16_t asid) {
    root->entries[FLYNN_RAM_BASE >> 30] = FLYNN_RAM_BASE >> 2 | PTE_DATA | PTE_EXECUTE;
    FLYNN_WRITE_CSR(pmpaddr15, -1);
    FLYNN_WRITE_CSR(pmpcfg2, UINT64_C(0x1f) << 56);
    FLYNN_WRITE_CSR(satp, UINT64_C(8) << 60 | (uint64_t)asid << 44 | (uintptr_t)root / PAGE_BYTES);
    flynn_forget_translations();
}

#endif
