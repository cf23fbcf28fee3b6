// Blocks of integer and floating-point arithmetic, and of control flow.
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
