// What only the checked model can do: lockstep, assertions, observers, waveforms and traces.
//
// checked/ implements this for that model, and plain.c for the other, where it all costs nothing.
#ifndef TB_SIM_CHECKING_H
#define TB_SIM_CHECKING_H

#include "state.h"

bool checking_create(struct flynn_sim *sim);
void checking_destroy(struct flynn_sim *sim);
// Before reset, and after it.
bool checking_prepare(struct flynn_sim *sim);
bool checking_start(struct flynn_sim *sim);

// Makes this the model that the calling thread clocks.
void checking_select(struct flynn_sim *sim);
// Checks what is left when the run has ended. Returns false, once, on a difference.
bool checking_finish(struct flynn_sim *sim);
// Adds to the report of a hang.
void checking_describe_hang(struct flynn_sim *sim);

void checking_report(struct flynn_sim *sim, json_t *statistics);
void checking_summarise(struct flynn_sim *sim, FILE *out);

// Clocks one cycle. Returns false when a check has just failed.
#ifdef FLYNN_CHECKED
bool checking_tick(struct flynn_sim *sim);
#else
static inline bool checking_tick(struct flynn_sim *sim) {
    model_tick(sim->model);
    return true;
}
#endif

#endif
