// Traps, interrupts, and the instructions that enter and leave them.
#include "execute.h"

#include <stddef.h>

static void set_status(struct ref_hart *hart, uint64_t field, bool value) {
    hart->mstatus = merge(hart->mstatus, value ? field : 0, field);
}

unsigned ref_due_interrupt(const struct ref_hart *hart, uint64_t lines) {
    static const unsigned by_priority[] = {MEI, MSI, MTI, SEI, SSI, STI};
    uint64_t pending = (hart->mip | lines) & hart->mie;
    if (pending == 0) return 0;
    bool machine_on = hart->privilege < MACHINE || (hart->mstatus & STATUS_MIE);
    bool supervisor_on = hart->privilege == USER || (hart->privilege == SUPERVISOR && (hart->mstatus & STATUS_SIE));
    uint64_t due = machine_on ? pending & ~hart->mideleg : 0;
    if (due == 0 && supervisor_on) due = pending & hart->mideleg;
    for (size_t i = 0; i < sizeof by_priority / sizeof *by_priority; i++) {
        if (bit(due, by_priority[i])) return by_priority[i];
    }
    return 0;
}

void ref_take_trap(struct ref_hart *hart, uint64_t cause, uint64_t tval) {
    bool is_interrupt = (cause & CAUSE_INTERRUPT) != 0;
    unsigned code = bits(cause, 5, 0);
    bool delegated = hart->privilege < MACHINE && bit(is_interrupt ? hart->mideleg : hart->medeleg, code);
    if (delegated) {
        set_status(hart, STATUS_SPIE, (hart->mstatus & STATUS_SIE) != 0);
        set_status(hart, STATUS_SIE, false);
        set_status(hart, STATUS_SPP, hart->privilege == SUPERVISOR);
    } else {
        set_status(hart, STATUS_MPIE, (hart->mstatus & STATUS_MIE) != 0);
        set_status(hart, STATUS_MIE, false);
        hart->mstatus = merge(hart->mstatus, (uint64_t)hart->privilege << 11, STATUS_MPP);
    }
    struct ref_trap_registers *trap = delegated ? &hart->s : &hart->m;
    trap->epc = hart->pc;
    trap->cause = cause;
    trap->tval = tval;
    hart->privilege = delegated ? SUPERVISOR : MACHINE;
    hart->pc = (trap->tvec & ~UINT64_C(3)) + (is_interrupt && bit(trap->tvec, 0) ? 4 * code : 0);
}

static bool return_to(struct ref_hart *hart, enum privilege privilege, uint64_t pc) {
    if (privilege != MACHINE) set_status(hart, STATUS_MPRV, false);
    hart->privilege = privilege;
    hart->next_pc = pc;
    hart->reserved = false;
    return true;
}

// Machine mode may; supervisor mode may unless the bit `trap` of mstatus is set.
static bool permitted(const struct ref_hart *hart, uint64_t trap) {
    return hart->privilege == MACHINE || (hart->privilege == SUPERVISOR && !(hart->mstatus & trap));
}

bool ref_execute_privileged(struct ref_hart *hart, uint32_t instruction) {
    uint64_t status = hart->mstatus;
    switch (instruction) {
    case ECALL: return raise_exception(hart, USER_ECALL + (unsigned)hart->privilege, 0);
    case EBREAK: return raise_exception(hart, BREAKPOINT, hart->pc);
    case WFI: return permitted(hart, STATUS_TW) || illegal(hart);
    case MRET:
        if (hart->privilege != MACHINE) return illegal(hart);
        set_status(hart, STATUS_MIE, (status & STATUS_MPIE) != 0);
        set_status(hart, STATUS_MPIE, true);
        set_status(hart, STATUS_MPP, false);
        return return_to(hart, bits(status, 12, 11), hart->m.epc);
    case SRET:
        if (!permitted(hart, STATUS_TSR)) return illegal(hart);
        set_status(hart, STATUS_SIE, (status & STATUS_SPIE) != 0);
        set_status(hart, STATUS_SPIE, true);
        set_status(hart, STATUS_SPP, false);
        return return_to(hart, status & STATUS_SPP ? SUPERVISOR : USER, hart->s.epc);
    default:
        // The model has no TLB: sfence.vma only limits which entries the environment may supply.
        return ((instruction & ~(uint32_t)SFENCE_VMA_OPERANDS) == SFENCE_VMA && permitted(hart, STATUS_TVM)) ||
               illegal(hart);
    }
}
