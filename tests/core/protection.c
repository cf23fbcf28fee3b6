// The PMP's priority, grain and locks, the holes in the address map, and what atomics report.
#include "attempt.h"

#define LOAD CODE("ld a0, 0(a0)")
#define STORE CODE("sd a1, 0(a0)")
#define PAGE(n) ((uintptr_t)pages[n])

enum { R = 1, W = 2, X = 4, TOR = 8, NA4 = 16, NAPOT = 24, LOCKED = 128 };

static void lowest_entry_decides(void) {
    FLYNN_WRITE_CSR(pmpaddr0, PAGE(1) >> 2 | 0x1ff);
    FLYNN_WRITE_CSR(pmpaddr1, PAGE(0) >> 2 | 0x7ff);
    FLYNN_WRITE_CSR(pmpcfg0, (NAPOT | R) << 8 | NAPOT | R | W);
    RUNS(USER, STORE, PAGE(1), 0);
    TRAPS(USER, STORE, PAGE(1) - 8, 0, STORE_ACCESS, PAGE(1) - 8);
    TRAPS(USER, STORE, PAGE(3) + 4088, 0, STORE_ACCESS, PAGE(3) + 4088);
    TRAPS(USER, STORE, PAGE(2) - 4, 0, STORE_ACCESS, PAGE(2));
    TRAPS(USER, CODE("amoor.w a0, a1, (a0)"), PAGE(0), 0, STORE_ACCESS, PAGE(0));
    RUNS(USER, LOAD, PAGE(2) - 4, 0);
    RUNS(MACHINE, STORE, PAGE(0), 0);
    TRAPS(MACHINE, CODE("csrs mstatus, a1\n sd a1, 0(a0)"), PAGE(0), STATUS_MPRV, STORE_ACCESS, PAGE(0));

    place_code(pages[2] - 2, 0x00000013);
    FLYNN_WRITE_CSR(pmpcfg0, (NAPOT | R) << 8 | NAPOT | X);
    EXPECT(TRAPS(USER, PAGE(2) - 2, 0, 0, FETCH_ACCESS, PAGE(2)).pc, PAGE(2) - 2);
    TRAPS(USER, LOAD, PAGE(1), 0, LOAD_ACCESS, PAGE(1));
}

static void ranges_have_a_grain(void) {
    FLYNN_WRITE_CSR(pmpaddr0, PAGE(1) >> 2 | 0x3ff);
    FLYNN_WRITE_CSR(pmpaddr1, PAGE(3) >> 2);
    FLYNN_WRITE_CSR(pmpcfg0, TOR << 8);
    EXPECT(FLYNN_READ_CSR(pmpaddr0), PAGE(1) >> 2);
    RUNS(USER, LOAD, PAGE(1) - 8, 0);
    TRAPS(USER, LOAD, PAGE(1), 0, LOAD_ACCESS, PAGE(1));
    TRAPS(USER, LOAD, PAGE(3) - 8, 0, LOAD_ACCESS, PAGE(3) - 8);
    RUNS(USER, LOAD, PAGE(3), 0);

    FLYNN_WRITE_CSR(pmpcfg0, NA4 | W | 0x60);
    EXPECT(FLYNN_READ_CSR(pmpcfg0), NAPOT);
    EXPECT(FLYNN_READ_CSR(pmpaddr0), PAGE(1) >> 2 | 0x3ff);

    // With no entry that matches, only machine mode may go on.
    uint64_t open = FLYNN_READ_CSR(pmpcfg2);
    FLYNN_WRITE_CSR(pmpcfg2, 0);
    TRAPS(SUPERVISOR, LOAD, 0, 0, FETCH_ACCESS, FLYNN_READ_CSR(mepc));
    FLYNN_WRITE_CSR(pmpcfg2, open);
    FLYNN_WRITE_CSR(pmpcfg0, 0);
}

static void only_ram_does_everything(void) {
    uint64_t mtime = FLYNN_CLINT_BASE + 0xbff8, beyond = PAGE(0) | UINT64_C(1) << 32;
    for (enum privilege mode = SUPERVISOR; mode <= MACHINE; mode += 2) {
        RUNS(mode, LOAD, mtime, 0);
        TRAPS(mode, LOAD, mtime - 2, 0, LOAD_ACCESS, mtime - 2);
        TRAPS(mode, CODE("amoadd.d a0, zero, (a0)"), mtime, 0, STORE_ACCESS, mtime);
        TRAPS(mode, CODE("jr a0"), mtime, 0, FETCH_ACCESS, mtime);
        TRAPS(mode, LOAD, 0, 0, LOAD_ACCESS, 0);
        TRAPS(mode, STORE, beyond, 0, STORE_ACCESS, beyond);
        TRAPS(mode, CODE("jr a0"), beyond, 0, FETCH_ACCESS, beyond);
        TRAPS(mode, LOAD, 0xfffffffc, 0, LOAD_ACCESS, UINT64_C(1) << 32);
    }
}

static void atomics_keep_their_word(void) {
    TRAPS(USER, CODE("amoswap.d a0, a1, (a0)"), PAGE(0) + 4, 0, STORE_MISALIGNED, PAGE(0) + 4);
    TRAPS(USER, CODE("sc.w a0, a1, (a0)"), PAGE(0) + 2, 0, STORE_MISALIGNED, PAGE(0) + 2);
    TRAPS(USER, CODE("lr.w a0, (a0)"), PAGE(0) + 1, 0, LOAD_MISALIGNED, PAGE(0) + 1);
    EXPECT(RUNS(USER, CODE("lr.d t0, (a0)\n sc.d a0, t0, (a0)"), PAGE(0), 0), 0);
    EXPECT(RUNS(USER, CODE("lr.d t0, (a0)\n sc.d t1, t0, (a1)\n sc.d a0, t0, (a0)\n and a0, a0, t1"), PAGE(0), PAGE(1)),
           1);
    RUNS(USER, CODE("lr.d t0, (a0)"), PAGE(0), 0);
    EXPECT(RUNS(USER, CODE("sc.d a0, t0, (a0)"), PAGE(0), 0), 1);
}

static void locks_bind_machine_mode(void) {
    FLYNN_WRITE_CSR(pmpaddr0, PAGE(1) >> 2);
    FLYNN_WRITE_CSR(pmpaddr1, PAGE(2) >> 2);
    FLYNN_WRITE_CSR(pmpcfg0, (LOCKED | TOR | R) << 8);
    RUNS(MACHINE, LOAD, PAGE(1), 0);
    RUNS(MACHINE, STORE, PAGE(2), 0);
    TRAPS(MACHINE, STORE, PAGE(1), 0, STORE_ACCESS, PAGE(1));
    TRAPS(MACHINE, PAGE(1), 0, 0, FETCH_ACCESS, PAGE(1));
    FLYNN_WRITE_CSR(pmpaddr0, 0);
    FLYNN_WRITE_CSR(pmpaddr1, 0);
    FLYNN_WRITE_CSR(pmpcfg0, R);
    EXPECT(FLYNN_READ_CSR(pmpaddr0), PAGE(1) >> 2);
    EXPECT(FLYNN_READ_CSR(pmpaddr1), PAGE(2) >> 2);
    EXPECT(FLYNN_READ_CSR(pmpcfg0), (LOCKED | TOR | R) << 8 | R);
}

void run_tests(void) {
    lowest_entry_decides();
    ranges_have_a_grain();
    only_ram_does_everything();
    atomics_keep_their_word();
    locks_bind_machine_mode();
}
