// Blocks of integer and floating-point arithmetic, of control flow, and of random encodings.
#include "generator.h"

#include <stdio.h>

// QEMU 7.2 lacks Zicond, and lets the upper word affect ctzw.
void emit_integer(struct generator *g) {
    static const char *const templates[] = {
        "{add|sub|xor|or|and|addw|subw} $d, $=, $s",
        "{add|sub|xor|or|add|xor|addw|subw|xnor|orn|andn|and} $d, $s, $s",
        "{sll|srl|sra|sllw|srlw|sraw|rol|ror|rolw|rorw|slt|sltu|bset|bclr|binv|bext} $d, $s, $s",
        "{sh1add|sh2add|sh3add|add.uw|sh1add.uw|sh2add.uw|sh3add.uw|min|max|minu|maxu} $d, $s, $s",
        "{addi|addi|addiw|andi} $d, $=, $i",
        "{addi|addiw|xori|ori|andi|slti|sltiu} $d, $s, $i",
        "{slli|srli|srai} $d, $=, $5",
        "{slli|srli|srai|rori|slli.uw|bseti|bclri|binvi|bexti} $d, $s, $6",
        "{slliw|srliw|sraiw|roriw} $d, $s, $5",
        "{clz|ctz|cpop|clzw|cpopw|sext.b|sext.h|zext.h|orc.b|rev8|mv|mv} $d, $s",
        "{lui|lui|auipc} $d, $u",
        "{mul|mul|mulw|mulh|mulhu|mulhsu} $d, $s, $s",
    };
    if (one_in(g, 24))
        emit(g, "{div|divu|rem|remu}{|w} $d, $s, $s");
    else if (one_in(g, 24) && !g->portable)
        emit(g, "czero.{eqz|nez} $d, $s, $s");
    else if (one_in(g, 64))
        emit(g, "%s $d, $s; ctzw $=, $=", g->portable ? "zext.w" : "mv");
    else
        emit(g, "%s", templates[below(g, sizeof templates / sizeof *templates)]);
}

static void emit_floating_of(struct generator *g, char format) {
    switch (below(g, 16)) {
    case 0: emit(g, "{fsgnj|fsgnjn|fsgnjx|fmin|fmax}.%c $D, $S, $S", format); break;
    case 1: emit(g, "{feq|flt|fle}.%c $d, $S, $S", format); break;
    case 2: emit(g, "fcvt.{w|wu|l|lu}.%c $d, $S, $r", format); break;
    case 3: emit(g, "fcvt.%c.{w|wu|l|lu} $D, $s, $r", format); break;
    case 4: emit(g, "fcvt.{s.d|d.s} $D, $S, $r"); break;
    case 5: emit(g, "{fclass.%c|fmv.x.w|fmv.x.d} $d, $S", format); break;
    case 6: emit(g, "fmv.%c.x $D, $s", format == 's' ? 'w' : 'd'); break;
    case 7: emit(g, "fdiv.%c $D, $S, $S, $r", format); break;
    case 8: emit(g, "fsqrt.%c $D, $S, $r", format); break;
    case 9:
    case 10:
    case 11: emit(g, "{fmadd|fmsub|fnmadd|fnmsub}.%c $D, $S, $S, $S, $r", format); break;
    default: emit(g, "{fadd|fsub|fmul}.%c $D, $S, $S, $r", format);
    }
}

void emit_floating(struct generator *g) { emit_floating_of(g, "sd"[below(g, 2)]); }

static void emit_integers(struct generator *g, unsigned most) {
    for (unsigned count = below(g, most + 1); count > 0; count--) emit_integer(g);
}

void integer_block(struct generator *g) {
    unsigned pool = point_into_pool(g, POOL_INTEGERS);
    for (unsigned count = 2 + below(g, 5); count > 0; count--) {
        emit(g, "ld $d, 8 * $5(x%u)", pool);
        emit_integers(g, 6);
    }
}

void floating_block(struct generator *g) {
    bool single = one_in(g, 2);
    unsigned pool = point_into_pool(g, single ? POOL_FLOATS : POOL_DOUBLES);
    for (unsigned count = 2 + below(g, 5); count > 0; count--) {
        for (unsigned loads = 1 + below(g, 3); loads > 0; loads--)
            emit(g, "%s $D, 8 * $5(x%u)", single ? "flw" : "fld", pool);
        for (unsigned operations = 1 + below(g, 4); operations > 0; operations--)
            emit_floating_of(g, single ? 's' : 'd');
        if (one_in(g, 3)) emit(g, "csrrwi $d, fflags, 0");
        emit_integers(g, 1);
    }
}

static void emit_anything(struct generator *g, unsigned pointer, unsigned most) {
    for (unsigned count = below(g, most + 1); count > 0; count--) {
        if (one_in(g, 4))
            emit_access(g, pointer, 64);
        else if (one_in(g, 8))
            emit_floating(g);
        else
            emit_integer(g);
    }
}

// Control goes forward to label 1, over instructions that may or may not run.
static void emit_skip(struct generator *g, unsigned pointer) {
    switch (below(g, 6)) {
    case 0: emit(g, "jal $d, 1f"); break;
    case 1: emit(g, "{beqz|bnez} $s, 1f"); break;
    case 2: emit(g, "andi $d, x{30|31}, {1|2|3}; {beqz|bnez} $=, 1f"); break;
    default: emit(g, "{beq|bne|blt|bge|bltu|bgeu} $s, $s, 1f");
    }
    emit_anything(g, pointer, 3);
    puts("1:");
}

static void emit_call(struct generator *g, unsigned pointer) {
    uint32_t pinned = g->pinned;
    unsigned link = one_in(g, 2) && !bit(pinned, 1) ? 1 : pin_register(g);
    g->pinned |= 1U << link;
    if (one_in(g, 2))
        emit(g, "jal x%u, 2f", link);
    else
        emit(g, "lla x%u, 2f; jalr x%u, {0|0|1}(x%u)", link, link, link);
    emit_anything(g, pointer, 2);
    emit(g, "j 3f");
    puts("2:");
    emit_anything(g, pointer, 3);
    emit(g, "jr x%u", link);
    puts("3:");
    g->pinned = pinned;
}

static void emit_flow(struct generator *g, unsigned pointer, unsigned pieces) {
    for (; pieces > 0; pieces--) {
        emit_anything(g, pointer, 3);
        if (one_in(g, 4))
            emit_call(g, pointer);
        else
            emit_skip(g, pointer);
    }
}

void branch_block(struct generator *g) {
    unsigned pointer = point_into_arena(g, 0, ARENA_DATA_PAGES, 8);
    emit_flow(g, pointer, 1 + below(g, 5));
}

// The pointer strides, which trains the prefetcher and keeps several misses in flight.
void loop_block(struct generator *g) {
    unsigned pointer = point_into_arena(g, 2, ARENA_DATA_PAGES - 4, 8);
    emit(g, "li x30, %u", 2 + below(g, 14));
    puts("4:");
    emit_flow(g, pointer, 1 + below(g, 2));
    emit(g, "addi x%u, x%u, {0|8|64|-64|128|512}", pointer, pointer);
    emit(g, "addi x30, x30, -1; bnez x30, 4b");
}

static uint16_t fetch_word(void *context, uint32_t address) {
    return (uint16_t)(*(uint32_t *)context >> address % 4 * 8);
}

// True if the model refuses the instruction even in machine mode, or if it only computes.
static bool is_harmless(uint32_t encoding) {
    uint32_t instruction = bits(encoding, 1, 0) == 3 ? encoding : ref_expand((uint16_t)encoding);
    unsigned opcode = opcode_of(instruction);
    bool computes = opcode == OP || opcode == OP_32 || opcode == OP_IMM || opcode == OP_IMM_32 || opcode == LUI ||
                    opcode == MISC_MEM || opcode == OP_FP || (opcode >= MADD && opcode <= NMADD);
    if (computes) return !bit(RESERVED_REGISTERS, rd_of(instruction));
    if (is_vector(instruction) || (opcode == SYSTEM && funct3_of(instruction) % 4 != 0)) return false;

    // With every register zero, an access faults before it needs an environment.
    static const struct ref_environment environment = {.fetch = fetch_word};
    struct ref_hart hart = {.environment = &environment, .context = &encoding, .mstatus = STATUS_FS};
    ref_reset(&hart, UINT32_C(1) << 31, 0);
    ref_step(&hart);
    return hart.outcome.trapped && hart.outcome.cause == ILLEGAL_INSTRUCTION;
}

// Most are near misses of real instructions.
static uint32_t random_encoding(struct generator *g) {
    static const uint8_t opcodes[] = {OP,     OP_32, OP_IMM, OP_IMM_32, OP_FP,   OP_FP,    MADD,   MISC_MEM,
                                      SYSTEM, AMO,   LOAD,   STORE,     LOAD_FP, STORE_FP, BRANCH, JALR};
    static const uint8_t functs[] = {0x00, 0x01, 0x04, 0x05, 0x07, 0x08, 0x09, 0x10,
                                     0x14, 0x18, 0x20, 0x24, 0x30, 0x34, 0x35, 0x70};
    uint32_t word = (uint32_t)random_bits(g);
    if (one_in(g, 3)) word &= ~(31U << 20) | (uint32_t)random_bits(g) >> 10;
    if (one_in(g, 4)) word &= ~(31U << 7);
    if (one_in(g, 4)) return bits(word, 1, 0) == 3 ? word : bits(word & (one_in(g, 3) ? 0xef83 : 0xffff), 15, 0);
    if (one_in(g, 2)) word = bits(word, 24, 0) | (uint32_t)functs[below(g, 16)] << 25;
    return (word & ~0x7fU) | opcodes[below(g, 16)];
}

void encoding_block(struct generator *g) {
    emit_integers(g, 2);
    for (unsigned count = 0; count < 2;) {
        uint32_t encoding = random_encoding(g);
        bool zicond = opcode_of(encoding) == OP && funct7_of(encoding) == 7;
        bool ctzw = opcode_of(encoding) == OP_IMM_32 && bits(encoding, 31, 20) == 0x601;
        if (!is_harmless(encoding) || (g->portable && (zicond || ctzw || opcode_of(encoding) == SYSTEM))) continue;
        emit(g, ".%cbyte %#x", bits(encoding, 1, 0) == 3 ? '4' : '2', encoding);
        count++;
    }
}
