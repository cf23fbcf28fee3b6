// Sv39: which entries are accepted, what they allow, and where a fault is charged.
#include "attempt.h"

#define LOAD CODE("ld a0, 0(a0)")
#define STORE CODE("sd a1, 0(a0)")

enum { ECALL_BITS = 0x73, LI_A0_5 = 0x00500513, NOP = 0x0001, TEXT = PTE_VALID | PTE_EXECUTE | PTE_ACCESSED };

static void load_through(volatile uint64_t *entry, uint64_t value, uint64_t cause) {
    uint64_t kept = *entry;
    *entry = value;
    flynn_forget_translations();
    TRAPS(SUPERVISOR, LOAD, VIRTUAL, 0, cause, cause == ECALL + SUPERVISOR ? 0 : VIRTUAL);
    *entry = kept;
    flynn_forget_translations();
}

static void malformed_entries_fault(void) {
    uint64_t good = flynn_page_entry(pages[0], PTE_DATA), table = middle.entries[0];
    map(0, PTE_DATA);
    load_through(leaves.entries, good | 0x300, ECALL + SUPERVISOR);
    load_through(leaves.entries, good & ~PTE_VALID, LOAD_PAGE);
    load_through(leaves.entries, good & ~PTE_READ, LOAD_PAGE);
    load_through(leaves.entries, (good & ~PTE_READ) | PTE_EXECUTE, LOAD_PAGE);
    load_through(leaves.entries, good & ~PTE_ACCESSED, LOAD_PAGE);
    load_through(leaves.entries, table, LOAD_PAGE);
    for (int bit = 54; bit < 64; bit++) load_through(leaves.entries, good | UINT64_C(1) << bit, LOAD_PAGE);
    load_through(leaves.entries, good | UINT64_C(1) << 40, LOAD_ACCESS);
    load_through(leaves.entries, PTE_DATA, LOAD_ACCESS);

    load_through(middle.entries, table | PTE_DIRTY, LOAD_PAGE);
    load_through(middle.entries, table | PTE_ACCESSED, LOAD_PAGE);
    load_through(middle.entries, table | PTE_USER, LOAD_PAGE);
    load_through(middle.entries, PTE_VALID, LOAD_ACCESS);
    load_through(middle.entries, table | UINT64_C(1) << 40, LOAD_ACCESS);
    load_through(middle.entries, FLYNN_RAM_BASE >> 2 | PTE_DATA, ECALL + SUPERVISOR);
    load_through(middle.entries, (FLYNN_RAM_BASE + PAGE_BYTES) >> 2 | PTE_DATA, LOAD_PAGE);
    load_through(root.entries + (VIRTUAL >> 30), (FLYNN_RAM_BASE + (2 << 20)) >> 2 | PTE_DATA, LOAD_PAGE);

    uint64_t not_canonical = VIRTUAL | UINT64_C(1) << 39;
    RUNS(SUPERVISOR, LOAD, VIRTUAL, 0);
    TRAPS(SUPERVISOR, LOAD, not_canonical, 0, LOAD_PAGE, not_canonical);
    TRAPS(SUPERVISOR, CODE("jr a0"), not_canonical, 0, FETCH_PAGE, not_canonical);
    map(0, PTE_DATA & ~PTE_DIRTY);
    TRAPS(SUPERVISOR, CODE("ld a1, 0(a0)\n sd a1, 0(a0)"), VIRTUAL, 0, STORE_PAGE, VIRTUAL);
}

// Each first load leaves the page in the TLB, and no fence follows the change.
static void sum_and_mxr_act_at_once(void) {
    uintptr_t code = CODE("csrs sstatus, a1\n ld t0, 0(a0)\n csrc sstatus, a1\n ld t0, 8(a0)");
    map(0, PTE_DATA | PTE_USER | PTE_EXECUTE);
    TRAPS(SUPERVISOR, code, VIRTUAL, STATUS_SUM, LOAD_PAGE, VIRTUAL + 8);
    TRAPS(SUPERVISOR, CODE("csrs sstatus, a1\n jr a0"), VIRTUAL, STATUS_SUM, FETCH_PAGE, VIRTUAL);
    FLYNN_CLEAR_CSR(mstatus, STATUS_SUM);
    map(0, TEXT);
    TRAPS(SUPERVISOR, code, VIRTUAL, STATUS_MXR, LOAD_PAGE, VIRTUAL + 8);

    map(0, PTE_DATA);
    RUNS(MACHINE, CODE("csrs mstatus, a1\n ld t0, 0(a0)"), VIRTUAL, STATUS_MPRV | SUPERVISOR << 11);
    TRAPS(MACHINE, CODE("csrs mstatus, a1\n ld t0, 0(a0)"), VIRTUAL, STATUS_MPRV, LOAD_PAGE, VIRTUAL);
    TRAPS(USER, LOAD, 0, 0, FETCH_PAGE, FLYNN_READ_CSR(mepc));
}

static void address_spaces_stay_apart(void) {
    static flynn_page_table other_root, other_middle, other_leaves;
    other_root.entries[VIRTUAL >> 30] = flynn_page_entry(&other_middle, PTE_VALID);
    other_middle.entries[0] = flynn_page_entry(&other_leaves, PTE_VALID);
    other_leaves.entries[0] = flynn_page_entry(pages[1], PTE_DATA);
    map(0, PTE_DATA);
    pages[0][0] = 1, pages[1][0] = 2;
    flynn_start_paging(&other_root, 7);
    uint64_t other = FLYNN_READ_CSR(satp);
    flynn_start_paging(&root, 0);
    uintptr_t code = CODE("lbu t0, 0(a0)\n csrrw a1, satp, a1\n lbu t1, 0(a0)\n csrw satp, a1\n lbu t2, 0(a0)\n"
                          "sh2add t0, t0, t1\n sh2add a0, t0, t2");
    EXPECT(RUNS(SUPERVISOR, code, VIRTUAL, other), 1 * 16 + 2 * 4 + 1);
}

static void split_accesses_name_the_faulting_part(void) {
    uint64_t edge = VIRTUAL + PAGE_BYTES;
    map(0, PTE_DATA), map(1, 0);
    pages[0][PAGE_BYTES - 1] = 0x11;
    TRAPS(SUPERVISOR, LOAD, edge - 3, 0, LOAD_PAGE, edge);
    TRAPS(SUPERVISOR, STORE, edge - 3, -1, STORE_PAGE, edge);
    EXPECT(pages[0][PAGE_BYTES - 1], 0x11);
    map(0, 0), map(1, PTE_DATA);
    TRAPS(SUPERVISOR, LOAD, edge - 3, 0, LOAD_PAGE, edge - 3);

    leaves.entries[1] = flynn_page_entry(pages[3], PTE_DATA);
    map(0, PTE_DATA);
    for (unsigned before = 1; before < 8; before++) {
        EXPECT(RUNS(SUPERVISOR, CODE("sd a1, 0(a0)\n ld a0, 0(a0)"), edge - before, 0x8877665544332211),
               0x8877665544332211);
        EXPECT(pages[0][PAGE_BYTES - 1] + 0x11, pages[3][0]);
    }
}

static void split_instructions_name_the_faulting_part(void) {
    uint64_t edge = VIRTUAL + PAGE_BYTES;
    place_code(pages[1] - 4, NOP), place_code(pages[1] - 2, LI_A0_5), place_code(pages[1] + 2, ECALL_BITS);
    map(0, TEXT), map(1, TEXT);
    EXPECT(RUNS(SUPERVISOR, edge - 4, 0, 0), 5);
    map(1, PTE_DATA);
    EXPECT(TRAPS(SUPERVISOR, edge - 4, 0, 0, FETCH_PAGE, edge).pc, edge - 2);
    EXPECT(TRAPS(SUPERVISOR, edge - 2, 0, 0, FETCH_PAGE, edge).pc, edge - 2);
    place_code(pages[1] - 2, NOP);
    EXPECT(TRAPS(SUPERVISOR, edge - 4, 0, 0, FETCH_PAGE, edge).pc, edge);

    // Fetch runs ahead into the bad page, but only an instruction that executes may fault.
    place_code(pages[1] - 4, ECALL_BITS);
    RUNS(SUPERVISOR, edge - 4, 0, 0);

    map(1, TEXT);
    for (unsigned at = 26; at <= 130; at += 2) {
        place_code(pages[0] + at, LI_A0_5), place_code(pages[0] + at + 4, 0x00100073);
        struct outcome outcome = TRAPS(SUPERVISOR, VIRTUAL + at, 0, 0, BREAKPOINT, VIRTUAL + at + 4);
        EXPECT(outcome.a0, 5);
    }
}

static void faults_stay_with_their_access(void) {
    map(0, PTE_DATA), map(1, 0);
    uintptr_t code = CODE("ld t0, 0(a0)\n ld t0, 0(a1)\n ld t0, 8(a0)");
    EXPECT(TRAPS(SUPERVISOR, code, VIRTUAL, VIRTUAL + PAGE_BYTES, LOAD_PAGE, VIRTUAL + PAGE_BYTES).pc, code + 4);
    RUNS(SUPERVISOR, CODE("beqz a1, 2f\n ld t0, 0(a0)\n 2: bnez a0, 3f\n ld t0, 0(a0)\n 3: prefetch.r 0(a0)"),
         VIRTUAL + PAGE_BYTES, 0);
    TRAPS(SUPERVISOR, CODE("amoadd.d a1, a1, (a0)"), VIRTUAL + PAGE_BYTES, 0, STORE_PAGE, VIRTUAL + PAGE_BYTES);
    TRAPS(SUPERVISOR, CODE("lr.d a1, (a0)"), VIRTUAL + PAGE_BYTES, 0, LOAD_PAGE, VIRTUAL + PAGE_BYTES);

    // With both wrong, the page fault comes first; with only the table forbidden, it is an access fault.
    FLYNN_WRITE_CSR(pmpaddr0, (uintptr_t)pages[0] >> 2 | 0x1ff);
    FLYNN_WRITE_CSR(pmpcfg0, 0x18);
    map(0, PTE_DATA & ~PTE_WRITE);
    TRAPS(SUPERVISOR, STORE, VIRTUAL, 0, STORE_PAGE, VIRTUAL);
    TRAPS(SUPERVISOR, LOAD, VIRTUAL, 0, LOAD_ACCESS, VIRTUAL);
    FLYNN_WRITE_CSR(pmpaddr0, (uintptr_t)&leaves >> 2 | 0x1ff);
    flynn_forget_translations();
    TRAPS(SUPERVISOR, STORE, VIRTUAL, 0, STORE_ACCESS, VIRTUAL);
    TRAPS(SUPERVISOR, CODE("jr a0"), VIRTUAL, 0, FETCH_ACCESS, VIRTUAL);
    FLYNN_WRITE_CSR(pmpcfg0, 0);
}

void run_tests(void) {
    flynn_start_paging(&root, 0);
    malformed_entries_fault();
    sum_and_mxr_act_at_once();
    address_spaces_stay_apart();
    split_accesses_name_the_faulting_part();
    split_instructions_name_the_faulting_part();
    faults_stay_with_their_access();
}
