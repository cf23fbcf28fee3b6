// The plain model has no probes, assertions or tracing, and refuses what needs them.
#pragma GCC diagnostic ignored "-Wunused-parameter"
#include "checking.h"

static bool refuse(struct flynn_sim *sim, const char *what) {
    return fail(&sim->failure, "%s needs the checked model: link with flynn_sim_checked", what);
}

bool flynn_is_checked(void) { return false; }
bool flynn_enable_check(struct flynn_sim *sim) { return refuse(sim, __func__); }
bool flynn_watch(struct flynn_sim *sim, uint64_t address, FILE *log) { return refuse(sim, __func__); }
bool flynn_open_wave(struct flynn_sim *sim, const struct flynn_wave *wave) { return refuse(sim, __func__); }
bool flynn_close_wave(struct flynn_sim *sim, struct flynn_wave_result *result) { return refuse(sim, __func__); }
bool flynn_open_pipeline(struct flynn_sim *sim, const struct flynn_pipeline *pipeline) { return refuse(sim, __func__); }
bool flynn_close_pipeline(struct flynn_sim *sim) { return refuse(sim, __func__); }

bool flynn_on_retirement(struct flynn_sim *sim, void (*retired)(void *, const struct flynn_retirement *), void *user) {
    return refuse(sim, __func__);
}

bool checking_create(struct flynn_sim *sim) { return true; }
void checking_destroy(struct flynn_sim *sim) {}
bool checking_prepare(struct flynn_sim *sim) { return true; }
bool checking_start(struct flynn_sim *sim) { return true; }
void checking_select(struct flynn_sim *sim) { model_select(sim->model); }
bool checking_finish(struct flynn_sim *sim) { return true; }
void checking_describe_hang(struct flynn_sim *sim) {}
void checking_report(struct flynn_sim *sim, json_t *statistics) {}
void checking_summarise(struct flynn_sim *sim, FILE *out) {}
