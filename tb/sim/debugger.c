// Joins the JTAG server to a run.
#include <stdlib.h>

#include "state.h"

bool flynn_listen_for_jtag(struct flynn_sim *sim, uint16_t *port) {
    if (!sim_is_unstarted(sim, __func__)) return false;
    jtag_destroy(sim->jtag);
    sim->jtag = jtag_create(port, &sim->failure);
    return sim->jtag != NULL;
}

bool debugger_start(struct flynn_sim *sim) {
    sim->first_ram = calloc(1, sizeof *sim->first_ram);
    return (sim->first_ram != NULL && ram_copy(sim->first_ram, &sim->ram)) || fail(&sim->failure, "out of memory");
}

// The debugger resets the system. What was in flight on its ports is lost, and so is what the caches had
// not written back; RAM therefore returns to what was loaded, from which the program can start again.
static void restart(struct flynn_sim *sim) {
    const struct pins *pins = &sim->pins;
    memory_port_init(&sim->memory_port, &sim->ram, &sim->settings, sim->seed);
    *pins->memory_rvalid = *pins->memory_bvalid = false;
    *pins->host_arvalid = *pins->host_awvalid = *pins->host_wvalid = false;
    sim->host_port = (struct host_port){0};
    sim->htif.rung = false;
    sim->htif.step = HTIF_IDLE;
    sim->htif.wanted_characters = 0;
    regions_release(&sim->regions);
    sim->regions = (struct regions){0};
}

bool debugger_serve(struct flynn_sim *sim) {
    if (*sim->pins.debug_reset) restart(sim);
    if (*sim->pins.debug_reset && !sim->was_in_reset) ram_copy(&sim->ram, sim->first_ram);
    sim->was_in_reset = *sim->pins.debug_reset;
    // OpenOCD waits for an answer every few dozen bits, and then sends more at once.
    if (jtag_serve(sim->jtag, &sim->pins)) debugger_poll(sim);
    return jtag_has_commands(sim->jtag) || *sim->pins.debug_reset;
}

void debugger_poll(struct flynn_sim *sim) {
    bool idle = !htif_has_work(&sim->htif);
    for (unsigned hart = 0; hart < sim->harts; hart++) idle &= sim->pins.debug_halted[hart];
    jtag_poll(sim->jtag, idle);
}
