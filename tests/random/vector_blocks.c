// Blocks of vector instructions. They are dealt from shuffled decks of every legal combination of
// instruction, element width and mask, so that few are needed to reach them all.
#include "combinations.h"
#include "generator.h"
#include "queue.h"
#include "vector.h"

#include <inttypes.h>
#include <stdio.h>

// Keeps strided and indexed accesses within the arena.
enum { FIRST_PAGE = 5, PAGES = 5, REACH = 4 * 4096 };

struct deck {
    uint32_t patterns[MAX_COMBINATIONS / 4];
    unsigned count, next;
};

// By element width, then for computation or for memory.
struct decks {
    struct deck deck[4][2];
};

static void swap(uint32_t *a, uint32_t *b) {
    uint32_t old = *a;
    *a = *b;
    *b = old;
}

// An unordered sum has many right results, and QEMU 7.2 can abort on a conversion that truncates.
static bool is_portable(uint32_t pattern) {
    return opcode_of(pattern) != OP_V || !(ref_vector_lookup(pattern)->traits & (TRUNCATES | UNORDERED));
}

// The shuffle is always the same. Consecutive seeds cut the decks about as far apart as a program deals.
struct decks *shuffle_decks(bool portable, uint64_t seed) {
    enum { CUT = 67 };
    struct generator fixed = {0};
    static struct combination all[MAX_COMBINATIONS];
    struct decks *decks = allocate(sizeof *decks);
    for (size_t i = list_combinations(all); i-- > 0;) {
        if (portable && !is_portable(all[i].pattern)) continue;
        struct deck *deck = &decks->deck[all[i].sew_code][opcode_of(all[i].pattern) != OP_V];
        deck->patterns[deck->count] = all[i].pattern;
        swap(&deck->patterns[deck->count], &deck->patterns[below(&fixed, deck->count + 1)]);
        deck->next = (unsigned)(seed * CUT % ++deck->count);
    }
    return decks;
}

// Most are in the group of a recent destination, at any place in it.
static unsigned v_register(struct generator *g) {
    unsigned number = one_in(g, 3) ? below(g, 32) : g->recent_v[below(g, RECENT_REGISTERS)];
    if (one_in(g, 4)) number ^= below(g, 8);
    return number & -(1U << below(g, 4));
}

// Returns 0 if it finds no registers that make the pattern legal.
static uint32_t choose_registers(struct generator *g, uint32_t pattern, unsigned vtype) {
    for (unsigned tries = 0; tries < 40; tries++) {
        unsigned vd = v_register(g);
        unsigned vs2 = v_register(g);
        unsigned vs1 = funct3_of(pattern) == OPIVI ? below(g, 32) : v_register(g);
        uint32_t instruction = pattern | (r_type(0, 0, 0, vd, vs1, vs2) & operand_fields(pattern));
        if (ref_vector_is_legal(vtype, instruction)) return instruction;
    }
    return 0;
}

static uint32_t deal(struct generator *g, unsigned vtype, bool memory) {
    struct deck *deck = &g->decks->deck[bits(vtype, 4, 3)][memory];
    for (unsigned ahead = 0;; ahead++) {
        uint32_t *pattern = &deck->patterns[(deck->next + ahead) % deck->count];
        uint32_t instruction = choose_registers(g, *pattern, vtype);
        if (!instruction) continue;
        swap(pattern, &deck->patterns[deck->next++ % deck->count]);
        return instruction;
    }
}

static uint32_t with_field(uint32_t instruction, unsigned low, unsigned value) {
    return (uint32_t)merge(instruction, value << low, 31U << low);
}

static void emit_word(struct generator *g, uint32_t instruction) {
    char name[32];
    name_vector_instruction(instruction, name, sizeof name);
    emit(g, ".insn %#010x  # %s", instruction, name);
}

static enum pool floating_pool(unsigned width) { return width == 64 ? POOL_DOUBLES : POOL_FLOATS; }

// Fresh values keep a long chain from decaying into zeros and NaNs.
static void refresh(struct generator *g, struct group group, enum pool pool) {
    uint32_t pinned = g->pinned;
    if (group.registers)
        emit(g, "vl%ure{8|16|32|64}.v v%u, (x%u)", group.registers, group.first, point_into_pool(g, pool));
    g->pinned = pinned;
}

static void refresh_operands(struct generator *g, const struct vector_op *op) {
    const struct group groups[] = {op->vs2, op->vs1, op->vd};
    for (unsigned i = 0; i < 3; i++) {
        enum pool pool = groups[i].width == 64 ? POOL_INTEGERS : one_in(g, 2) ? POOL_BITS : POOL_NARROW_INTEGERS;
        if (op->floating && !(op->row->traits & INTEGER_A)) pool = floating_pool(groups[i].width);
        if (op->row->operation == V_GATHER && i == 1) pool = POOL_INDICES;
        if (one_in(g, i == 2 ? 8 : op->floating ? 2 : 4)) refresh(g, groups[i], pool);
    }
}

static unsigned scalar_operand(struct generator *g, const struct vector_op *op, unsigned vlmax) {
    if (one_in(g, 4)) return op->floating ? f_source(g) : x_source(g);
    unsigned source = op->floating ? f_destination(g) : x_destination(g);
    uint32_t pinned = g->pinned;
    if (op->floating) {
        emit(g, "fl%c f%u, (x%u)", op->sew == 64 ? 'd' : 'w', source, point_into_pool(g, floating_pool(op->sew)));
        if (one_in(g, 4)) emit(g, "f{add|mul|div}.%c f%u, f%u, $S", op->sew == 64 ? 'd' : 's', source, source);
    } else if (op->row->operation >= V_GATHER) {
        emit(g, "li x%u, %u", source, below(g, vlmax + 2));
    } else {
        emit(g, "ld x%u, (x%u)", source, point_into_pool(g, one_in(g, 2) ? POOL_INTEGERS : POOL_NARROW_INTEGERS));
    }
    g->pinned = pinned;
    return source;
}

static void emit_computation(struct generator *g, unsigned vtype) {
    uint32_t instruction = deal(g, vtype, false);
    struct vector_op op;
    ref_decode_vector_op(vtype, instruction, &op);
    refresh_operands(g, &op);
    if (funct3_of(instruction) >= OPIVX) {
        instruction = with_field(instruction, 15, scalar_operand(g, &op, (unsigned)vlmax_of(g->vlen, vtype)));
    }
    if (op.row->vd == UNUSED) instruction = with_field(instruction, 7, x_destination(g));
    remember(op.row->vd != UNUSED ? g->recent_v : op.floating ? g->recent_f : g->recent_x, rd_of(instruction));
    emit_word(g, instruction);
}

// Fills the index group with small offsets, under the vtype that has its width and the same vl.
static void prepare_indices(struct generator *g, unsigned vtype, const struct vector_access *access,
                            unsigned alignment) {
    unsigned code = (unsigned)__builtin_ctz(access->index.width / 8);
    unsigned index_vtype = code << 3 | (vtype + code - bits(vtype, 4, 3)) % 8;
    unsigned limit = pin_register(g);
    refresh(g, access->index, POOL_BITS);
    emit(g, "vsetvli x0, x0, %#x; li x%u, {%u|255|63} & -%u", index_vtype, limit, REACH - 1, alignment);
    emit(g, "vand.vx v%u, v%u, x%u; vsetvli x0, x0, %#x", access->index.first, access->index.first, limit, vtype);
}

static void emit_vector_access(struct generator *g, unsigned vtype, unsigned near) {
    uint32_t plain = r_type(one_in(g, 2) ? LOAD_FP : STORE_FP, 0, 0, 0, 0, 0);
    plain |= (bits(vtype, 4, 3) ? bits(vtype, 4, 3) + 4 : 0) << 12 | (uint32_t)!one_in(g, 4) << 25;
    uint32_t instruction = one_in(g, 3) ? choose_registers(g, plain, vtype) : 0;
    if (!instruction) instruction = deal(g, vtype, true);
    struct vector_access access;
    ref_decode_vector_access(vtype, instruction, &access);

    uint32_t pinned = g->pinned;
    unsigned alignment = one_in(g, 6) ? 1 : access.data.width / 8;
    unsigned pointer = one_in(g, 2) ? near : point_into_arena(g, FIRST_PAGE, PAGES, alignment);
    if (access.mode == INDEXED) prepare_indices(g, vtype, &access, alignment);
    if (access.mode == STRIDED) {
        unsigned stride = pin_register(g);
        unsigned most = one_in(g, 2) ? 12 : REACH / (1 + (unsigned)vlmax_of(g->vlen, vtype));
        emit(g, "li x%u, {||-}%u", stride, below(g, most) & -alignment);
        instruction = with_field(instruction, 20, stride);
    }
    if (one_in(g, 10) && !g->portable) emit(g, "csrwi vstart, $%c", "25"[below(g, 2)]);
    if (!access.store) remember(g->recent_v, rd_of(instruction));
    emit_word(g, with_field(instruction, 15, pointer));
    if (access.mode == FIRST_FAULT) emit(g, "csrr $d, vl");
    g->pinned = pinned;
}

static unsigned emit_configuration(struct generator *g) {
    unsigned vtype = 0;
    do vtype = below(g, 256) & (one_in(g, 3) ? 0xd8 : 0xff);
    while (!ref_vtype_is_legal(vtype));
    unsigned vlmax = (unsigned)vlmax_of(g->vlen, vtype);
    unsigned length = one_in(g, 24)  ? 0
                      : one_in(g, 3) ? vlmax - 1 + below(g, 3)
                                     : 1 + below(g, one_in(g, 2) ? vlmax : 12);
    uint32_t pinned = g->pinned;
    unsigned wanted = pin_register(g);
    if (length < 32 && one_in(g, 2))
        emit(g, "vsetivli $d, %u, %#x", length, vtype);
    else if (one_in(g, 8))
        emit(g, "vsetvli x%u, x0, %#x", wanted, vtype);
    else if (one_in(g, 4))
        emit(g, "li x30, %#x; li x%u, %u; vsetvl $d, x%u, x30", vtype, wanted, length, wanted);
    else
        emit(g, "li x%u, %u; vsetvli $d, x%u, %#x", wanted, length, wanted, vtype);
    g->pinned = pinned;
    return vtype;
}

void vector_block(struct generator *g) {
    static const enum pool masks[] = {POOL_BITS, POOL_BITS, POOL_INTEGERS, POOL_INDICES};
    unsigned near = point_into_arena(g, FIRST_PAGE, PAGES, 8);
    if (one_in(g, 2)) refresh(g, (struct group){.first = 0, .registers = 1}, masks[below(g, 4)]);
    unsigned vtype = emit_configuration(g);
    for (unsigned count = 4 + below(g, 12); count > 0; count--) {
        switch (below(g, 24)) {
        case 0:
        case 1: vtype = emit_configuration(g); break;
        case 2:
        case 3: emit_access(g, near, 64); break;
        case 4: emit_integer(g); break;
        case 5: emit(g, "csrr{w|w|s}i $d, {vxrm|vxsat|vcsr|fflags}, %s", g->portable ? "$2" : "$3"); break;
        default:
            if (one_in(g, 2))
                emit_vector_access(g, vtype, near);
            else
                emit_computation(g, vtype);
        }
    }
    if (one_in(g, 3)) emit(g, "csrrwi $d, {fflags|vxsat}, 0");
}

// A real instruction whose groups crowd together, legally or not.
static void emit_crowded(struct generator *g, unsigned vtype) {
    const struct deck *deck = &g->decks->deck[bits(vtype, 4, 3)][one_in(g, 4)];
    uint32_t pattern = deck->patterns[below(g, deck->count)];
    unsigned vd = v_register(g);
    unsigned vs1 = vd ^ below(g, 1U << below(g, 4));
    unsigned vs2 = vd ^ below(g, 1U << below(g, 4));
    uint32_t instruction = pattern | (r_type(0, 0, 0, vd, vs1, vs2) & operand_fields(pattern));
    bool harmless = opcode_of(pattern) == OP_V ? ref_vector_lookup(pattern)->vd != UNUSED
                                               : !ref_vector_is_legal(vtype, instruction);
    if (harmless) emit(g, "lla x29, 1f; .4byte %#010x; 1:", instruction);
}

// Any vtype, then any word of OP-V or a reserved load or store.
void vector_encoding_block(struct generator *g) {
    unsigned vtype = emit_configuration(g);
    for (unsigned count = 0; count < 6; count++) emit_crowded(g, vtype);
    emit(g, "lla x29, 9f");
    if (one_in(g, 4)) {
        vtype = below(g, one_in(g, 4) ? 2048 : 64);
        emit(g, "vsetvli $d, {x0|x10}, %#x; csrr $d, vtype; csrr $d, vl", vtype);
        if (one_in(g, 2)) emit(g, "vsetvl $d, $s, $s; csrr $d, vtype");
        vtype = 0x100;  // Unknown.
    }
    if (one_in(g, 16)) emit(g, "csrw vstart, $s; csrr $d, vstart");
    for (unsigned count = 0; count < 2;) {
        uint32_t word = (uint32_t)random_bits(g);
        if (one_in(g, 2)) word &= ~r_type(0, 0, 0, 7, 7, 7) | (uint32_t)random_bits(g);
        word = (word & ~0x7fU) | (one_in(g, 4) ? (one_in(g, 2) ? LOAD_FP : STORE_FP) : OP_V);
        if (opcode_of(word) != OP_V && one_in(g, 2)) word &= ~(1U << 28 | 7U << 20);
        bool writes_x = is_vset(word) || bits(word, 31, 26) == 0x10;
        if (writes_x) word = with_field(word, 7, x_destination(g));
        if (opcode_of(word) != OP_V && (!is_vector(word) || vtype > 0xff || ref_vector_is_legal(vtype, word))) continue;
        emit(g, ".4byte %#010x", word);
        if (is_vset(word)) return;
        count++;
    }
}
