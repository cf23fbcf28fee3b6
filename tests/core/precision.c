// Traps and interrupts are precise: all that is older has happened once, and nothing younger at all.
#include "attempt.h"

#include <stdio.h>

enum { SOFTWARE = 1 << 1, SUPERVISOR_TIMER = 1 << 5, TIMER = 1 << 7, EXTERNAL = 1 << 9 };

// The load's fault is found in MEM, two stages after the illegal instruction's is found in ID.
static void the_older_fault_wins(void) {
    pages[0][0] = 1;
    uintptr_t code = CODE("li t0, 9\n ld t0, 0(zero)\n unimp\n sb t0, 0(a1)\n li a0, 9");
    struct outcome outcome = TRAPS(USER, code, 1, pages[0], LOAD_ACCESS, 0);
    printf("ld from address 0, then an illegal instruction, a store and an ALU operation\n");
    printf("=> the trap taken: textbook the load's (cause 5), measured cause %u\n", (unsigned)outcome.cause);
    printf("=> younger instructions that changed state: textbook 0, measured %d\n",
           (outcome.a0 != 1) + (pages[0][0] != 1));
    EXPECT(outcome.pc, code + 4);
    EXPECT(outcome.a0 + pages[0][0], 2);

    // In either slot of a pair.
    EXPECT(TRAPS(USER, CODE("ld a0, 0(zero)\n li a0, 9"), 1, 0, LOAD_ACCESS, 0).a0, 1);
    EXPECT(TRAPS(USER, CODE("li a0, 9\n ld a0, 0(zero)"), 1, 0, LOAD_ACCESS, 0).a0, 9);
}

static void long_operations_survive_flushes(void) {
    EXPECT(TRAPS(USER, CODE("divu a0, a0, a1\n unimp"), -1, 3, ILLEGAL, 0xc0001073).a0, UINT64_MAX / 3);
    EXPECT(TRAPS(USER, CODE("ld t0, 0(zero)\n divu a0, a0, a1"), -1, 3, LOAD_ACCESS, 0).a0, -1);
    EXPECT(RUNS(USER, CODE("bnez a1, 2f\n divu a0, a0, a1\n fsqrt.d ft0, ft0\n 2: addi a0, a0, 1"), 8, 3), 9);
    EXPECT(RUNS(USER, CODE("divu a0, a0, a1\n li a0, 4\n .rept 50\n nop\n .endr"), -1, 3), 4);
    EXPECT(RUNS(USER, CODE("fcvt.d.l ft0, a0\n fdiv.d ft1, ft0, ft0\n fld ft1, 0(a1)\n fsflags zero\n fmv.x.d a0, ft1"),
                3, pages[2]),
           0);
}

static void interrupts_come_at_once_and_in_order(void) {
    FLYNN_WRITE_CSR(mip, SOFTWARE | SUPERVISOR_TIMER | EXTERNAL);
    uintptr_t code = CODE("csrw mie, a0\n csrsi mstatus, 8\n li a0, 0");
    EXPECT(TRAPS(MACHINE, code, SUPERVISOR_TIMER, 0, INTERRUPT(5), 0).pc, code + 8);
    TRAPS(MACHINE, code, SUPERVISOR_TIMER | SOFTWARE, 0, INTERRUPT(1), 0);
    TRAPS(MACHINE, code, SUPERVISOR_TIMER | SOFTWARE | EXTERNAL, 0, INTERRUPT(9), 0);
    code = CODE("csrw mie, zero\n csrsi mstatus, 8\n csrw mie, a0\n li a0, 0");
    EXPECT(TRAPS(MACHINE, code, SOFTWARE, 0, INTERRUPT(1), 0).pc, code + 12);
    EXPECT(TRAPS(USER, code, 0, 0, INTERRUPT(1), 0).pc, code);
    RUNS(MACHINE, CODE("wfi"), 0, 0);

    // Delegated, it goes to supervisor mode's vector 1, but never from machine mode.
    FLYNN_WRITE_CSR(mideleg, SOFTWARE);
    FLYNN_WRITE_CSR(stvec, CODE("unimp\n csrr a0, scause\n csrr a1, sepc") | 1);
    RUNS(MACHINE, CODE("csrsi mstatus, 8\n nop"), 0, 0);
    code = CODE("csrsi sstatus, 2\n unimp");
    struct outcome outcome = TRAPS(SUPERVISOR, code, 0, 0, ECALL + SUPERVISOR, 0);
    EXPECT(outcome.a0, INTERRUPT(1));
    EXPECT(outcome.a1, code + 4);
    FLYNN_WRITE_CSR(mip, 0);
    FLYNN_WRITE_CSR(mideleg, 0);
}

// A timer strikes at every point of a run of swaps and atomics, and the run resumes from there.
static void interrupts_repeat_nothing(void) {
    volatile uint64_t *compare = (volatile uint64_t *)(FLYNN_CLINT_BASE + 0x4000),
                      *count = (volatile uint64_t *)pages[3];
    uintptr_t code =
        CODE(".rept 24\n csrrw a0, sscratch, a0\n addi a0, a0, 1\n li t0, 1\n amoadd.d zero, t0, (a1)\n .endr");
    unsigned interrupted = 0;
    FLYNN_WRITE_CSR(mie, TIMER);
    for (uint64_t delay = 0; delay < 120; delay++) {
        *count = 0;
        FLYNN_WRITE_CSR(sscratch, 100);
        *compare = FLYNN_READ_CSR(time) + delay;
        flynn_fence();
        struct outcome outcome = attempt(SUPERVISOR, code, 0, (uintptr_t)count);
        *compare = UINT64_MAX;
        while (FLYNN_READ_CSR(mip) & TIMER) continue;
        if (outcome.cause == INTERRUPT(7)) {
            interrupted += outcome.pc != code;
            uintptr_t resume = outcome.pc - ((outcome.pc - code) % 16 == 12 ? 4 : 0);  // To set t0 again.
            outcome = attempt(SUPERVISOR, resume, outcome.a0, (uintptr_t)count);
        }
        EXPECT(outcome.a0 << 32 | FLYNN_READ_CSR(sscratch) << 16 | *count, UINT64_C(12) << 32 | 112 << 16 | 24);
    }
    EXPECT(interrupted > 5, true);
}

void run_tests(void) {
    the_older_fault_wins();
    long_operations_survive_flushes();
    interrupts_come_at_once_and_in_order();
    interrupts_repeat_nothing();
}
