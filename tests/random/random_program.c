// Writes a random program, as assembly for harness.S, to standard output.
//
//   random_program KIND SEED HARTS VLEN PASSES [portable]
//
// KIND is scalar, sharing or vector. VLEN is 0 without a vector unit. The first line names settings to run
// the program with. A portable program prints a signature of the registers after each block.
#include "generator.h"

#include <flynn/config.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum kind { SCALAR, SHARING, VECTOR, KINDS };

// The program runs in stretches, each repeated PASSES times, so that both cold and warm caches and predictors are met.
enum { STRETCHES = 12, BLOCKS_IN_STRETCH = 24 };

static const struct block {
    void (*emit)(struct generator *g);
    const char *name;
    unsigned weights[KINDS];
    bool portable, needs_vector;
} blocks[] = {
    {integer_block, "integer", {16, 4, 2}, true, false},
    {floating_block, "floating", {14, 2, 3}, true, false},
    {branch_block, "branch", {12, 4, 2}, true, false},
    {loop_block, "loop", {8, 3, 1}, true, false},
    {encoding_block, "encoding", {4, 1, 0}, true, false},
    {memory_block, "memory", {16, 10, 3}, true, false},
    {atomic_block, "atomic", {5, 3, 1}, true, false},
    {sharing_block, "sharing", {1, 50, 2}, false, false},
    {wild_block, "wild", {4, 3, 2}, false, false},
    {code_block, "code", {4, 2, 1}, true, false},
    {csr_block, "csr", {8, 2, 3}, true, false},
    {dirtying_block, "dirtying", {3, 0, 3}, false, false},
    {enabling_block, "enabling", {2, 1, 1}, false, false},
    {system_block, "system", {3, 1, 1}, true, false},
    {environment_block, "environment", {4, 2, 4}, true, false},
    {vector_block, "vector", {0, 4, 80}, true, true},
    {vector_encoding_block, "vector encoding", {0, 0, 8}, false, true},
};

static const struct block *choose_block(struct generator *g, enum kind kind) {
    for (;;) {
        const struct block *block = &blocks[below(g, sizeof blocks / sizeof *blocks)];
        bool possible = (block->portable || !g->portable) && (g->vlen || !block->needs_vector);
        if (possible && below(g, 100) < block->weights[kind]) return block;
    }
}

static void enter_machine_mode(void) { puts("    lla x29, 9f; ecall\n9:"); }

static void emit_block(struct generator *g, const struct block *block, unsigned number) {
    if (block->emit == environment_block) enter_machine_mode();
    printf("hart%u_block%u:  # %s\n    lla x29, 9f\n", g->hart, number, block->name);
    g->pinned = 0;
    block->emit(g);
    puts("9:");
    if (g->portable) printf("    li x30, %u; lla x29, 9f; j checkpoint\n9:\n", number);
}

static void emit_body(struct generator *g, enum kind kind) {
    static const struct block opening = {environment_block, "environment", {0}, true, false};
    printf("hart%u:\n", g->hart);
    for (unsigned number = 0; number < 32; number++) {
        emit(g, "li x30, %#" PRIx64 "; fmv.d.x f%u, x30", random_value(g, POOL_DOUBLES), number);
        if (!bit(RESERVED_REGISTERS, number)) emit(g, "li x%u, %#" PRIx64, number, random_value(g, POOL_INTEGERS));
    }
    if (g->vlen) emit(g, "vsetivli x0, 1, e8, m1, tu, mu");
    for (unsigned number = 0; number < 32 && g->vlen; number += 8)
        emit(g, "lla x30, pool + 512 * $5; vl8r.v v%u, (x30)", number);

    for (unsigned stretch = 0, number = 0; stretch < STRETCHES; stretch++) {
        printf("    li x31, %u\n8:\n", g->passes);
        emit_block(g, &opening, number++);
        for (unsigned i = 1; i < BLOCKS_IN_STRETCH; i++) emit_block(g, choose_block(g, kind), number++);
        puts("    addi x31, x31, -1; beqz x31, 7f; j 8b\n7:");
    }
    enter_machine_mode();
    puts("    tail finish");
}

// Each setting has its default half of the time.
static void print_setting(struct generator *g, const char *name, const char *values) {
    if (one_in(g, 2)) return;
    unsigned count = 1;
    for (const char *at = values; *at; at++) count += *at == ' ';
    for (unsigned skipped = below(g, count); skipped > 0; skipped--) values = strchr(values, ' ') + 1;
    printf(" %s=%.*s", name, (int)strcspn(values, " "), values);
}

static void emit_program(struct generator *g, enum kind kind) {
    printf("// memory_jitter=on memory_latency=%u", 1 + below(g, 40));
#define PRINT_SETTING(name, first_bit, bits, preset, values) print_setting(g, #name, values);
    FLYNN_SETTINGS(PRINT_SETTING)
    printf("\n#define HARTS %u\n#define PORTABLE %d\n#define VLEN %u\n", g->harts, g->portable, g->vlen);
    puts("#include \"harness.S\"\n    .org AT_POOL\npool:");
    for (unsigned pool = 0; pool < POOL_SECTIONS; pool++) emit_values(g, pool, POOL_SECTION_BYTES);
    for (unsigned hart = 0; hart < g->harts; hart++) {
        printf("    .org AT_ARENAS + ARENA_BYTES * %u", hart);
        for (unsigned page = 0; page < ARENA_DATA_PAGES; page++) emit_values(g, page % POOL_SECTIONS, 4096);
        printf("    edge %u\n", hart);
    }
    printf("    .org AT_ARENAS + ARENA_BYTES * %u\nbodies:\n", g->harts);
    for (unsigned hart = 0; hart < g->harts; hart++) printf("    .quad hart%u\n", hart);
    for (g->hart = 0; g->hart < g->harts; g->hart++) emit_body(g, kind);
}

int main(int argc, char **argv) {
    static const char *const kinds[] = {"scalar", "sharing", "vector"};
    enum kind kind = SCALAR;
    while (argc >= 6 && kind < KINDS && strcmp(argv[1], kinds[kind]) != 0) kind++;
    if (argc < 6 || kind == KINDS) {
        fputs("usage: random_program scalar|sharing|vector SEED HARTS VLEN PASSES [portable]\n", stderr);
        return EXIT_FAILURE;
    }
    uint64_t seed = strtoull(argv[2], NULL, 10);
    struct generator g = {.state = seed * KINDS + kind,
                          .harts = (unsigned)strtoul(argv[3], NULL, 10),
                          .vlen = kind == SCALAR ? 0 : (unsigned)strtoul(argv[4], NULL, 10),
                          .passes = (unsigned)strtoul(argv[5], NULL, 10),
                          .portable = argc > 6};
    g.state = random_bits(&g);
    g.decks = shuffle_decks(g.portable, seed);
    emit_program(&g, kind);
    free(g.decks);
    return fflush(stdout) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
