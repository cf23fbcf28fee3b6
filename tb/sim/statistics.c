// What a run measured, as JSON for programs and as a summary for people.
#include <ctype.h>
#include <inttypes.h>
#include <string.h>

#include "checking.h"
#include "state.h"
#include "text.h"

enum { STATISTICS_FORMAT = 1, SUMMARY_REGIONS = 24 };

#define PARAMETER(name, value) {#name, value},
static const struct parameter {
    const char *name, *value;
} parameters[] = {{"CONFIG", FLYNN_PRESET}, FLYNN_PARAMETERS(PARAMETER){NULL, NULL}};

static json_t *configuration_json(void) {
    json_t *object = json_object();
    for (const struct parameter *parameter = parameters; parameter->name != NULL; parameter++)
        json_object_set_new(object, parameter->name,
                            isdigit((unsigned char)parameter->value[0])
                                ? json_integer(strtol(parameter->value, NULL, 10))
                                : json_string(parameter->value));
    return object;
}

static uint64_t retired_in(const struct flynn_sim *sim, const struct region *region) {
    return counters_of_core(&sim->counters, region->counts, region->hart)[CORE_RETIRED];
}

static json_t *regions_json(const struct flynn_sim *sim) {
    json_t *list = json_array();
    for (const struct region *region = sim->regions.totals; region != NULL; region = region->next) {
        json_t *entry = json_pack("{so si sI sI sI sI sI}", "name", text_json(region->name), "hart", region->hart,
                                  "visits", (json_int_t)region->visits, "cycles", (json_int_t)region->cycles,
                                  "least_cycles", (json_int_t)region->least_cycles, "first_cycle",
                                  (json_int_t)region->first_cycle, "retired", (json_int_t)retired_in(sim, region));
        counters_report(&sim->counters, region->counts, sim->harts, entry);
        json_array_append_new(list, entry);
    }
    return list;
}

char *flynn_statistics(struct flynn_sim *sim) {
    static const char *const states[] = {[FLYNN_RUNNING] = "running",
                                         [FLYNN_EXITED] = "exited",
                                         [FLYNN_HUNG] = "hung",
                                         [FLYNN_CHECK_FAILED] = "check_failed",
                                         [FLYNN_CANNOT_RUN] = "cannot_run"};
    json_t *root =
        json_pack("{si ss sI sI sI so so}", "format", STATISTICS_FORMAT, "state",
                  sim->stopped && sim->state == FLYNN_EXITED ? "stopped" : states[sim->state], "exit_code",
                  (json_int_t)flynn_exit_code(sim), "cycles", (json_int_t)flynn_cycles(sim), "seed",
                  (json_int_t)sim->seed, "config", configuration_json(), "settings", settings_json(&sim->settings));
    counters_report(&sim->counters, sim_counts(sim), sim->harts, root);
    json_object_set_new(root, "memory",
                        json_pack("{sI sI}", "lines_read", (json_int_t)sim->memory_port.lines_read, "lines_written",
                                  (json_int_t)sim->memory_port.lines_written));
    json_object_set_new(root, "regions", regions_json(sim));
    if (sim->profile != NULL) profile_report(sim, root);
    checking_report(sim, root);
    char *text = json_dumps(root, JSON_INDENT(1));
    json_decref(root);
    if (text == NULL) fail(&sim->failure, "out of memory");
    return text;
}

static double ratio(uint64_t part, uint64_t whole) { return whole != 0 ? (double)part / (double)whole : 0; }

// The causes that took a hundredth of the cycles or more, the greatest first.
static void print_causes(const uint64_t *core, size_t most, FILE *out) {
    uint64_t left[CAUSES], cycles = 0;
    for (size_t cause = 0; cause < CAUSES; cause++) cycles += left[cause] = core[cause];
    for (size_t shown = 0; shown < most; shown++) {
        size_t top = 0;
        for (size_t cause = 1; cause < CAUSES; cause++) top = left[cause] > left[top] ? cause : top;
        if (ratio(left[top], cycles) < 0.01) break;
        const char *name = core_counters[top].name, *underscore = strchr(name, '_');
        fprintf(out, "%s%.0f%% %s", shown > 0 ? ", " : "", 100 * ratio(left[top], cycles),
                underscore ? underscore + 1 : name);
        left[top] = 0;
    }
    fputc('\n', out);
}

static void print_row(const char *label, uint64_t cycles, const uint64_t *core, FILE *out) {
    fprintf(out, "  %-28s %11" PRIu64 " %12" PRIu64 " %5.2f  ", label, cycles, core[CORE_RETIRED],
            ratio(core[CORE_RETIRED], cycles));
    print_causes(core, 4, out);
}

void flynn_summarise(struct flynn_sim *sim, FILE *out) {
    if (sim->final_counts == NULL) return;
    char label[2 * REGION_NAME_BYTES];
    fprintf(out, "  %-28s %11s %12s %5s  %s\n", "", "cycles", "instructions", "IPC", "where the cycles went");
    for (unsigned hart = 0; hart < sim->harts; hart++) {
        snprintf(label, sizeof label, "hart %u", hart);
        print_row(label, flynn_cycles(sim), counters_of_core(&sim->counters, sim_counts(sim), hart), out);
    }
    const struct region *region = sim->regions.totals;
    for (unsigned shown = 0; region != NULL && shown < SUMMARY_REGIONS; region = region->next, shown++) {
        json_t *name = text_json(region->name);
        int used = snprintf(label, sizeof label, "\"%s\"", name != NULL ? json_string_value(name) : "");
        json_decref(name);
        if (region->visits > 1) used += snprintf(label + used, sizeof label - used, " x%" PRIu64, region->visits);
        if (region->hart > 0) snprintf(label + used, sizeof label - used, " on hart %u", region->hart);
        print_row(label, region->cycles, counters_of_core(&sim->counters, region->counts, region->hart), out);
    }
    if (region != NULL)
        fprintf(out, "  and %u more regions, in the statistics\n", sim->regions.total_count - SUMMARY_REGIONS);
    caches_summarise(sim, out);
    if (sim->harts > 1) traffic_summarise(sim, out);
    checking_summarise(sim, out);
}

void flynn_describe(FILE *out) {
    for (const struct parameter *parameter = parameters; parameter->name != NULL; parameter++)
        fprintf(out, "%s=%s\n", parameter->name, parameter->value);
    fputc('\n', out);
    settings_describe(out);
    fputc('\n', out);
    counters_describe(out);
}
