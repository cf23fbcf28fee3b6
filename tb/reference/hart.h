// The reference model: one RISC-V hart, an instruction at a time, as the ISA manuals describe it.
//
// It owns no memory and no clock. Whatever lies outside the hart, or is left open by the
// specification, it asks of its environment.
#ifndef TB_REFERENCE_HART_H
#define TB_REFERENCE_HART_H

#include "encoding.h"

enum { REF_PMP_ENTRIES = 16, REF_MAX_VLEN = 2048 };

// In the order of the probes' codes.
enum ref_kind { REF_SCALAR, REF_VECTOR, REF_ATOMIC, REF_DEVICE };
enum ref_file { REF_NO_REGISTER, REF_X, REF_F };

// Some adjacent bytes of one aligned word of physical memory. Data sits in its own byte lanes.
struct ref_access {
    enum ref_kind kind;
    uint32_t address;
    uint8_t mask;
};

struct ref_environment {
    uint16_t (*fetch)(void *context, uint32_t address);
    // The page-table entry at `address`, in a walk for `virtual_address` that has come down to `level`.
    uint64_t (*read_entry)(void *context, uint32_t address, uint64_t virtual_address, unsigned level);
    // False if a device refuses.
    bool (*load)(void *context, struct ref_access access, uint64_t *data);
    void (*store)(void *context, struct ref_access access, uint64_t data);
    // Asked only of a store-conditional that holds its reservation.
    bool (*may_store_conditionally)(void *context, uint32_t address);
    // The clock, a counter of cycles or events, or for mip and sip the interrupt lines.
    uint64_t (*read_outside_csr)(void *context, unsigned number);
};

// What the last step did.
struct ref_outcome {
    uint32_t instruction;  // As fetched.
    bool trapped;
    uint64_t cause;
    uint64_t tval;
    enum ref_file writes;
    unsigned rd;
    bool loaded;  // A scalar access.
    bool stored;
    unsigned size;
    uint64_t address;
    uint64_t store_data;
    bool wrote_minstret;
    bool used_vector_unit;  // A legal vector instruction other than vset*.
    bool wrote_mask;        // If so, the bits of `mask_register` from `mask_length` up may hold anything.
    unsigned mask_register;
    uint64_t mask_length;
};

// The registers that machine and supervisor mode each have for their traps.
struct ref_trap_registers {
    uint64_t tvec, epc, cause, tval, scratch, counteren, envcfg;
};

struct ref_hart {
    const struct ref_environment *environment;
    void *context;
    unsigned id;
    unsigned vlen;  // 0 without V.
    uint8_t *v;     // 32 registers, borrowed, so that the rest is cheap to copy.

    uint64_t pc, next_pc;
    uint64_t x[32], f[32];
    enum privilege privilege;
    bool reserved;
    uint32_t reservation;

    unsigned fflags, frm;
    uint64_t vl, vtype, vstart;
    unsigned vxrm, vxsat;

    uint64_t mstatus, medeleg, mideleg, mie, satp, minstret, mcountinhibit;
    uint64_t mip;  // Only the bits that software sets.
    struct ref_trap_registers m, s;
    uint8_t pmpcfg[REF_PMP_ENTRIES];
    uint32_t pmpaddr[REF_PMP_ENTRIES];

    struct ref_outcome outcome;
};

// Puts a hart whose first five members are set, and whose others are zero, into its reset state.
void ref_reset(struct ref_hart *hart, uint64_t boot_address, uint64_t device_tree_address);

// Retires one instruction, or takes its trap.
void ref_step(struct ref_hart *hart);

// The interrupt that the hart must take if the bits of `lines` are raised in mip; 0 for none.
unsigned ref_due_interrupt(const struct ref_hart *hart, uint64_t lines);

void ref_take_trap(struct ref_hart *hart, uint64_t cause, uint64_t tval);

// Reads a CSR without asking who may. False if there is none of that number.
bool ref_read_csr(const struct ref_hart *hart, unsigned number, uint64_t *value);

// The 32-bit instruction that a compressed one stands for; 0, which is illegal, if it is reserved.
uint32_t ref_expand(uint16_t compressed);

#endif
