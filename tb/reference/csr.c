// Zicsr and the control and status registers. Where a field is WARL, the model makes the choice
// that rtl/core/csr_pkg.sv documents.
#include "execute.h"

enum {
    SSTATUS_FIELDS = STATUS_SIE | STATUS_SPIE | STATUS_SPP | STATUS_VS | STATUS_FS | STATUS_SUM | STATUS_MXR,
    MSTATUS_FIELDS =
        SSTATUS_FIELDS | STATUS_MIE | STATUS_MPIE | STATUS_MPP | STATUS_MPRV | STATUS_TVM | STATUS_TW | STATUS_TSR,
    SUPERVISOR_INTERRUPTS = 1 << SSI | 1 << STI | 1 << SEI,
    ALL_INTERRUPTS = SUPERVISOR_INTERRUPTS | 1 << MSI | 1 << MTI | 1 << MEI,
    DELEGABLE_EXCEPTIONS = 0xb3ff,
    LAST_EVENT_COUNTER = 18,
    ENVCFG_FIOM = 1,
};

static bool among(unsigned number, unsigned first, unsigned count) { return number - first < count; }

static uint64_t misa(const struct ref_hart *hart) {
    uint64_t value = UINT64_C(2) << 62;
    for (const char *letter = hart->vlen ? "IMAFDCSUV" : "IMAFDCSU"; *letter; letter++) value |= 1U << (*letter - 'A');
    return value;
}

// Adds SD, and UXL and SXL, which say 64 bits.
static uint64_t status(const struct ref_hart *hart, bool machine) {
    bool dirty = (hart->mstatus & STATUS_FS) == STATUS_FS || (hart->mstatus & STATUS_VS) == STATUS_VS;
    uint64_t fields = machine ? hart->mstatus | UINT64_C(2) << 34 : hart->mstatus & SSTATUS_FIELDS;
    return fields | UINT64_C(2) << 32 | (uint64_t)dirty << 63;
}

static uint64_t pmpcfg(const struct ref_hart *hart, unsigned first) {
    uint64_t value = 0;
    for (unsigned i = 0; i < 8 && first < REF_PMP_ENTRIES; i++) value |= (uint64_t)hart->pmpcfg[first + i] << 8 * i;
    return value;
}

// Below the grain, an address reads as ones in a NAPOT entry and as zeros in any other.
static uint64_t pmpaddr(const struct ref_hart *hart, unsigned entry) {
    if (entry >= REF_PMP_ENTRIES) return 0;
    bool napot = (hart->pmpcfg[entry] & PMP_MODE) == PMP_NAPOT;
    return napot ? hart->pmpaddr[entry] | ones(9) : hart->pmpaddr[entry] & ~ones(10);
}

static bool is_counter(unsigned number) {
    return among(number, CSR_CYCLE, 32) || (among(number, CSR_MCYCLE, 32) && number != CSR_MCYCLE + 1);
}

static bool read_numbered(const struct ref_hart *hart, unsigned number, uint64_t *value) {
    unsigned counter = number % 32;
    if (is_counter(number))
        *value = counter == 2 ? hart->minstret : 0;
    else if (among(number, CSR_MHPMEVENT3, 29))
        *value = counter <= LAST_EVENT_COUNTER ? counter : 0;
    else if (among(number, CSR_PMPCFG0, 16) && number % 2 == 0)
        *value = pmpcfg(hart, 4 * (number - CSR_PMPCFG0));
    else if (among(number, CSR_PMPADDR0, 64))
        *value = pmpaddr(hart, number - CSR_PMPADDR0);
    else if (among(number, CSR_TSELECT, 3))
        *value = 0;
    else
        return false;
    return true;
}

static bool is_vector_csr(unsigned number) {
    return among(number, CSR_VSTART, 3) || number == CSR_VCSR || among(number, CSR_VL, 3);
}

static bool is_fp_csr(unsigned number) { return among(number, CSR_FFLAGS, 3); }

bool ref_read_csr(const struct ref_hart *hart, unsigned number, uint64_t *value) {
    const struct ref_trap_registers *trap = bits(number, 9, 8) == MACHINE ? &hart->m : &hart->s;
    switch (number) {
    case CSR_FFLAGS: *value = hart->fflags; break;
    case CSR_FRM: *value = hart->frm; break;
    case CSR_FCSR: *value = hart->frm << 5 | hart->fflags; break;
    case CSR_VSTART: *value = hart->vstart; break;
    case CSR_VXSAT: *value = hart->vxsat; break;
    case CSR_VXRM: *value = hart->vxrm; break;
    case CSR_VCSR: *value = hart->vxrm << 1 | hart->vxsat; break;
    case CSR_VL: *value = hart->vl; break;
    case CSR_VTYPE: *value = hart->vtype; break;
    case CSR_VLENB: *value = hart->vlen / 8; break;
    case CSR_SSTATUS: *value = status(hart, false); break;
    case CSR_MSTATUS: *value = status(hart, true); break;
    case CSR_SIE: *value = hart->mie & hart->mideleg; break;
    case CSR_MIE: *value = hart->mie; break;
    case CSR_SIP: *value = hart->mip & hart->mideleg; break;
    case CSR_MIP: *value = hart->mip; break;
    case CSR_STVEC:
    case CSR_MTVEC: *value = trap->tvec; break;
    case CSR_SCOUNTEREN:
    case CSR_MCOUNTEREN: *value = trap->counteren; break;
    case CSR_SENVCFG:
    case CSR_MENVCFG: *value = trap->envcfg; break;
    case CSR_SSCRATCH:
    case CSR_MSCRATCH: *value = trap->scratch; break;
    case CSR_SEPC:
    case CSR_MEPC: *value = trap->epc; break;
    case CSR_SCAUSE:
    case CSR_MCAUSE: *value = trap->cause; break;
    case CSR_STVAL:
    case CSR_MTVAL: *value = trap->tval; break;
    case CSR_SATP: *value = hart->satp; break;
    case CSR_MISA: *value = misa(hart); break;
    case CSR_MEDELEG: *value = hart->medeleg; break;
    case CSR_MIDELEG: *value = hart->mideleg; break;
    case CSR_MCOUNTINHIBIT: *value = hart->mcountinhibit; break;
    case CSR_MHARTID: *value = hart->id; break;
    case CSR_MIMPID: *value = UINT64_C(0x466c796e6e); break;  // "Flynn"
    case CSR_MVENDORID:
    case CSR_MARCHID:
    case CSR_MCONFIGPTR: *value = 0; break;
    default: return read_numbered(hart, number, value);
    }
    return hart->vlen != 0 || !is_vector_csr(number);
}

static void write_status(struct ref_hart *hart, uint64_t value, uint64_t fields) {
    if (hart->vlen == 0) fields &= ~(uint64_t)STATUS_VS;
    if (bits(value, 12, 11) == 2) fields &= ~(uint64_t)STATUS_MPP;
    hart->mstatus = merge(hart->mstatus, value, fields);
}

static void write_pmpcfg(struct ref_hart *hart, unsigned first, uint64_t value) {
    for (unsigned entry = first; entry < first + 8 && entry < REF_PMP_ENTRIES; entry++, value >>= 8) {
        unsigned config = value & (PMP_LOCKED | PMP_MODE | PMP_X | PMP_R | (value & PMP_R ? PMP_W : 0));
        if ((config & PMP_MODE) == PMP_NA4) config |= PMP_NAPOT;
        if (!(hart->pmpcfg[entry] & PMP_LOCKED)) hart->pmpcfg[entry] = (uint8_t)config;
    }
}

// A locked TOR entry also locks the address below it.
static void write_pmpaddr(struct ref_hart *hart, unsigned entry, uint64_t value) {
    unsigned next = entry + 1 < REF_PMP_ENTRIES ? hart->pmpcfg[entry + 1] : 0;
    bool locked = (hart->pmpcfg[entry] & PMP_LOCKED) || (next & (PMP_LOCKED | PMP_MODE)) == (PMP_LOCKED | PMP_TOR);
    if (!locked) hart->pmpaddr[entry] = (uint32_t)value;
}

static void write_csr(struct ref_hart *hart, unsigned number, uint64_t value) {
    struct ref_trap_registers *trap = bits(number, 9, 8) == MACHINE ? &hart->m : &hart->s;
    switch (number) {
    case CSR_FCSR: hart->frm = bits(value, 7, 5); __attribute__((fallthrough));
    case CSR_FFLAGS: hart->fflags = bits(value, 4, 0); break;
    case CSR_FRM: hart->frm = bits(value, 2, 0); break;
    case CSR_VSTART: hart->vstart = value & (hart->vlen - 1); break;
    case CSR_VCSR: hart->vxrm = bits(value, 2, 1); __attribute__((fallthrough));
    case CSR_VXSAT: hart->vxsat = bit(value, 0); break;
    case CSR_VXRM: hart->vxrm = bits(value, 1, 0); break;
    case CSR_SSTATUS: write_status(hart, value, SSTATUS_FIELDS); break;
    case CSR_MSTATUS: write_status(hart, value, MSTATUS_FIELDS); break;
    case CSR_SIE: hart->mie = merge(hart->mie, value, hart->mideleg); break;
    case CSR_MIE: hart->mie = value & ALL_INTERRUPTS; break;
    case CSR_SIP: hart->mip = merge(hart->mip, value, hart->mideleg & 1 << SSI); break;
    case CSR_MIP: hart->mip = value & SUPERVISOR_INTERRUPTS; break;
    case CSR_STVEC:
    case CSR_MTVEC: trap->tvec = value & ~UINT64_C(2); break;
    case CSR_SCOUNTEREN:
    case CSR_MCOUNTEREN: trap->counteren = zext(value, 32); break;
    case CSR_SENVCFG:
    case CSR_MENVCFG: trap->envcfg = value & ENVCFG_FIOM; break;
    case CSR_SSCRATCH:
    case CSR_MSCRATCH: trap->scratch = value; break;
    case CSR_SEPC:
    case CSR_MEPC: trap->epc = value & ~UINT64_C(1); break;
    case CSR_SCAUSE:
    case CSR_MCAUSE: trap->cause = value & (CAUSE_INTERRUPT | 15); break;
    case CSR_STVAL:
    case CSR_MTVAL: trap->tval = value; break;
    case CSR_SATP: hart->satp = value >> 60 == 0 || value >> 60 == SATP_SV39 ? value : hart->satp; break;
    case CSR_MEDELEG: hart->medeleg = value & DELEGABLE_EXCEPTIONS; break;
    case CSR_MIDELEG: hart->mideleg = value & SUPERVISOR_INTERRUPTS; break;
    case CSR_MCOUNTINHIBIT: hart->mcountinhibit = value & ones(LAST_EVENT_COUNTER + 1) & ~UINT64_C(2); break;
    case CSR_MINSTRET:
        hart->minstret = value;
        hart->outcome.wrote_minstret = true;
        break;
    default:
        if (among(number, CSR_PMPCFG0, 16)) write_pmpcfg(hart, 4 * (number - CSR_PMPCFG0), value);
        if (among(number, CSR_PMPADDR0, REF_PMP_ENTRIES)) write_pmpaddr(hart, number - CSR_PMPADDR0, value);
    }
    hart->mstatus |= (is_fp_csr(number) ? STATUS_FS : 0) | (is_vector_csr(number) ? STATUS_VS : 0);
}

static bool may_access(const struct ref_hart *hart, unsigned number, bool writes) {
    if (hart->privilege < bits(number, 9, 8) || (writes && bits(number, 11, 10) == 3)) return false;
    if (is_fp_csr(number)) return fp_enabled(hart);
    if (is_vector_csr(number)) return vector_enabled(hart);
    if (hart->privilege == MACHINE) return true;
    if (number == CSR_SATP) return !(hart->mstatus & STATUS_TVM);
    uint64_t counters = hart->m.counteren & (hart->privilege == USER ? hart->s.counteren : UINT64_MAX);
    return !is_counter(number) || bit(counters, number % 32);
}

// The bits of a CSR that are set from outside the hart's instruction stream.
static uint64_t outside_bits(const struct ref_hart *hart, unsigned number) {
    if (number == CSR_MIP || number == CSR_SIP)
        return INTERRUPT_LINES & (number == CSR_SIP ? hart->mideleg : UINT64_MAX);
    if (number == CSR_FFLAGS || number == CSR_FCSR) return hart->open_flags;
    if (number == CSR_MSTATUS || number == CSR_SSTATUS) return hart->open_status;
    return is_counter(number) && number % 32 != 2 && number % 32 <= LAST_EVENT_COUNTER ? UINT64_MAX : 0;
}

bool ref_execute_csr(struct ref_hart *hart, uint32_t instruction) {
    enum { SWAP = 1, SET, CLEAR };
    unsigned number = bits(instruction, 31, 20);
    unsigned operation = bits(instruction, 13, 12);
    unsigned rd = rd_of(instruction);
    uint64_t operand = bit(instruction, 14) ? rs1_of(instruction) : hart->x[rs1_of(instruction)];
    bool writes = operation == SWAP || rs1_of(instruction) != 0;
    uint64_t old = 0;
    if (operation == 0 || !ref_read_csr(hart, number, &old) || !may_access(hart, number, writes)) return illegal(hart);

    uint64_t outside = rd != 0 ? outside_bits(hart, number) : 0;
    uint64_t seen = old | (outside ? hart->environment->read_outside_csr(hart->context, number) & outside : 0);
    unsigned still_open = rd != 0 || operation == SWAP ? 0 : ~(unsigned)operand;
    if (number == CSR_FFLAGS || number == CSR_FCSR) {
        old = seen;
        hart->fflags = bits(seen, 4, 0);
        hart->open_flags &= still_open;
    } else if (number == CSR_MSTATUS || number == CSR_SSTATUS) {
        hart->mstatus |= seen & STATUS_FS;
        old = seen = status(hart, number == CSR_MSTATUS);
        hart->open_status &= still_open;
    }
    // An interrupt line that is read in mip takes no part in the write.
    if (writes)
        write_csr(hart, number, operation == SWAP ? operand : operation == SET ? old | operand : old & ~operand);
    return write_x(hart, rd, seen);
}
