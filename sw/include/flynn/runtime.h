// What a bare-metal program can ask of Flynn beyond the C library: timing, its harts, CSRs and traps.
// main() runs on hart 0 in machine mode, with floating point and vectors on.
#ifndef FLYNN_RUNTIME_H
#define FLYNN_RUNTIME_H

#include <flynn/config.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// ---- CSRs, by their assembler names ----

#define FLYNN_READ_CSR(name)                                \
    __extension__({                                         \
        uint64_t value_;                                    \
        __asm__ volatile("csrr %0, " #name : "=r"(value_)); \
        value_;                                             \
    })
#define FLYNN_WRITE_CSR(name, value) __asm__ volatile("csrw " #name ", %0" ::"rK"((uint64_t)(value)) : "memory")
#define FLYNN_SET_CSR(name, bits) __asm__ volatile("csrs " #name ", %0" ::"rK"((uint64_t)(bits)) : "memory")
#define FLYNN_CLEAR_CSR(name, bits) __asm__ volatile("csrc " #name ", %0" ::"rK"((uint64_t)(bits)) : "memory")

// Orders all memory and device accesses, and waits for the vector unit and the store buffer.
static inline void flynn_fence(void) { __asm__ volatile("fence" ::: "memory"); }

// ---- Harts ----

struct flynn_self {
    unsigned hart, harts;
    bool on_flynn;
};
extern _Thread_local struct flynn_self flynn_self;

static inline unsigned flynn_hart(void) { return flynn_self.hart; }
static inline unsigned flynn_harts(void) { return flynn_self.harts; }  // How many were started.

// False on another machine, such as QEMU, where cycle counts mean nothing.
static inline bool flynn_is_timed(void) { return flynn_self.on_flynn; }

#define FLYNN_NOTE(type, value)                                                     \
    __attribute__((used, section(".note.flynn"), aligned(4))) static const struct { \
        uint32_t name_bytes, value_bytes, kind;                                     \
        char name[8];                                                               \
        uint32_t number;                                                            \
    } flynn_note_##type = {6, 4, type, "Flynn", value}

// At file scope: how many harts to start unless the user says otherwise. 0 means all.
#define FLYNN_HARTS(count) FLYNN_NOTE(1, count)

// ---- Timing ----

static inline uint64_t flynn_cycles(void) { return FLYNN_READ_CSR(cycle); }

// A timed region appears under its name in the summary and the statistics, and `make wave` shows it.
// Regions nest. Both ends drain the hart as a fence does, and return the cycle count.
static inline uint64_t flynn_region_begin(const char *name) {
    uint64_t now;
    __asm__ volatile("fence\nslti zero, %1, 1\nrdcycle %0" : "=r"(now) : "r"(name) : "memory");
    return now;
}

static inline uint64_t flynn_region_end(const char *name) {
    uint64_t now;
    __asm__ volatile("fence\nrdcycle %0\nslti zero, %1, 2" : "=&r"(now) : "r"(name) : "memory");
    return now;
}

// Hides a size from the compiler, which could otherwise specialise the code being timed.
static inline size_t flynn_opaque(size_t value) {
    __asm__ volatile("" : "+r"(value));
    return value;
}

// Keep a baseline scalar: the first stands before a function, the second before one loop.
#define FLYNN_SCALAR __attribute__((noinline, target("arch=rv64gc_zba_zbb_zbs_zicbop")))
#define FLYNN_SCALAR_LOOP _Pragma("clang loop vectorize(disable) interleave(disable)")

// ---- Traps ----

struct flynn_trap {
    uint64_t x[32];  // The integer registers, which the handler may change.
    uint64_t pc;     // Where to resume: step over an instruction that should not run again.
    uint64_t cause;  // mcause
    uint64_t value;  // mtval
};

// Runs in machine mode on a stack of its own, and may use FP and vector registers. It must not print
// or allocate if it can have interrupted a call that does. Returns whether it handled the trap: if
// not, the program ends with a report and status 134.
typedef bool flynn_trap_handler(struct flynn_trap *trap);

// Makes every access to a 4 KiB page fault, until reset. Takes PMP entry 0, locked to bind machine mode.
static inline void flynn_forbid_page(const void *page) {
    FLYNN_WRITE_CSR(pmpaddr0, (uintptr_t)page / 4 | 0x1ff);
    FLYNN_SET_CSR(pmpcfg0, 0x98);
    __asm__ volatile("sfence.vma" ::: "memory");
}

// One handler serves all harts. NULL removes it.
void flynn_set_trap_handler(flynn_trap_handler *handler);

#endif
