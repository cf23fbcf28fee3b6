// The state that the files of this folder share.
#ifndef TB_SIM_CHECKED_CHECKED_H
#define TB_SIM_CHECKED_CHECKED_H

#include "../checking.h"
#include "wave.h"

enum { MOST_OBSERVERS = 16, MOST_WATCHES = 16 };

struct checking {
    bool wants_lockstep;
    struct lockstep *lockstep;  // NULL unless instructions are being checked.
    uint64_t instructions_checked;
    FILE *report;  // What lockstep says, on its way to the model's failure.
    char *report_text;
    size_t report_bytes;
    void (*retired)(void *user, const struct flynn_retirement *retirement);
    void *retired_user;

    void *observer_states[MOST_OBSERVERS + 1];
    uint64_t watches[MOST_WATCHES];
    unsigned watch_count;
    FILE *watch_log;
    char setting[32];

    struct wave wave;
    struct pipeline *pipeline;  // NULL unless one is being traced.
};

// The model that this thread is clocking, for the RTL's calls, which do not say whose they are.
extern _Thread_local struct flynn_sim *selected_sim;

void pipeline_destroy(struct pipeline *pipeline);
// Call after each clock edge.
void pipeline_end_cycle(struct flynn_sim *sim);

bool observers_create(struct flynn_sim *sim);
void observers_destroy(struct flynn_sim *sim);
void observers_report(struct flynn_sim *sim, json_t *statistics);
void observers_summarise(struct flynn_sim *sim, FILE *out);

#endif
