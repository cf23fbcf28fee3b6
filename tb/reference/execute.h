// What the parts of the reference model share. A function that returns `bool` returns false once
// it has raised an exception, and its caller then changes nothing more.
#ifndef TB_REFERENCE_EXECUTE_H
#define TB_REFERENCE_EXECUTE_H

#include "hart.h"

enum ref_purpose { FOR_FETCH, FOR_LOAD, FOR_STORE };

// Where the bytes of an access lie: the first `first_size` at `first`, and the rest on another page.
struct ref_place {
    enum ref_kind kind;
    unsigned size, first_size;
    uint32_t first, second;
    unsigned target;  // As in `struct ref_access`.
};

static inline bool raise_exception(struct ref_hart *hart, unsigned cause, uint64_t tval) {
    hart->outcome.trapped = true;
    hart->outcome.cause = cause;
    hart->outcome.tval = tval;
    return false;
}

static inline bool illegal(struct ref_hart *hart) {
    return raise_exception(hart, ILLEGAL_INSTRUCTION, hart->outcome.instruction);
}

static inline bool write_x(struct ref_hart *hart, unsigned rd, uint64_t value) {
    if (rd != 0) {
        hart->x[rd] = value;
        hart->outcome.writes = REF_X;
        hart->outcome.rd = rd;
    }
    return true;
}

// A narrow value is boxed in a NaN.
static inline bool write_f(struct ref_hart *hart, unsigned rd, unsigned width, uint64_t value) {
    hart->f[rd] = value | ~ones(width);
    hart->mstatus |= STATUS_FS;
    hart->outcome.writes = REF_F;
    hart->outcome.rd = rd;
    return true;
}

static inline void accrue_flags(struct ref_hart *hart, unsigned flags) {
    hart->fflags |= flags;
    hart->mstatus |= flags ? STATUS_FS : 0;
}

static inline bool fp_enabled(const struct ref_hart *hart) { return (hart->mstatus & STATUS_FS) != 0; }
static inline bool vector_enabled(const struct ref_hart *hart) { return (hart->mstatus & STATUS_VS) != 0; }

// translation.c
bool ref_translate(struct ref_hart *hart, uint64_t address, enum ref_purpose purpose, uint32_t *physical);
bool ref_access_fault(struct ref_hart *hart, enum ref_purpose purpose, uint64_t address);
bool ref_is_ram(uint64_t physical);

// load_store.c. Only a device can refuse a load that has been located.
bool ref_locate(struct ref_hart *hart, uint64_t address, unsigned size, enum ref_purpose purpose, enum ref_kind kind,
                struct ref_place *place);
bool ref_read(struct ref_hart *hart, const struct ref_place *place, uint64_t *value);
void ref_write(struct ref_hart *hart, const struct ref_place *place, uint64_t value);

// integer.c: division as M defines it, for operands already extended to 64 bits.
uint64_t ref_quotient(uint64_t dividend, uint64_t divisor, bool is_signed);
uint64_t ref_remainder(uint64_t dividend, uint64_t divisor, bool is_signed);

// floating.c: the value of an `f` register, or the canonical NaN if it is wrongly boxed.
uint64_t ref_read_f(const struct ref_hart *hart, unsigned index, unsigned width);

// Each takes the 32-bit form of an instruction.
bool ref_execute_integer(struct ref_hart *hart, uint32_t instruction);
bool ref_execute_load(struct ref_hart *hart, uint32_t instruction);
bool ref_execute_store(struct ref_hart *hart, uint32_t instruction);
bool ref_execute_atomic(struct ref_hart *hart, uint32_t instruction);
bool ref_execute_floating(struct ref_hart *hart, uint32_t instruction);
bool ref_execute_csr(struct ref_hart *hart, uint32_t instruction);
bool ref_execute_privileged(struct ref_hart *hart, uint32_t instruction);
bool ref_execute_vector(struct ref_hart *hart, uint32_t instruction);

#endif
