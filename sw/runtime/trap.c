// Offers each trap to the program's handler, and reports in words one that nobody handles.
#include "runtime.h"

#include <inttypes.h>
#include <stdio.h>
#include <unistd.h>

_Static_assert(sizeof(struct flynn_trap) <= TRAP_FRAME_BYTES, "trap_entry.S reserves too little");

enum { STATUS_OF_A_TRAP = 134 };

bool flynn_call_handler(struct flynn_trap *trap, flynn_trap_handler *handler);

static flynn_trap_handler *installed;
static _Thread_local bool handling;

static const struct {
    const char *name;
    const char *value;  // What mtval holds.
} exceptions[16] = {
    [0] = {"misaligned instruction", "address"},
    [1] = {"instruction access fault", "address"},
    [2] = {"illegal instruction", "bits"},
    [3] = {"breakpoint", NULL},
    [4] = {"misaligned load", "address"},
    [5] = {"load access fault", "address"},
    [6] = {"misaligned store or atomic", "address"},
    [7] = {"store or atomic access fault", "address"},
    [8] = {"ecall from user mode", NULL},
    [9] = {"ecall from supervisor mode", NULL},
    [11] = {"ecall from machine mode", NULL},
    [12] = {"instruction page fault", "address"},
    [13] = {"load page fault", "address"},
    [15] = {"store or atomic page fault", "address"},
};

static const char *const interrupts[16] = {
    [1] = "supervisor software", [3] = "machine software",    [5] = "supervisor timer",
    [7] = "machine timer",       [9] = "supervisor external", [11] = "machine external",
};

static void print_place(const char *label, uint64_t address) {
    char symbol[128] = "";
    flynn_host_call(HOST_SYMBOL, address, (uintptr_t)symbol, sizeof symbol, 0, 0);
    fprintf(stderr, "%s 0x%" PRIx64, label, address);
    if (symbol[0] != '\0') fprintf(stderr, " <%s>", symbol);
}

static _Noreturn void report(const struct flynn_trap *trap) {
    unsigned code = trap->cause & 15;
    FLYNN_SET_CSR(mstatus, MSTATUS_FS);  // printf needs the FP registers.
    flynn_console_flush();
    fprintf(stderr, "hart %u: unhandled trap: ", flynn_hart());
    if ((int64_t)trap->cause < 0) {
        fprintf(stderr, "%s interrupt", interrupts[code] ? interrupts[code] : "unknown");
    } else {
        fputs(exceptions[code].name ? exceptions[code].name : "unknown exception", stderr);
        if (exceptions[code].value) fprintf(stderr, " (%s 0x%" PRIx64 ")", exceptions[code].value, trap->value);
    }
    print_place(" at pc", trap->pc);
    print_place(", return address", trap->x[1]);
    fputc('\n', stderr);
    _exit(STATUS_OF_A_TRAP);
}

void flynn_on_trap(struct flynn_trap *trap) {
    trap->pc = FLYNN_READ_CSR(mepc);
    trap->cause = FLYNN_READ_CSR(mcause);
    trap->value = FLYNN_READ_CSR(mtval);
    if (handling || installed == NULL) report(trap);
    handling = true;
    if (!flynn_call_handler(trap, installed)) report(trap);
    handling = false;
    FLYNN_WRITE_CSR(mepc, trap->pc);
}

void flynn_set_trap_handler(flynn_trap_handler *handler) { installed = handler; }
