// Five virtual pages share three or four frames: each page fault evicts the oldest page and loads the new one.
//
// The order of touches is Belady's, on which first-in, first-out faults more often with more frames.
#include <flynn/paging.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { PAGES = 5, MOST_FRAMES = 4, WORDS = PAGE_BYTES / sizeof(uint64_t) };
enum {
    SUPERVISOR_ECALL = 9,
    LOAD_PAGE_FAULT = 13,
    STORE_PAGE_FAULT = 15,
    MPP_MACHINE = 3 << 11,
    MPP_SUPERVISOR = 1 << 11
};

static const uintptr_t virtual_base = UINT64_C(8) << 30;
static const uint8_t touches[] = {0, 1, 2, 3, 0, 1, 4, 0, 1, 2, 3, 4};

static flynn_page_table root, middle, leaves;
static _Alignas(PAGE_BYTES) uint64_t frames[MOST_FRAMES][WORDS];
static uint64_t disk[PAGES][WORDS];
static size_t frame_count, owners[MOST_FRAMES];
static volatile unsigned faults, write_backs;

static void evict(size_t frame) {
    size_t page = owners[frame];
    if (leaves.entries[page] & PTE_DIRTY) {
        memcpy(disk[page], frames[frame], PAGE_BYTES);
        write_backs++;
    }
    leaves.entries[page] = 0;
}

// A page comes in clean, so that its first store faults again and the handler can mark it dirty.
static bool on_trap(struct flynn_trap *trap) {
    size_t page = (trap->value - virtual_base) / PAGE_BYTES;
    if (trap->cause == SUPERVISOR_ECALL) {
        FLYNN_SET_CSR(mstatus, MPP_MACHINE);
        trap->pc += 4;
        return true;
    }
    if ((trap->cause != LOAD_PAGE_FAULT && trap->cause != STORE_PAGE_FAULT) || page >= PAGES) return false;
    if (leaves.entries[page] & PTE_VALID) {
        leaves.entries[page] |= PTE_DIRTY;
    } else {
        size_t frame = faults % frame_count;
        if (faults++ >= frame_count) evict(frame);
        memcpy(frames[frame], disk[page], PAGE_BYTES);
        owners[frame] = page;
        leaves.entries[page] = flynn_page_entry(frames[frame], PTE_DATA & ~PTE_DIRTY);
    }
    flynn_forget_translations();
    return true;
}

// In supervisor mode: counts the touches of each page in the page itself.
static void touch_pages(void) {
    FLYNN_CLEAR_CSR(mstatus, MPP_MACHINE);
    FLYNN_SET_CSR(mstatus, MPP_SUPERVISOR);
    __asm__ volatile("lla t0, 1f\ncsrw mepc, t0\nmret\n1:" ::: "t0", "memory");
    for (size_t i = 0; i < sizeof touches; i++) {
        volatile uint64_t *page = (volatile uint64_t *)(virtual_base + touches[i] * (size_t)PAGE_BYTES);
        page[WORDS - 1] = page[WORDS - 1] + 1;
    }
    __asm__ volatile("ecall" ::: "memory");
}

static bool try_frames(size_t count, unsigned textbook) {
    frame_count = count, faults = 0, write_backs = 0;
    memset(disk, 0, sizeof disk);
    flynn_start_paging(&root, 0);
    uint64_t start = flynn_region_begin(count == 3 ? "3 frames" : "4 frames");
    touch_pages();
    uint64_t cycles = flynn_region_end(count == 3 ? "3 frames" : "4 frames") - start;
    printf("%zu frames: %u page faults (textbook: %u), %u write-backs, %lu cycles\n", count, faults, textbook,
           write_backs, (unsigned long)cycles);

    for (size_t frame = 0; frame < count; frame++) evict(frame);
    for (size_t i = 0; i < sizeof touches; i++) disk[touches[i]][WORDS - 1]--;
    for (size_t page = 0; page < PAGES; page++)
        if (disk[page][WORDS - 1] != 0) return false;
    return faults == textbook;
}

int main(void) {
    root.entries[virtual_base >> 30] = flynn_page_entry(&middle, PTE_VALID);
    middle.entries[0] = flynn_page_entry(&leaves, PTE_VALID);
    flynn_set_trap_handler(on_trap);
    return try_frames(3, 9) && try_frames(4, 10) ? EXIT_SUCCESS : EXIT_FAILURE;
}
