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
    unsigned target;  // Where a load's first byte goes: an offset into rd, or into the vector register file.
};

struct ref_environment {
    uint16_t (*fetch)(void *context, uint32_t address);
    uint64_t (*read_page_table)(void *context, uint32_t address);
    // False if a device refuses.
    bool (*load)(void *context, struct ref_access access, uint64_t *data);
    void (*store)(void *context, struct ref_access access, uint64_t data);
    // Asked only of a store-conditional that holds its reservation.
    bool (*may_store_conditionally)(void *context, uint32_t address);
    // The clock, a counter of cycles or events, for mip and sip the interrupt lines, or for fflags
    // and fcsr the flags that were left open.
    uint64_t (*read_outside_csr)(void *context, unsigned number);
    // A user's instruction of the custom-0 opcode; false if it is illegal. May be NULL.
    bool (*run_custom)(void *context, uint64_t *result);
};

// What else a vector instruction could rightly have left in register `vd`.
struct ref_latitude {
    enum { REF_NO_LATITUDE, REF_MASK_TAIL, REF_UNORDERED_SUM } kind;
    unsigned vd;
    uint64_t length;  // Of a mask, whose other bits may hold anything.
    unsigned width;   // Of a sum, which may lie anywhere from `low` to `high`, or be a NaN.
    long double low, high;
    bool may_be_nan;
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
    struct ref_latitude latitude;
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
    unsigned open_flags;   // Those that an unordered sum may or may not have raised.
    unsigned open_status;  // The bits of FS that those flags would have set.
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

// Takes from `registers`, another implementation's vector registers after the same step, whatever
// that step's latitude allows.
void ref_adopt(struct ref_hart *hart, const uint8_t *registers);

// Whether an instruction of OP-V or a vector access is legal under `vtype`, with vstart zero.
bool ref_vector_is_legal(uint64_t vtype, uint32_t instruction);

// The 32-bit instruction that a compressed one stands for; 0, which is illegal, if it is reserved.
uint32_t ref_expand(uint16_t compressed);

#endif
