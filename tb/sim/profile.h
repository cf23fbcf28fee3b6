// Where and when the cycles went: each hart's cycles by function and cause, and the counters over time.
//
// Its memory is bounded: when the timeline is full, its intervals are joined in pairs.
#ifndef TB_SIM_PROFILE_H
#define TB_SIM_PROFILE_H

#include <flynn/sim.h>
#include <jansson.h>

struct profile *profile_create(void);
void profile_destroy(struct profile *profile);
// Call in every cycle.
void profile_sample(struct flynn_sim *sim);
// Sets "functions" and "timeline".
void profile_report(struct flynn_sim *sim, json_t *statistics);

#endif
