// Blocks of loads, stores and atomics: private, shared between harts, wild, and to the program's own code.
#include "generator.h"

#include <flynn/config.h>
#include <inttypes.h>
#include <stdio.h>

// The offset is less than `reach`, and is mostly aligned.
void emit_access(struct generator *g, unsigned pointer, unsigned reach) {
    static const char *const loads[] = {"lb{|u} $d", "lh{|u} $d", "lw{||u} $d", "ld $d", "flw $D", "fld $D"};
    static const char *const stores[] = {"sb $s", "sh $s", "sw $s", "sd $s", "fsw $S", "fsd $S"};
    static const unsigned sizes[] = {1, 2, 4, 8, 4, 8};
    unsigned kind = below(g, one_in(g, 3) ? 6 : 4);
    unsigned offset = below(g, reach);
    if (!one_in(g, 6)) offset &= -sizes[kind];
    emit(g, "%s, %u(x%u)", (one_in(g, 2) ? loads : stores)[kind], offset, pointer);
}

static void emit_fence(struct generator *g) {
    emit(g, "{fence|fence|fence.tso|fence r, r|fence w, w|fence w, r|fence r, rw|fence rw, w}");
}

void memory_block(struct generator *g) {
    unsigned pointers[3];
    for (unsigned i = 0; i < 3; i++) pointers[i] = point_into_arena(g, 0, ARENA_DATA_PAGES, one_in(g, 6) ? 1 : 8);
    for (unsigned count = 4 + below(g, 16); count > 0; count--) {
        unsigned pointer = pointers[below(g, 3)];
        switch (below(g, 16)) {
        case 0:
            emit(g, "slli x%u, $s, 51; srli x%u, x%u, 51; sh3add x%u, x%u, gp", pointer, pointer, pointer, pointer,
                 pointer);
            break;
        case 1: emit(g, "ori x0, x%u, 32 * $5 + {0|1|3}", pointer); break;  // Zicbop's prefetches.
        case 2:
        case 3:
        case 4: emit_integer(g); break;
        default: emit_access(g, pointer, one_in(g, 4) ? 256 : 24);
        }
        if (one_in(g, 64)) emit_fence(g);
    }
}

static void emit_amo(struct generator *g, unsigned pointer) {
    emit(g, "amo{swap|add|xor|and|or|min|max|minu|maxu}.{w|d}{||.aq|.rl|.aqrl} $d, $s, (x%u)", pointer);
}

// A constrained loop, which must end however many harts run it.
static void emit_increment(struct generator *g, unsigned pointer) {
    uint32_t pinned = g->pinned;
    unsigned value = pin_register(g);
    char size = "wd"[below(g, 2)];
    emit(g, "1: lr.%c{|.aq} x%u, (x%u); addi x%u, x%u, 1", size, value, pointer, value, value);
    emit(g, "sc.%c{|.rl} x%u, x%u, (x%u); bnez x%u, 1b", size, value, value, pointer, value);
    g->pinned = pinned;
}

void atomic_block(struct generator *g) {
    if (g->portable && g->paged) return;
    unsigned alignment = one_in(g, 12) && !g->portable ? 2 : 8;
    unsigned usual = point_into_arena(g, 0, ARENA_DATA_PAGES, alignment);
    unsigned other = point_into_arena(g, 0, ARENA_DATA_PAGES, 8);
    for (unsigned count = 2 + below(g, 8); count > 0; count--) {
        unsigned pointer = one_in(g, 4) ? other : usual;
        switch (below(g, g->portable ? 4 : 8)) {
        case 0: emit_amo(g, pointer); break;
        case 1: emit_increment(g, pointer); break;
        case 2: emit_access(g, pointer, 8); break;
        case 3: emit_integer(g); break;
        case 4: emit(g, "lr.{w|d}{||.aq|.aqrl} $d, (x%u)", pointer); break;
        case 5: emit(g, "lr.d $d, (x%u); sc.d $d, $s, (x%u); sc.d $d, $s, (x%u)", usual, other, usual); break;
        default: emit(g, "sc.{w|d}{||.rl|.aqrl} $d, $s, (x%u)", pointer);
        }
    }
}

// All harts work on a few words of a few lines, where the last word of one line meets the next.
void sharing_block(struct generator *g) {
    unsigned pointers[3];
    for (unsigned i = 0; i < 3; i++) emit(g, "lla x%u, shared + {0|0|8|56|64|128|512}", pointers[i] = pin_register(g));
    if (g->vlen) emit(g, "vsetivli x0, 1 + $3, {e8|e32|e64}, m1, tu, mu");
    emit(g, "li x30, {1|2|4|8}");
    puts("4:");
    for (unsigned count = 3 + below(g, 10); count > 0; count--) {
        unsigned pointer = pointers[below(g, 3)];
        switch (below(g, 12)) {
        case 0: emit_amo(g, pointer); break;
        case 1: emit_increment(g, pointer); break;
        case 2: emit_fence(g); break;
        case 3: emit_integer(g); break;
        case 4: emit(g, "addi $d, $s, $i; sd $=, (x%u)", pointer); break;
        case 5:
            if (g->vlen) emit(g, "v{l|s}e{8|32|64}.v v{8|16}, (x%u)", pointer);
            break;
        default: emit_access(g, pointer, 12);
        }
    }
    emit(g, "addi x30, x30, -1; bnez x30, 4b");
}

// Accesses and jumps that fault in any mode, and accesses to devices.
void wild_block(struct generator *g) {
    const uint64_t addresses[] = {0x1000, FLYNN_RAM_BASE - 4, UINT64_C(1) << 38, UINT64_C(1) << 32 | FLYNN_RAM_BASE,
                                  UINT64_MAX - 3};
    unsigned pointer = pin_register(g);
    uint64_t malformed = WINDOW + ((uint64_t)(1 + below(g, MALFORMED_REGIONS)) << 21);
    if (one_in(g, 3)) {
        emit(g, "li x%u, %#x", pointer, FLYNN_CLINT_BASE + 4 * below(g, g->harts));
        if (one_in(g, 2)) emit(g, "sw $s, (x%u)", pointer);
        emit(g, "{lw|lw|lwu|lb} $d, {0|0|0|1}(x%u)", pointer);
        if (one_in(g, 4)) emit(g, "amoor.w $d, x0, (x%u)", pointer);
        return;
    }
    emit(g, "li x%u, %#" PRIx64, pointer, one_in(g, 2) ? malformed : addresses[below(g, 5)]);
    emit(g, "ori x0, x%u, {0|1|3}", pointer);
    if (one_in(g, 2)) emit(g, "{mul|div} $d, $s, $s");
    if (one_in(g, 4))
        emit(g, "jalr $d, (x%u)", pointer);
    else if (one_in(g, 4))
        emit_amo(g, pointer);
    else if (g->vlen && one_in(g, 3))
        emit(g, "vsetivli x0, $2, e32, m1, tu, mu; v{le32|le32ff|se32}.v v8, (x%u){|, v0.t}", pointer);
    else
        emit_access(g, pointer, 1);
    emit_integer(g);
}

// Runs the instruction that lies across two pages of the arena, or rewrites the immediate of one just ahead.
void code_block(struct generator *g) {
    g->pinned |= 1U << 1;
    unsigned pointer = pin_register(g);
    if (one_in(g, 2)) {
        emit(g, "li x%u, ARENA_EDGE - 6 + {0|4|8}; add x%u, x%u, gp; jalr x%u", pointer, pointer, pointer, pointer);
        return;
    }
    unsigned half = pin_register(g);
    emit(g, "lla x%u, 1f; xor x%u, x31, $s; sh x%u, 2(x%u)", pointer, half, half, pointer);
    if (g->portable || !one_in(g, 4)) emit(g, "fence.i");
    if (one_in(g, 2)) emit_integer(g);
    emit(g, ".option push; .option norvc; 1: lui $d, 0; .option pop");
    emit_integer(g);
}
