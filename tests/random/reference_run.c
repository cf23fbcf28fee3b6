// Runs programs on the reference model alone: one hart, RAM, and HTIF's exit and console.
// Devices read as zero and raise no interrupt.
//
//   reference_run [--unreached] VLEN PROGRAM.elf...
//
// With --unreached it then lists the vector combinations that no program completed with vl > 0.
#include "combinations.h"
#include "hart.h"
#include "program.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { STEP_LIMIT = 100000000 };

struct machine {
    struct ram ram;
    unsigned vlen;
    uint64_t tohost;
    uint64_t command;  // The last that was neither zero nor for the console.
    uint8_t v[32 * REF_MAX_VLEN / 8];
};

struct coverage {
    size_t count;
    struct combination missing[MAX_COMBINATIONS];
};

static uint64_t read_word(void *context, uint32_t address) {
    uint64_t word = 0;
    if (ram_contains(address, sizeof word)) ram_read(&((struct machine *)context)->ram, address, &word, sizeof word);
    return word;
}

static uint16_t fetch(void *context, uint32_t address) {
    return (uint16_t)(read_word(context, address & ~7U) >> address % 8 * 8);
}

static bool load(void *context, struct ref_access access, uint64_t *data) {
    *data = read_word(context, access.address);
    return true;
}

static void store(void *context, struct ref_access access, uint64_t data) {
    enum { CONSOLE_WRITE = 0x0101 };
    struct machine *machine = context;
    uint64_t word = merge(read_word(context, access.address), data, byte_lanes(access.mask));
    if (access.address == machine->tohost && word >> 48 == CONSOLE_WRITE)
        putchar((uint8_t)word);
    else if (access.address == machine->tohost)
        machine->command = word;
    else if (access.kind != REF_DEVICE)
        ram_write(&machine->ram, access.address, &word, sizeof word);
}

static bool always(void *context, uint32_t address) { return (void)context, (void)address, true; }
static uint64_t zero(void *context, unsigned number) { return (void)context, (void)number, 0; }

static void cover(struct coverage *coverage, uint32_t instruction, uint64_t vtype) {
    uint32_t pattern = instruction & ~operand_fields(instruction);
    for (size_t i = 0; i < coverage->count; i++) {
        if (coverage->missing[i].pattern != pattern || coverage->missing[i].sew_code != bits(vtype, 5, 3)) continue;
        coverage->missing[i] = coverage->missing[--coverage->count];
        return;
    }
}

static bool execute(struct machine *machine, uint64_t entry, struct coverage *coverage) {
    static const struct ref_environment environment = {fetch, read_word, load, store, always, zero, NULL};
    struct ref_hart hart = {.environment = &environment, .context = machine, .vlen = machine->vlen, .v = machine->v};
    ref_reset(&hart, entry, 0);
    for (unsigned steps = 0; !machine->command && steps < STEP_LIMIT; steps++) {
        unsigned interrupt = ref_due_interrupt(&hart, 0);
        if (interrupt) ref_take_trap(&hart, CAUSE_INTERRUPT | interrupt, 0);
        ref_step(&hart);
        if (hart.outcome.used_vector_unit && !hart.outcome.trapped && hart.vl)
            cover(coverage, hart.outcome.instruction, hart.vtype);
    }
    return machine->command == 1;
}

static bool run(const char *path, unsigned vlen, struct coverage *coverage) {
    static struct machine machine;
    static struct failure failure;
    struct program program = {0};
    memset(&machine, 0, sizeof machine);
    machine.vlen = vlen;
    bool passed = program_load_elf(&program, &machine.ram, path, &failure);
    if (passed) {
        const struct extent *tohost = program_symbol_named(&program, "tohost");
        machine.tohost = tohost ? tohost->address : 0;
        passed = execute(&machine, program.entry, coverage) ||
                 fail(&failure, "%s ended with tohost = %#" PRIx64, path, machine.command);
    }
    if (!passed) fprintf(stderr, "reference_run: %s\n", failure.text);
    program_release(&program);
    ram_release(&machine.ram);
    return passed;
}

int main(int argc, char **argv) {
    static struct coverage coverage;
    bool covers = argc > 1 && strcmp(argv[1], "--unreached") == 0;
    if (argc < 3 + covers) {
        fputs("usage: reference_run [--unreached] VLEN PROGRAM.elf...\n", stderr);
        return EXIT_FAILURE;
    }
    coverage.count = covers ? list_combinations(coverage.missing) : 0;
    unsigned vlen = (unsigned)strtoul(argv[1 + covers], NULL, 10);
    bool passed = true;
    for (int i = 2 + covers; i < argc; i++) passed &= run(argv[i], vlen, &coverage);

    for (size_t i = 0; i < coverage.count; i++) {
        char name[32];
        const struct combination *missing = &coverage.missing[i];
        name_vector_instruction(missing->pattern, name, sizeof name);
        printf("%s, SEW %u, %s\n", name, 8U << missing->sew_code, bit(missing->pattern, 25) ? "unmasked" : "masked");
    }
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
