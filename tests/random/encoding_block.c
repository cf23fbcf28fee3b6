// Blocks of scalar instructions made from random bits, most of them one bit away from a real instruction.
#include "generator.h"

static uint16_t fetch_word(void *context, uint32_t address) {
    return (uint16_t)(*(uint32_t *)context >> address % 4 * 8);
}

// Asks the model, in machine mode. With every register zero, an access faults before it needs an environment.
static bool is_illegal(uint32_t encoding) {
    static const struct ref_environment environment = {.fetch = fetch_word};
    struct ref_hart hart = {.environment = &environment, .context = &encoding, .mstatus = STATUS_FS};
    ref_reset(&hart, UINT32_C(1) << 31, 0);
    ref_step(&hart);
    return hart.outcome.trapped && hart.outcome.cause == ILLEGAL_INSTRUCTION;
}

// These have blocks of their own.
static bool is_vector_or_csr(uint32_t encoding) {
    return is_vector(encoding) || (opcode_of(encoding) == SYSTEM && funct3_of(encoding) % 4 != 0);
}

// Whether it only computes, or does not run at all.
static bool is_harmless(uint32_t encoding) {
    uint32_t instruction = bits(encoding, 1, 0) == 3 ? encoding : ref_expand((uint16_t)encoding);
    unsigned opcode = opcode_of(instruction);
    bool computes = opcode == OP || opcode == OP_32 || opcode == OP_IMM || opcode == OP_IMM_32 || opcode == LUI ||
                    opcode == MISC_MEM || opcode == OP_FP || (opcode >= MADD && opcode <= NMADD);
    if (computes) return !bit(RESERVED_REGISTERS, rd_of(instruction));
    return !is_vector_or_csr(encoding) && is_illegal(encoding);
}

// QEMU 7.2 lacks Zicond, lets the upper word affect ctzw, and has system instructions that Flynn has not.
static bool is_portable(uint32_t encoding) {
    bool zicond = opcode_of(encoding) == OP && funct7_of(encoding) == 7;
    bool ctzw = opcode_of(encoding) == OP_IMM_32 && bits(encoding, 31, 20) == 0x601;
    return !zicond && !ctzw && opcode_of(encoding) != SYSTEM;
}

// Fields that select an operation are often zero, so this often makes them so.
static uint32_t real_instruction(struct generator *g, unsigned opcode) {
    for (;;) {
        uint32_t word = ((uint32_t)random_bits(g) & ~0x7fU) | opcode;
        if (one_in(g, 2)) word &= ~r_type(0, 0, 0, 0, 0, one_in(g, 2) ? 31 : 24);
        if (opcode == SYSTEM) word &= r_type(SYSTEM, 0, 0x19, 0, 0, 7);
        if (!is_vector_or_csr(word) && !is_illegal(word)) return word;
    }
}

static uint32_t random_encoding(struct generator *g) {
    static const uint8_t opcodes[] = {OP,  OP_32, OP_IMM, OP_IMM_32, OP_FP,   OP_FP,    MADD,   MISC_MEM, SYSTEM,
                                      AMO, AMO,   LOAD,   STORE,     LOAD_FP, STORE_FP, BRANCH, JALR};
    uint32_t word = (uint32_t)random_bits(g);
    // Many compressed encodings are reserved when a field is zero.
    if (one_in(g, 4))
        return bits(word, 1, 0) == 3 ? word : word & (one_in(g, 3) ? 0xef83 : one_in(g, 3) ? 0xf07f : 0xffff);
    word = real_instruction(g, opcodes[below(g, sizeof opcodes)]);
    for (unsigned tries = below(g, 12); tries > 0; tries--) {
        uint32_t neighbour = word ^ 1U << (7 + below(g, 25));
        if (!is_vector_or_csr(neighbour) && is_illegal(neighbour)) return neighbour;
    }
    return word;
}

void encoding_block(struct generator *g) {
    for (unsigned count = 0; count < 10;) {
        uint32_t encoding = random_encoding(g);
        if (!is_harmless(encoding) || (g->portable && !is_portable(encoding))) continue;
        emit(g, "lla x29, 1f; .%cbyte %#x; 1:", bits(encoding, 1, 0) == 3 ? '4' : '2', encoding);
        count++;
    }
}
