#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <utlist.h>

#include "state.h"

enum { MARKER_BEGIN = 1, MARKER_END = 2 };

void regions_release(struct regions *regions) {
    struct region *region = NULL, *next = NULL;
    LL_CONCAT(regions->visits, regions->totals);
    LL_FOREACH_SAFE(regions->visits, region, next) free(region);
}

// A constant is as it was loaded, so reading it behind the caches disturbs nothing.
static void fetch_name(struct flynn_sim *sim, struct region *visit, uint64_t address) {
    const size_t count = MIN(REGION_NAME_BYTES, (uint64_t)FLYNN_RAM_BASE + FLYNN_RAM_BYTES - address);
    if (!ram_contains(address, 1))
        snprintf(visit->name, sizeof visit->name, "0x%" PRIx64, address);
    else if (program_is_constant(&sim->program, address))
        ram_read(&sim->ram, address, visit->name, count);
    else
        host_port_read(&sim->host_port, &visit->fetch, address, visit->name, count);
}

static bool begin(struct flynn_sim *sim, unsigned hart) {
    struct regions *regions = &sim->regions;
    if (regions->visit_count == MOST_OPEN_REGIONS)
        return fail(&sim->failure, "the program has more than %d timed regions open at once", MOST_OPEN_REGIONS);
    struct region *visit = calloc(1, sizeof *visit + sim->counters.words * sizeof *visit->counts);
    if (visit == NULL) return fail(&sim->failure, "out of memory");
    *visit = (struct region){.hart = hart, .open = true, .visits = 1, .first_cycle = sim->cycle};
    counters_read(&sim->counters, visit->counts);
    fetch_name(sim, visit, sim->pins.marker_value[hart]);
    LL_PREPEND(regions->visits, visit);
    regions->visit_count++;
    return true;
}

static void end(struct flynn_sim *sim, unsigned hart) {
    struct region *visit = sim->regions.visits;
    while (visit != NULL && !(visit->open && visit->hart == hart)) visit = visit->next;
    if (visit == NULL) return;
    const uint64_t *now = sim_counts(sim);
    for (size_t i = 0; i < sim->counters.words; i++) visit->counts[i] = now[i] - visit->counts[i];
    visit->cycles = visit->least_cycles = sim->cycle - visit->first_cycle;
    visit->open = false;
    sim->regions.unsettled = true;
}

bool regions_mark(struct flynn_sim *sim) {
    for (unsigned hart = 0; hart < sim->harts; hart++) {
        if (sim->pins.marker_code[hart] == MARKER_BEGIN && !begin(sim, hart)) return false;
        if (sim->pins.marker_code[hart] == MARKER_END) end(sim, hart);
    }
    return true;
}

// Takes the visit over.
static bool add_to_totals(struct flynn_sim *sim, struct region *visit) {
    struct region *total = sim->regions.totals;
    while (total != NULL && !(total->hart == visit->hart && strcmp(total->name, visit->name) == 0)) total = total->next;
    if (total == NULL) {
        LL_APPEND(sim->regions.totals, visit);
        return ++sim->regions.total_count <= MOST_REGIONS ||
               fail(&sim->failure, "the program names more than %d timed regions", MOST_REGIONS);
    }
    total->visits++;
    total->cycles += visit->cycles;
    total->least_cycles = MIN(total->least_cycles, visit->cycles);
    for (size_t i = 0; i < sim->counters.words; i++) total->counts[i] += visit->counts[i];
    free(visit);
    return true;
}

bool regions_settle(struct flynn_sim *sim) {
    struct regions *regions = &sim->regions;
    regions->unsettled = false;
    for (struct region **link = &regions->visits, *visit = NULL; (visit = *link) != NULL;) {
        if (visit->open || visit->fetch.pending) {
            regions->unsettled |= !visit->open;
            link = &visit->next;
            continue;
        }
        *link = visit->next;
        regions->visit_count--;
        if (!add_to_totals(sim, visit)) return false;
    }
    return true;
}

bool window_is_open(const struct flynn_sim *sim, const struct flynn_window *window, uint64_t recorded) {
    if (sim->concluded || sim->cycle < window->first_cycle || (window->cycles != 0 && recorded >= window->cycles))
        return false;
    if (window->region == NULL || (window->region[0] == '\0' && !sim->program.marks_regions)) return true;
    for (const struct region *visit = sim->regions.visits; visit != NULL; visit = visit->next)
        if (visit->open && (window->region[0] == '\0' || strcmp(visit->name, window->region) == 0)) return true;
    return false;
}
