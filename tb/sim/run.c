// The clock loop. A usual cycle looks at a few pins and ticks; all else hangs off `attend` and `do_chores`.
#include <inttypes.h>
#include <string.h>

#include "checking.h"
#include "state.h"

enum { CHORE_CYCLES = 1024, TRANSFER_PATIENCE = 1000000 };

static void end_run(struct flynn_sim *sim, enum flynn_state state, int64_t exit_code) {
    if (sim_has_ended(sim)) return;
    sim->state = state;
    sim->exit_code = exit_code;
}

static bool has_marker(const struct pins *pins) {
    static const uint8_t none[FLYNN_TILES];
    return memcmp(pins->marker_code, none, sizeof none) != 0;
}

static void serve_program(struct flynn_sim *sim) {
    const struct pins *pins = &sim->pins;
    if (*pins->memory_error) {
        fail(&sim->failure, "memory answered with an error for the line at 0x%" PRIx32, sim->memory_port.first_refused);
        end_run(sim, FLYNN_CHECK_FAILED, 0);
    }
    sim->htif.rung |= *pins->doorbell && sim->htif.tohost != 0;
    if (htif_has_work(&sim->htif)) {
        const enum htif_outcome outcome = htif_serve(&sim->htif, &sim->failure);
        if (outcome == HTIF_EXITS) end_run(sim, FLYNN_EXITED, sim->htif.exit_code);
        if (outcome == HTIF_FAILS) end_run(sim, FLYNN_CANNOT_RUN, 0);
    }
    if (*pins->finished) end_run(sim, FLYNN_EXITED, *pins->finish_code);
    if (has_marker(pins) && !regions_mark(sim)) end_run(sim, FLYNN_CANNOT_RUN, 0);
    if (sim->regions.unsettled && !regions_settle(sim)) end_run(sim, FLYNN_CANNOT_RUN, 0);
    if (sim->profile != NULL) profile_sample(sim);
}

static __attribute__((noinline)) void attend(struct flynn_sim *sim) {
    const bool debugging = sim->jtag != NULL && debugger_serve(sim);
    if (!peripherals_serve(&sim->peripherals, &sim->pins, &sim->console, &sim->failure))
        end_run(sim, FLYNN_CANNOT_RUN, 0);
    if (!sim_has_ended(sim)) serve_program(sim);
    if (sim->host_port.busy) host_port_serve(&sim->host_port, &sim->pins);
    sim->attentive = sim->host_port.busy || htif_has_work(&sim->htif) ||
                     peripherals_are_busy(&sim->peripherals, &sim->pins) || sim->regions.unsettled ||
                     sim->profile != NULL || debugging;
}

static __attribute__((noinline)) void do_chores(struct flynn_sim *sim) {
    if (sim_has_ended(sim)) return;
    htif_poll_console(&sim->htif);
    sim->attentive = sim->peripherals.may_poll = true;
    if (sim->ram.exhausted) {
        fail(&sim->failure, "the host has no memory for more of the simulated RAM");
        end_run(sim, FLYNN_CANNOT_RUN, 0);
    } else if (sim->jtag != NULL) {
        debugger_poll(sim);  // A hart that makes no progress may be waiting for the debugger.
    } else if (watchdog_finds_hang(sim)) {
        sim->state = FLYNN_HUNG;
        checking_describe_hang(sim);
    }
}

static inline void step(struct flynn_sim *sim) {
    const struct pins *pins = &sim->pins;
    if (memory_port_has_work(&sim->memory_port, pins)) {
        memory_port_serve(&sim->memory_port, pins, sim->cycle);
        sim->attentive |= *pins->memory_error;
    }
    if (sim->attentive | *pins->doorbell | *pins->external_valid | *pins->uart_transmit_valid | *pins->finished |
        has_marker(pins))
        attend(sim);
    if (!checking_tick(sim)) end_run(sim, FLYNN_CHECK_FAILED, 0);
    if (++sim->cycle % CHORE_CYCLES == 0) do_chores(sim);
}

// What the RTL has finished may not all be checked yet, and a difference in it outranks any other ending.
static void conclude(struct flynn_sim *sim) {
    if (!sim_has_ended(sim) || sim->concluded) return;
    sim_counts(sim);
    sim->final_cycle = sim->cycle;
    sim->concluded = true;
    if (!checking_finish(sim)) sim->state = FLYNN_CHECK_FAILED;
}

enum flynn_state flynn_run(struct flynn_sim *sim, uint64_t cycles) {
    if (sim->state == FLYNN_HUNG) sim->state = FLYNN_RUNNING;
    if (sim->model == NULL && sim->state == FLYNN_RUNNING && !sim_start(sim)) end_run(sim, FLYNN_CANNOT_RUN, 0);
    if (sim->model == NULL) return sim->state;
    checking_select(sim);
    for (; cycles > 0 && sim->state == FLYNN_RUNNING; cycles--) step(sim);
    conclude(sim);
    return sim->state;
}

bool sim_complete(struct flynn_sim *sim, const struct transfer *transfer) {
    checking_select(sim);
    sim->attentive = true;
    uint64_t word = sim->host_port.word;
    for (unsigned waited = 0; transfer->pending && waited < TRANSFER_PATIENCE; waited++) {
        conclude(sim);
        step(sim);
        if (sim->host_port.word != word) waited = 0;
        word = sim->host_port.word;
    }
    conclude(sim);
    if (!transfer->pending) return true;
    sim->host_port = (struct host_port){0};
    end_run(sim, FLYNN_CANNOT_RUN, 0);
    return fail(&sim->failure, "the host port has stopped answering");
}

void flynn_stop(struct flynn_sim *sim, int64_t code) {
    sim->stopped |= !sim_has_ended(sim);
    end_run(sim, FLYNN_EXITED, code);
}

uint64_t flynn_cycles(const struct flynn_sim *sim) { return sim->concluded ? sim->final_cycle : sim->cycle; }

int64_t flynn_exit_code(const struct flynn_sim *sim) {
    switch (sim->state) {
    case FLYNN_EXITED: return sim->exit_code;
    case FLYNN_CANNOT_RUN: return 125;
    case FLYNN_CHECK_FAILED: return 126;
    default: return 124;
    }
}

const uint64_t *sim_counts(struct flynn_sim *sim) {
    if (!sim->concluded && sim->final_counts != NULL) counters_read(&sim->counters, sim->final_counts);
    return sim->final_counts;
}

bool flynn_set_interrupt(struct flynn_sim *sim, unsigned source, bool level) {
    if (source < 1 || source > INTERRUPT_PINS)
        return fail(&sim->failure, "there is no interrupt pin %u; they are 1 to %d", source, INTERRUPT_PINS);
    const unsigned pin = 1U << (source - 1);
    sim->peripherals.interrupts =
        (uint8_t)(level ? sim->peripherals.interrupts | pin : sim->peripherals.interrupts & ~pin);
    sim->attentive = true;
    return true;
}
