// The memory and the reserved registers of a random program, for both the generator and harness.S.
#ifndef TESTS_RANDOM_LAYOUT_H
#define TESTS_RANDOM_LAYOUT_H

// Offsets from the start of RAM.
#define AT_TOHOST 0x1000
#define AT_SHARED 0x2000
#define AT_SIGNATURES 0x3000
#define AT_ROOTS 0x8000  // Three, which map the program with 1 GiB, 2 MiB and 4 KiB pages.
#define AT_WINDOW_LEAF 0xb000
#define AT_TABLES 0xc000
#define AT_POOL 0x20000  // Operand values, which are never written.
#define AT_ARENAS 0x40000

#define MAX_SIGNATURES 2048
#define POOL_SECTION_BYTES 0x1000

// Each hart has an arena: pages of data, then two pages of code with an instruction across them.
#define ARENA_BYTES 0x20000
#define ARENA_DATA_PAGES 16
#define ARENA_EDGE 0x13000

// With paging on, supervisor mode sees the program at its physical address and user mode sees it
// USER_OFFSET higher. Both see the arenas through WINDOW, with whatever permissions the program has
// last given them. The 2 MiB regions after the window have malformed entries.
#define USER_OFFSET 0x40000000
#define WINDOW 0xfffffffc00000000
#define MALFORMED_REGIONS 8
#define PTE_LAZY 0x100  // The machine-mode handler repairs such an entry, and retries.

// x3 is the address of the hart's arena. x4 and x28 belong to the trap handlers, which continue at x29
// after an exception. x27 hashes the traps, and x30 and x31 count the inner and outer loops.
#define RESERVED_REGISTERS 0xf8000018

#endif
