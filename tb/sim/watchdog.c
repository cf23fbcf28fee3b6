#include <inttypes.h>

#include "state.h"

// A timer set further off than this, days of simulation, has been parked.
static const uint64_t timer_horizon = UINT64_C(1) << 38;

enum plight { WORKING, ASLEEP, SPINNING, TRAPPING, STALLED };

static bool jumps_to_itself(const struct flynn_sim *sim, uint64_t pc) {
    uint32_t instruction = 0;
    if (!ram_contains(pc, sizeof instruction) || !program_is_constant(&sim->program, pc)) return false;
    ram_read(&sim->ram, pc, &instruction, sizeof instruction);
    return instruction == 0x0000006f || (uint16_t)instruction == 0xa001;
}

static enum plight plight_of(const struct flynn_sim *sim, const struct watchdog *before, unsigned hart) {
    const struct watchdog *now = &sim->watchdog;
    const bool trapped = now->harts[hart].traps != before->harts[hart].traps;
    if (now->harts[hart].retired == before->harts[hart].retired)
        return trapped ? TRAPPING : sim->pins.status_cause[hart] == CORE_SLEEP ? ASLEEP : STALLED;
    const uint64_t pc = now->harts[hart].pc;
    return !trapped && pc == before->harts[hart].pc && jumps_to_itself(sim, pc) ? SPINNING : WORKING;
}

static bool may_be_woken(const struct flynn_sim *sim, const struct watchdog *before, unsigned hart) {
    const uint64_t *compare = model_variable(sim->model, "devices.clint", "mtimecmp_q");
    const uint8_t *uart_enables = model_variable(sim->model, "devices.uart", "interrupt_enable_q");
    const uint64_t just_now = *sim->pins.mtime - 100;  // An interrupt takes a few cycles to be seen.
    return compare[hart] - just_now < timer_horizon || (*uart_enables % 2 == 1 && !sim->peripherals.input_ended) ||
           sim->watchdog.messages != before->messages;
}

static void describe(struct flynn_sim *sim, unsigned hart, enum plight plight) {
    const uint64_t pc = sim->pins.status_pc[hart];
    const struct counter *cause = &core_counters[sim->pins.status_cause[hart] % CAUSES];
    failure_append(&sim->failure, "\n  hart %u at pc 0x%" PRIx64, hart, pc);
    if (program_symbol_at(&sim->program, pc) != NULL) {
        char place[256];
        program_describe(&sim->program, pc, place, sizeof place);
        failure_append(&sim->failure, " <%s>", place);
    }
    if (plight == WORKING) failure_append(&sim->failure, " is running");
    if (plight == ASLEEP) failure_append(&sim->failure, " is asleep in wfi, waiting for an interrupt");
    if (plight == SPINNING) failure_append(&sim->failure, " jumps to itself, waiting for an interrupt");
    if (plight == TRAPPING)
        failure_append(&sim->failure, " traps again and again: its trap vector holds no handler that can run");
    if (plight == STALLED) failure_append(&sim->failure, " is waiting (%s): %s", cause->name, cause->description);
}

static void look(struct flynn_sim *sim) {
    struct watchdog *now = &sim->watchdog;
    const uint64_t *counts = sim_counts(sim);
    now->cycle = sim->cycle;
    now->lines_moved = sim->memory_port.lines_read + sim->memory_port.lines_written;
    counters_sum(&sim->counters, counts, ANY_TILE, "messages", &now->messages);
    for (unsigned hart = 0; hart < sim->harts; hart++) {
        now->harts[hart].pc = sim->pins.status_pc[hart];
        now->harts[hart].retired = counters_of_core(&sim->counters, counts, hart)[CORE_RETIRED];
        now->harts[hart].traps = counters_of_core(&sim->counters, counts, hart)[CORE_TRAPS];
    }
}

bool watchdog_finds_hang(struct flynn_sim *sim) {
    if (sim->settings.hang_cycles == 0 || sim->cycle - sim->watchdog.cycle < sim->settings.hang_cycles) return false;
    const struct watchdog before = sim->watchdog;
    look(sim);
    if (sim->watchdog.lines_moved != before.lines_moved) return false;
    // Others may spin, waiting for a hart that the hardware has stopped.
    bool any_stalled = false, any_alive = false;
    for (unsigned hart = 0; hart < sim->harts; hart++) {
        const enum plight plight = plight_of(sim, &before, hart);
        any_stalled |= plight == STALLED;
        any_alive |= plight == WORKING || (plight <= SPINNING && may_be_woken(sim, &before, hart));
    }
    if (any_alive && !any_stalled) return false;
    fail(&sim->failure, "hang: %s progress from cycle %" PRIu64 " to %" PRIu64,
         any_alive ? "a hart has made no" : "no hart has made", before.cycle, sim->cycle);
    for (unsigned hart = 0; hart < sim->harts; hart++) describe(sim, hart, plight_of(sim, &before, hart));
    return true;
}
