// Runs lockstep and the RTL's assertions beside the clock.
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "checked.h"
#include "reference/lockstep.h"

_Thread_local struct flynn_sim *selected_sim;

bool flynn_is_checked(void) { return true; }

bool checking_create(struct flynn_sim *sim) {
    struct checking *checking = sim->checking = calloc(1, sizeof *checking);
    if (checking == NULL) return false;
    checking->report = open_memstream(&checking->report_text, &checking->report_bytes);
    return checking->report != NULL;
}

void checking_destroy(struct flynn_sim *sim) {
    struct checking *checking = sim->checking;
    if (checking == NULL) return;
    checking_select(sim);
    if (checking->wave.open) flynn_close_wave(sim, &(struct flynn_wave_result){0});
    pipeline_destroy(checking->pipeline);
    observers_destroy(sim);
    if (checking->lockstep != NULL) lockstep_destroy(checking->lockstep);
    if (checking->report != NULL) fclose(checking->report);
    free(checking->report_text);
    free(checking);
}

void checking_select(struct flynn_sim *sim) {
    selected_sim = sim;
    if (sim->model != NULL) model_select(sim->model);
}

bool flynn_enable_check(struct flynn_sim *sim) {
    if (!sim_is_unstarted(sim, __func__)) return false;
    sim->checking->wants_lockstep = true;
    return true;
}

bool flynn_on_retirement(struct flynn_sim *sim, void (*retired)(void *, const struct flynn_retirement *), void *user) {
    if (!flynn_enable_check(sim)) return false;
    sim->checking->retired = retired;
    sim->checking->retired_user = user;
    return true;
}

static void read_ram(void *context, uint64_t address, void *bytes, size_t count) {
    ram_read(&((struct flynn_sim *)context)->ram, address, bytes, count);
}

static void disassemble(void *context, uint64_t pc, uint32_t instruction, char *text, size_t size) {
    struct flynn_sim *sim = context;
    char place[128] = "";
    if (program_symbol_at(&sim->program, pc) != NULL) program_describe(&sim->program, pc, place, sizeof place);
    snprintf(text, size, place[0] != '\0' ? "%-28s <%s>" : "%s%s", flynn_disassemble(sim, instruction), place);
}

static void pass_on_retirement(void *context, const struct lockstep_retirement *seen) {
    const struct checking *checking = ((struct flynn_sim *)context)->checking;
    const struct flynn_retirement retirement = {.hart = seen->hart,
                                                .privilege = seen->privilege,
                                                .pc = seen->pc,
                                                .instruction = seen->instruction,
                                                .register_file = "\0xf"[seen->writes],
                                                .rd = seen->rd,
                                                .value = seen->value,
                                                .loads = seen->loaded,
                                                .stores = seen->stored,
                                                .bytes = seen->size,
                                                .address = seen->address,
                                                .stored = seen->store_data};
    checking->retired(checking->retired_user, &retirement);
}

// Observers exist during reset, because the RTL's state at power-up may make stray calls.
bool checking_prepare(struct flynn_sim *sim) {
    if (sim->jtag != NULL && sim->checking->wants_lockstep)
        return fail(&sim->failure,
                    "the reference model cannot follow a debugger: JTAG excludes lockstep and the commit log");
    checking_select(sim);
    return observers_create(sim);
}

bool checking_start(struct flynn_sim *sim) {
    struct checking *checking = sim->checking;
    observers_destroy(sim);
    model_enable_assertions(sim->model);
    if (checking->wants_lockstep)
        checking->lockstep = lockstep_create(&(struct lockstep_options){
            .harts = FLYNN_TILES,
            .vlen = FLYNN_LANES > 0 ? FLYNN_VLEN : 0,
            .array = FLYNN_ARRAY,
            .ordering = settings_code(&sim->settings, "ordering"),
            .boot_address = sim->program.entry,
            .device_tree_address = DEVICE_TREE_ADDRESS,
            .log = checking->report,
            .context = sim,
            .read_memory = read_ram,
            .disassemble = disassemble,
            .retired = checking->retired != NULL ? pass_on_retirement : NULL,
        });
    return observers_create(sim) && (!checking->wave.open || wave_start(sim));
}

static void append_lines(struct failure *failure, const char *text, size_t bytes) {
    while (bytes > 0 && text[bytes - 1] == '\n') bytes--;
    if (bytes > 0) failure_append(failure, "\n%.*s", (int)bytes, text);
}

static void append_report(struct flynn_sim *sim) {
    struct checking *checking = sim->checking;
    fflush(checking->report);
    append_lines(&sim->failure, checking->report_text, checking->report_bytes);
    fseek(checking->report, 0, SEEK_SET);
}

static void end_lockstep(struct checking *checking) {
    if (checking->lockstep == NULL) return;
    checking->instructions_checked = lockstep_checked(checking->lockstep);
    lockstep_destroy(checking->lockstep);
    checking->lockstep = NULL;
}

static bool fail_lockstep(struct flynn_sim *sim) {
    fail(&sim->failure, "check failed at cycle %" PRIu64 ": the RTL and the reference model differ", sim->cycle);
    append_report(sim);
    end_lockstep(sim->checking);
    return false;
}

bool checking_tick(struct flynn_sim *sim) {
    struct checking *checking = sim->checking;
    checking_select(sim);  // A callback may have run another model.
    if (checking->wave.open && wave_wants_cycle(sim))
        model_tick_dumping(sim->model, sim->cycle);
    else
        model_tick(sim->model);
    if (checking->pipeline != NULL) pipeline_end_cycle(sim);
    if (checking->lockstep != NULL && !lockstep_end_cycle(checking->lockstep, sim->cycle)) {
        if (sim_has_ended(sim)) sim->state = FLYNN_CHECK_FAILED;
        return fail_lockstep(sim);
    }
    const char *complaint = model_failure(sim->model);
    if (complaint == NULL || sim_has_ended(sim)) return true;
    fail(&sim->failure, "check failed at cycle %" PRIu64 ": an assertion in the RTL", sim->cycle);
    append_lines(&sim->failure, complaint, strlen(complaint));
    end_lockstep(checking);
    return false;
}

bool checking_finish(struct flynn_sim *sim) {
    struct checking *checking = sim->checking;
    if (checking->lockstep != NULL && !lockstep_finish(checking->lockstep)) return fail_lockstep(sim);
    end_lockstep(checking);
    return true;
}

void checking_describe_hang(struct flynn_sim *sim) {
    if (sim->checking->lockstep == NULL) return;
    lockstep_describe(sim->checking->lockstep);
    append_report(sim);
}

static uint64_t instructions_checked(const struct checking *checking) {
    return checking->lockstep != NULL ? lockstep_checked(checking->lockstep) : checking->instructions_checked;
}

void checking_report(struct flynn_sim *sim, json_t *statistics) {
    if (sim->checking->wants_lockstep)
        json_object_set_new(statistics, "instructions_checked",
                            json_integer((json_int_t)instructions_checked(sim->checking)));
    checking_select(sim);
    observers_report(sim, statistics);
}

void checking_summarise(struct flynn_sim *sim, FILE *out) {
    checking_select(sim);
    observers_summarise(sim, out);
    if (sim->checking->wants_lockstep)
        fprintf(out, "  lockstep: %" PRIu64 " instructions agree with the reference model\n",
                instructions_checked(sim->checking));
}
