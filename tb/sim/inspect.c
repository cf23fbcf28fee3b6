// Looking into a model: its memory, symbols, registers and counters.
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "state.h"

static bool is_ram(struct flynn_sim *sim, uint64_t address, size_t count) {
    return ram_contains(address, count) ||
           fail(&sim->failure, "%zu bytes at 0x%" PRIx64 " are not all in RAM", count, address);
}

bool flynn_read_memory(struct flynn_sim *sim, uint64_t address, void *bytes, size_t count) {
    if (!is_ram(sim, address, count)) return false;
    struct transfer transfer = {0};
    if (sim->model == NULL)
        ram_read(&sim->ram, address, bytes, count);
    else
        host_port_read(&sim->host_port, &transfer, address, bytes, count);
    return !transfer.pending || sim_complete(sim, &transfer);
}

bool flynn_write_memory(struct flynn_sim *sim, uint64_t address, const void *bytes, size_t count) {
    if (!is_ram(sim, address, count)) return false;
    struct transfer transfer = {0};
    if (sim->model == NULL)
        ram_write(&sim->ram, address, bytes, count);
    else
        host_port_write(&sim->host_port, &transfer, address, bytes, count);
    return !transfer.pending || sim_complete(sim, &transfer);
}

bool flynn_find_symbol(struct flynn_sim *sim, const char *name, uint64_t *address) {
    const struct extent *symbol = program_symbol_named(&sim->program, name);
    if (symbol == NULL) return fail(&sim->failure, "the program has no symbol '%s'", name);
    *address = symbol->address;
    return true;
}

const char *flynn_symbol_at(const struct flynn_sim *sim, uint64_t address) {
    const struct extent *symbol = program_symbol_at(&sim->program, address);
    return symbol != NULL ? symbol->name : NULL;
}

static bool can_inspect(struct flynn_sim *sim, unsigned hart) {
    if (sim->final_counts == NULL) return fail(&sim->failure, "the model has not been reset: call flynn_run() first");
    return hart < FLYNN_TILES || fail(&sim->failure, "there is no hart %u: this model has TILES=%d", hart, FLYNN_TILES);
}

// rtl/core/register_file.sv keeps a bank for each write port, and a table of which one is live.
static uint64_t read_register_file(const struct model *model, unsigned hart, const char *file, unsigned long index) {
    char scope[128];
    const int used = snprintf(scope, sizeof scope, "cluster.tiles[%u].tile.hart.%s", hart, file);
    const uint8_t *live = model_variable(model, scope, "live_q");
    snprintf(scope + used, sizeof scope - used, ".banks[%u]", live[index]);
    return ((const uint64_t *)model_variable(model, scope, "values_q"))[index];
}

bool flynn_read_register(struct flynn_sim *sim, unsigned hart, const char *name, uint64_t *value) {
    if (!can_inspect(sim, hart)) return false;
    char *end = NULL;
    const bool numbered = (name[0] == 'x' || name[0] == 'f') && name[1] >= '0' && name[1] <= '9';
    const unsigned long index = numbered ? strtoul(name + 1, &end, 10) : 0;
    if (strcmp(name, "pc") == 0)
        *value = sim->pins.status_pc[hart];
    else if (!numbered || *end != '\0' || index > 31)
        return fail(&sim->failure, "there is no register '%s'; they are pc, x0 to x31 and f0 to f31", name);
    else if (name[0] == 'f')
        *value = read_register_file(sim->model, hart, "core.write_back_stage.f_registers", index);
    else
        *value = index == 0 ? 0 : read_register_file(sim->model, hart, "core.write_back_stage.x_registers", index);
    return true;
}

bool flynn_read_counter(struct flynn_sim *sim, unsigned hart, const char *name, uint64_t *value) {
    return can_inspect(sim, hart) && (counters_sum(&sim->counters, sim_counts(sim), (int)hart, name, value) ||
                                      fail(&sim->failure, "this model has no counter '%s'", name));
}

const char *flynn_disassemble(struct flynn_sim *sim, uint32_t instruction) {
    return disassembler_text(&sim->disassembler, instruction);
}
