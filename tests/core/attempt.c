#include "attempt.h"

#include <inttypes.h>
#include <stdio.h>

_Alignas(4 * PAGE_BYTES) volatile uint8_t pages[4][PAGE_BYTES];
flynn_page_table root, middle, leaves;

static unsigned checks, failures;

struct outcome attempt(enum privilege privilege, uintptr_t code, uint64_t a0, uint64_t a1) {
    register uint64_t first __asm__("a0") = a0, second __asm__("a1") = a1;
    uint64_t status;
    FLYNN_CLEAR_CSR(mstatus, STATUS_MPP | STATUS_MPIE);
    FLYNN_SET_CSR(mstatus, privilege << 11);
    FLYNN_WRITE_CSR(mepc, code);
    __asm__ volatile("lla t6, 1f\ncsrrw t6, mtvec, t6\nmret\n"
                     ".balign 4\n1: csrw mtvec, t6\nli t6, %3\ncsrrc %2, mstatus, t6\nli t6, %4\ncsrs mstatus, t6"
                     : "+r"(first), "+r"(second), "=r"(status)
                     : "i"(STATUS_MPRV), "i"(STATUS_FS)
                     : "a2", "a3", "a4", "a5", "a6", "a7", "t0", "t1", "t2", "t3", "t4", "t6", "memory");
    return (struct outcome){FLYNN_READ_CSR(mcause), FLYNN_READ_CSR(mtval), FLYNN_READ_CSR(mepc), status, first, second};
}

void expect(const char *file, int line, const char *what, uint64_t seen, uint64_t expected) {
    checks++;
    if (seen == expected) return;
    failures++;
    printf("%s:%d: %s is %#" PRIx64 ", expected %#" PRIx64 "\n", file, line, what, seen, expected);
}

void map(unsigned page, uint64_t flags) {
    leaves.entries[page] = flynn_page_entry(pages[page], flags);
    flynn_forget_translations();
}

void place_code(volatile uint8_t *at, uint32_t bits) {
    for (int i = 0; i < ((bits & 3) == 3 ? 4 : 2); i++) at[i] = (uint8_t)(bits >> 8 * i);
    __asm__ volatile("fence.i" ::: "memory");
}

int main(void) {
    root.entries[VIRTUAL >> 30] = flynn_page_entry(&middle, PTE_VALID);
    middle.entries[0] = flynn_page_entry(&leaves, PTE_VALID);
    flynn_start_paging(&root, 0);
    FLYNN_WRITE_CSR(satp, 0);
    run_tests();
    printf("%u checks, %u failed\n", checks, failures);
    return checks == 0 || failures != 0;
}
