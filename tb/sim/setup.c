// The life of a model up to its first cycle: creation, options, loading and reset.
#include <stdlib.h>

#include "checking.h"
#include "state.h"

enum { RESET_CYCLES = 8 };

static void drop_output(void *user, int stream, const void *bytes, size_t count) {
    (void)user, (void)stream, (void)bytes, (void)count;
}

static int no_input(void *user, bool wait) {
    (void)user, (void)wait;
    return FLYNN_END_OF_INPUT;
}

struct flynn_sim *flynn_create(void) {
    struct flynn_sim *sim = calloc(1, sizeof *sim);
    if (sim == NULL) return NULL;
    sim->settings = settings_default();
    sim->seed = 1;
    flynn_set_console(sim, &(struct flynn_console){0});
    syscalls_init(&sim->syscalls, &sim->console, &sim->program);
    if (checking_create(sim)) return sim;
    flynn_destroy(sim);
    return NULL;
}

void flynn_destroy(struct flynn_sim *sim) {
    if (sim == NULL) return;
    checking_destroy(sim);
    model_destroy(sim->model);
    model_destroy(sim->inherited);
    jtag_destroy(sim->jtag);
    if (sim->first_ram != NULL) ram_release(sim->first_ram);
    free(sim->first_ram);
    profile_destroy(sim->profile);
    regions_release(&sim->regions);
    disassembler_release(&sim->disassembler);
    syscalls_release(&sim->syscalls);
    program_release(&sim->program);
    ram_release(&sim->ram);
    free(sim->final_counts);
    free(sim);
}

const char *flynn_error(const struct flynn_sim *sim) { return sim->failure.text; }

bool sim_is_unstarted(struct flynn_sim *sim, const char *what) {
    return sim->model == NULL || fail(&sim->failure, "%s must come before the first cycle", what);
}

bool flynn_set(struct flynn_sim *sim, const char *key, const char *value) {
    return sim_is_unstarted(sim, __func__) && settings_set(&sim->settings, key, value, &sim->failure);
}

static bool has_harts(struct flynn_sim *sim, unsigned harts) {
    return (harts >= 1 && harts <= FLYNN_TILES) ||
           fail(&sim->failure, "cannot start %u harts: this model has TILES=%d", harts, FLYNN_TILES);
}

bool flynn_set_harts(struct flynn_sim *sim, unsigned harts) {
    if (!sim_is_unstarted(sim, __func__) || !has_harts(sim, harts)) return false;
    sim->harts = harts;
    return true;
}

unsigned flynn_harts(const struct flynn_sim *sim) {
    return sim->harts != 0 ? sim->harts : sim->program.harts != 0 ? sim->program.harts : 1;
}

bool flynn_set_seed(struct flynn_sim *sim, uint32_t seed) {
    if (!sim_is_unstarted(sim, __func__)) return false;
    sim->seed = seed;
    return true;
}

bool flynn_set_arguments(struct flynn_sim *sim, size_t count, const char *const *arguments) {
    return sim_is_unstarted(sim, __func__) && syscalls_set_arguments(&sim->syscalls, count, arguments, &sim->failure);
}

bool flynn_share_folder(struct flynn_sim *sim, const char *path) {
    return syscalls_share_folder(&sim->syscalls, path, &sim->failure);
}

bool flynn_load_elf(struct flynn_sim *sim, const char *path) {
    return sim_is_unstarted(sim, __func__) && program_load_elf(&sim->program, &sim->ram, path, &sim->failure);
}

bool flynn_load_binary(struct flynn_sim *sim, const char *path, uint64_t address) {
    return sim_is_unstarted(sim, __func__) &&
           program_load_binary(&sim->program, &sim->ram, path, address, &sim->failure);
}

void flynn_set_console(struct flynn_sim *sim, const struct flynn_console *console) {
    sim->console = *console;
    if (console->write == NULL) sim->console.write = drop_output;
    if (console->read == NULL) sim->console.read = no_input;
}

bool flynn_attach_device(struct flynn_sim *sim, uint64_t base, uint64_t bytes, const struct flynn_device *device) {
    return peripherals_attach(&sim->peripherals, base, bytes, device, &sim->failure);
}

bool flynn_attach_memory(struct flynn_sim *sim, const struct flynn_memory *memory) {
    if (sim->program.images != NULL) return fail(&sim->failure, "memory must be attached before anything is loaded");
    if (memory->read == NULL || memory->write == NULL) return fail(&sim->failure, "a memory needs both its functions");
    sim->ram.attached = *memory;
    return true;
}

bool flynn_enable_profile(struct flynn_sim *sim) {
    if (!sim_is_unstarted(sim, __func__)) return false;
    if (sim->profile == NULL) sim->profile = profile_create();
    return sim->profile != NULL || fail(&sim->failure, "out of memory");
}

bool flynn_take_over(struct flynn_sim *sim, struct flynn_sim *earlier) {
    if (!sim_is_unstarted(sim, __func__)) return false;
    if (earlier->model == NULL || earlier->settings.straps != sim->settings.straps || sim->inherited != NULL)
        return fail(&sim->failure, "a model can take over only one that has run, with the same settings");
    model_interrupt(earlier->model);
    sim->inherited = earlier->model;
    sim->pins = earlier->pins;
    earlier->model = NULL;
    earlier->state = FLYNN_CANNOT_RUN;
    return true;
}

static bool find_htif_word(struct flynn_sim *sim, const char *name, uint64_t *address) {
    const struct extent *symbol = program_symbol_named(&sim->program, name);
    if (symbol == NULL) return true;
    *address = symbol->address;
    return (*address % sizeof(uint64_t) == 0 && ram_contains(*address, sizeof(uint64_t))) ||
           fail(&sim->failure, "the program's %s is not an aligned 8-byte word of RAM", name);
}

static void reset(struct flynn_sim *sim) {
    const struct pins *pins = &sim->pins;
    *pins->harts = (uint8_t)sim->harts;
    *pins->boot_address = (uint32_t)sim->program.entry;
    *pins->device_tree_address = DEVICE_TREE_ADDRESS;
    *pins->tohost_address = (uint32_t)sim->htif.tohost;
    *pins->start_halted = sim->jtag != NULL;
    *pins->rst = true;
    for (unsigned i = 0; i < RESET_CYCLES; i++) model_tick(sim->model);
    *pins->rst = false;
    model_tick(sim->model);  // The top module's register of `rst` falls.
    sim->attentive = true;
    host_port_connect(pins);
    peripherals_connect(&sim->peripherals, pins, sim->settings.memory_jitter != 0);
}

bool sim_start(struct flynn_sim *sim) {
    if (sim->program.entry == 0) return fail(&sim->failure, "no program is loaded");
    sim->harts = flynn_harts(sim);
    if (!has_harts(sim, sim->harts) || !find_htif_word(sim, "tohost", &sim->htif.tohost) ||
        !find_htif_word(sim, "fromhost", &sim->htif.fromhost) || !device_tree_place(sim))
        return false;
    sim->htif.port = &sim->host_port;
    sim->htif.syscalls = &sim->syscalls;
    memory_port_init(&sim->memory_port, &sim->ram, &sim->settings, sim->seed);

    sim->model = sim->inherited != NULL ? sim->inherited : model_create(sim->seed, sim->settings.straps, &sim->pins);
    sim->inherited = NULL;
    if (sim->model == NULL) return fail(&sim->failure, "out of memory");
    counters_find(&sim->counters, sim->model);
    sim->final_counts = calloc(sim->counters.words, sizeof(uint64_t));
    if (sim->final_counts == NULL) return fail(&sim->failure, "out of memory");
    if (!checking_prepare(sim) || (sim->jtag != NULL && !debugger_start(sim))) return false;
    reset(sim);
    return checking_start(sim);
}
