// Runs a few instructions in a chosen privilege mode until they trap, for directed tests of the core.
#ifndef TESTS_CORE_ATTEMPT_H
#define TESTS_CORE_ATTEMPT_H

#include <flynn/paging.h>

enum privilege { USER = 0, SUPERVISOR = 1, MACHINE = 3 };

enum cause {
    FETCH_ACCESS = 1,
    ILLEGAL = 2,
    BREAKPOINT = 3,
    LOAD_MISALIGNED = 4,
    LOAD_ACCESS = 5,
    STORE_MISALIGNED = 6,
    STORE_ACCESS = 7,
    ECALL = 8,  // Plus the privilege.
    FETCH_PAGE = 12,
    LOAD_PAGE = 13,
    STORE_PAGE = 15,
};

#define INTERRUPT(code) (UINT64_C(1) << 63 | (code))

enum {
    STATUS_SIE = 1 << 1,
    STATUS_MIE = 1 << 3,
    STATUS_MPIE = 1 << 7,
    STATUS_SPP = 1 << 8,
    STATUS_MPP = 3 << 11,
    STATUS_FS = 3 << 13,
    STATUS_MPRV = 1 << 17,
    STATUS_SUM = 1 << 18,
    STATUS_MXR = 1 << 19,
    STATUS_TVM = 1 << 20,
    STATUS_TW = 1 << 21,
    STATUS_TSR = 1 << 22,
};

// The machine-mode trap that ended an attempt, and the two registers as it found them.
struct outcome {
    uint64_t cause, value, pc, status, a0, a1;
};

// The code starts with interrupts off, and may change a0 to a7, t0 to t4 and the FP temporaries.
struct outcome attempt(enum privilege privilege, uintptr_t code, uint64_t a0, uint64_t a1);

// The address of these instructions, all four bytes long, followed by an ecall.
#define CODE(text)                                                                                        \
    __extension__({                                                                                       \
        uintptr_t at;                                                                                     \
        __asm__(".pushsection .text.attempts, \"ax\"\n.balign 4\n.option push\n.option norvc\n99:\n" text \
                "\necall\n.option pop\n.popsection\nlla %0, 99b"                                          \
                : "=r"(at));                                                                              \
        at;                                                                                               \
    })

void expect(const char *file, int line, const char *what, uint64_t seen, uint64_t expected);

#define EXPECT(seen, expected) expect(__FILE__, __LINE__, #seen, (uint64_t)(seen), (uint64_t)(expected))

// The code reaches its ecall. Gives a0.
#define RUNS(privilege, code, a, b)                                                  \
    __extension__({                                                                  \
        struct outcome ran = attempt(privilege, code, (uint64_t)(a), (uint64_t)(b)); \
        EXPECT(ran.cause, ECALL + (privilege));                                      \
        ran.a0;                                                                      \
    })

// The code traps with this cause and mtval. Gives the outcome.
#define TRAPS(privilege, code, a, b, why, tval)                                          \
    __extension__({                                                                      \
        struct outcome trapped = attempt(privilege, code, (uint64_t)(a), (uint64_t)(b)); \
        EXPECT(trapped.cause, why);                                                      \
        EXPECT(trapped.value, tval);                                                     \
        trapped;                                                                         \
    })

// Each test program defines this. All memory is open to every mode, and paging is off.
void run_tests(void);

// Four pages of RAM, and with paging on, the entries that map the four pages at VIRTUAL.
#define VIRTUAL (UINT64_C(8) << 30)
extern volatile uint8_t pages[4][PAGE_BYTES];
extern flynn_page_table root, middle, leaves;

void map(unsigned page, uint64_t flags);
void place_code(volatile uint8_t *at, uint32_t bits);

#endif
