// CSRs keep only legal values, refuse those who may not use them, and count and mark what they should.
#include "attempt.h"

#define WRITTEN(csr, value) RUNS(MACHINE, CODE("csrrw a1, " #csr ", a0\n csrrw a0, " #csr ", a1"), value, 0)
#define REFUSED(privilege, text)                                  \
    do {                                                          \
        uintptr_t code = CODE(text);                              \
        TRAPS(privilege, code, 0, 0, ILLEGAL, *(uint32_t *)code); \
    } while (0)

static void reserved_values_do_not_stay(void) {
    uint64_t status =
        RUNS(MACHINE, CODE("csrs mstatus, a0\n csrc mstatus, a1\n csrr a0, mstatus"), STATUS_MPP, 1 << 11);
    EXPECT(status & STATUS_MPP, STATUS_MPP);
    EXPECT(WRITTEN(satp, UINT64_C(9) << 60 | 5), 0);
    EXPECT(WRITTEN(mepc, -1), -2);
    EXPECT(WRITTEN(stvec, -1), -3);
    EXPECT(WRITTEN(medeleg, -1), 0xb3ff);
    EXPECT(WRITTEN(mideleg, -1), 0x222);
    EXPECT(WRITTEN(mie, -1), 0xaaa);
    EXPECT(WRITTEN(mip, -1), 0x222);
    EXPECT(WRITTEN(sie, -1), 0);
    EXPECT(WRITTEN(misa, 0), FLYNN_READ_CSR(misa));
    EXPECT(WRITTEN(fcsr, -1), 0xff);
    EXPECT(WRITTEN(mcause, INTERRUPT(11)), INTERRUPT(11));
    EXPECT(WRITTEN(menvcfg, -1), 1);
    EXPECT(WRITTEN(mhpmevent4, 0), 4);
}

static void access_is_checked(void) {
    REFUSED(SUPERVISOR, "csrr a0, mstatus");
    REFUSED(USER, "csrr a0, sstatus");
    REFUSED(MACHINE, "csrw mhartid, zero");
    REFUSED(MACHINE, "csrs cycle, a0");  // Naming a register is a write, even if it holds zero.
    REFUSED(MACHINE, "csrr a0, 0x3a1");
    REFUSED(MACHINE, "csrr a0, 0xb01");
    REFUSED(MACHINE, "csrr a0, dcsr");
    RUNS(MACHINE, CODE("csrrs a0, mhartid, zero\n csrrci a0, cycle, 0"), 0, 0);

    REFUSED(SUPERVISOR, "rdcycle a0");
    FLYNN_WRITE_CSR(mcounteren, 3);
    RUNS(SUPERVISOR, CODE("rdcycle a0\n rdtime a0"), 0, 0);
    REFUSED(SUPERVISOR, "rdinstret a0");
    REFUSED(USER, "rdcycle a0");
    FLYNN_WRITE_CSR(scounteren, 5);
    RUNS(USER, CODE("rdcycle a0"), 0, 0);
    REFUSED(USER, "rdinstret a0");

    REFUSED(SUPERVISOR, "mret");
    REFUSED(USER, "sret");
    REFUSED(USER, "wfi");
    REFUSED(USER, "sfence.vma");
    FLYNN_SET_CSR(mstatus, STATUS_TVM | STATUS_TW | STATUS_TSR);
    REFUSED(SUPERVISOR, "csrr a0, satp");
    REFUSED(SUPERVISOR, "sfence.vma");
    REFUSED(SUPERVISOR, "wfi");
    REFUSED(SUPERVISOR, "sret");
    FLYNN_CLEAR_CSR(mstatus, STATUS_TVM | STATUS_TW | STATUS_TSR);
}

static void returns_clear_mprv(void) {
    uintptr_t nothing = CODE("");
    for (enum privilege to = USER; to <= MACHINE; to += 1 + to) {
        uintptr_t code = CODE("csrw mepc, a1\n csrs mstatus, a0\n mret");
        struct outcome outcome = attempt(MACHINE, code, STATUS_MPRV | to << 11, nothing);
        EXPECT(outcome.cause, ECALL + to);
        EXPECT(outcome.status & STATUS_MPRV, to == MACHINE ? STATUS_MPRV : 0);
    }
    struct outcome outcome =
        attempt(MACHINE, CODE("csrw sepc, a1\n csrs mstatus, a0\n sret"), STATUS_MPRV | STATUS_SPP, nothing);
    EXPECT(outcome.cause, ECALL + SUPERVISOR);
    EXPECT(outcome.status & (STATUS_MPRV | STATUS_SPP), 0);
}

static void counters_count_retirements(void) {
    EXPECT(RUNS(MACHINE, CODE("csrw minstret, a0\n csrr a0, minstret"), 1000, 0), 1000);
    EXPECT(RUNS(MACHINE, CODE("csrw minstret, zero\n nop\n nop\n nop\n csrr a0, minstret"), 0, 0), 3);
    uintptr_t over_a_trap = CODE("lla t0, 1f\n csrrw t0, mtvec, t0\n csrw minstret, zero\n ebreak\n"
                                 "1: csrr a0, minstret\n csrw mtvec, t0");
    EXPECT(RUNS(MACHINE, over_a_trap, 0, 0), 0);
    uintptr_t inhibited =
        CODE("csrwi mcountinhibit, 13\n csrw mcycle, a0\n csrw minstret, a0\n csrw mhpmcounter3, a0\n nop\n"
             "csrr a0, mcycle\n csrr a1, minstret\n add a0, a0, a1\n csrr a1, mhpmcounter3\n add a0, a0, a1\n"
             "csrwi mcountinhibit, 0");
    EXPECT(RUNS(MACHINE, inhibited, 7, 0), 21);
    EXPECT(RUNS(MACHINE, CODE("csrw mhpmcounter15, a0\n csrr a0, mhpmcounter15"), 77, 0), 77);
}

// a0 is FS's mask. Leaves FS clean, and a NaN in ft0.
#define CLEAN "li t0, -1\n fmv.d.x ft0, t0\n fsflags zero\n csrc mstatus, a0\n li t0, 2 << 13\n csrs mstatus, t0\n"

static void flags_alone_make_state_dirty(void) {
    uint64_t mask = UINT64_C(1) << 63 | STATUS_FS;
    EXPECT(attempt(MACHINE, CODE(CLEAN "fclass.d a1, ft0"), STATUS_FS, 0).status & STATUS_FS, 2 << 13);
    EXPECT(attempt(MACHINE, CODE(CLEAN "flt.d a1, ft0, ft0"), STATUS_FS, 0).status & mask, mask);
    EXPECT(attempt(MACHINE, CODE(CLEAN "fcvt.w.d zero, ft0"), STATUS_FS, 0).status & mask, mask);
    EXPECT(attempt(MACHINE, CODE(CLEAN "fsflagsi 1"), STATUS_FS, 0).status & mask, mask);
    EXPECT(attempt(MACHINE, CODE(CLEAN "fld ft1, 0(a1)"), STATUS_FS, (uintptr_t)pages).status & mask, mask);
    TRAPS(MACHINE, CODE("csrc mstatus, a0\n fmv.x.d a0, ft0"), STATUS_FS, 0, ILLEGAL, 0xe2000553);
    TRAPS(MACHINE, CODE("csrc mstatus, a0\n frflags a0"), STATUS_FS, 0, ILLEGAL, 0x00102573);
#ifdef __riscv_vector
    uintptr_t saturates =
        CODE("vsetivli zero, 1, e8, m1, ta, ma\n csrc mstatus, a0\n csrs mstatus, a1\n vsaddu.vi v0, v0, -1");
    EXPECT(attempt(MACHINE, saturates, 3 << 9, 2 << 9).status & 3 << 9, 3 << 9);
#endif
}

void run_tests(void) {
    reserved_values_do_not_stay();
    access_is_checked();
    returns_clear_mprv();
    counters_count_retirements();
    flags_alone_make_state_dirty();
}
