// Fetch, dispatch by major opcode, and control transfer.
#include "execute.h"

void ref_reset(struct ref_hart *hart, uint64_t boot_address, uint64_t device_tree_address) {
    hart->pc = boot_address;
    hart->privilege = MACHINE;
    hart->x[10] = hart->id;
    hart->x[11] = device_tree_address;
    hart->vtype = VTYPE_ILLEGAL;
}

static bool fetch(struct ref_hart *hart) {
    uint32_t physical = 0;
    if (!ref_translate(hart, hart->pc, FOR_FETCH, &physical)) return false;
    hart->outcome.instruction = hart->environment->fetch(hart->context, physical);
    hart->next_pc = hart->pc + 2;
    if (bits(hart->outcome.instruction, 1, 0) != 3) return true;

    physical += 2;
    if (physical % PAGE_BYTES == 0 && !ref_translate(hart, hart->pc + 2, FOR_FETCH, &physical)) return false;
    hart->outcome.instruction |= (uint32_t)hart->environment->fetch(hart->context, physical) << 16;
    hart->next_pc = hart->pc + 4;
    return true;
}

static bool jump_and_link(struct ref_hart *hart, unsigned rd, uint64_t target) {
    write_x(hart, rd, hart->next_pc);
    hart->next_pc = target;
    return true;
}

static bool branch(struct ref_hart *hart, uint32_t instruction) {
    uint64_t a = hart->x[rs1_of(instruction)];
    uint64_t b = hart->x[rs2_of(instruction)];
    bool taken = false;
    switch (funct3_of(instruction)) {
    case 0: taken = a == b; break;
    case 1: taken = a != b; break;
    case 4: taken = (int64_t)a < (int64_t)b; break;
    case 5: taken = (int64_t)a >= (int64_t)b; break;
    case 6: taken = a < b; break;
    case 7: taken = a >= b; break;
    default: return illegal(hart);
    }
    if (taken) hart->next_pc = hart->pc + b_immediate(instruction);
    return true;
}

static bool custom(struct ref_hart *hart, unsigned rd) {
    uint64_t result = 0;
    bool exists = hart->environment->run_custom && hart->environment->run_custom(hart->context, &result);
    return exists ? write_x(hart, rd, result) : illegal(hart);
}

static bool execute(struct ref_hart *hart, uint32_t instruction) {
    unsigned rd = rd_of(instruction);
    unsigned funct3 = funct3_of(instruction);
    if (is_vector(instruction)) return ref_execute_vector(hart, instruction);
    switch (opcode_of(instruction)) {
    case LUI: return write_x(hart, rd, u_immediate(instruction));
    case AUIPC: return write_x(hart, rd, hart->pc + u_immediate(instruction));
    case JAL: return jump_and_link(hart, rd, hart->pc + j_immediate(instruction));
    case JALR:
        if (funct3 != 0) return illegal(hart);
        return jump_and_link(hart, rd, (hart->x[rs1_of(instruction)] + i_immediate(instruction)) & ~UINT64_C(1));
    case BRANCH: return branch(hart, instruction);
    case OP:
    case OP_32:
    case OP_IMM:
    case OP_IMM_32: return ref_execute_integer(hart, instruction);
    case LOAD:
    case LOAD_FP: return ref_execute_load(hart, instruction);
    case STORE:
    case STORE_FP: return ref_execute_store(hart, instruction);
    case CUSTOM_0: return custom(hart, rd);
    case AMO: return ref_execute_atomic(hart, instruction);
    case MADD:
    case MSUB:
    case NMSUB:
    case NMADD:
    case OP_FP: return ref_execute_floating(hart, instruction);
    // fence and fence.i, whose unused fields are ignored, only constrain the environment.
    case MISC_MEM: return funct3 <= 1 || illegal(hart);
    case SYSTEM: return funct3 == 0 ? ref_execute_privileged(hart, instruction) : ref_execute_csr(hart, instruction);
    default: return illegal(hart);
    }
}

void ref_step(struct ref_hart *hart) {
    hart->outcome = (struct ref_outcome){0};
    bool counts = !bit(hart->mcountinhibit, 2);
    if (fetch(hart)) {
        uint32_t fetched = hart->outcome.instruction;
        if (execute(hart, bits(fetched, 1, 0) == 3 ? fetched : ref_expand((uint16_t)fetched))) {
            hart->pc = hart->next_pc;
            hart->minstret += counts && !hart->outcome.wrote_minstret;
            return;
        }
    }
    ref_take_trap(hart, hart->outcome.cause, hart->outcome.tval);
}
