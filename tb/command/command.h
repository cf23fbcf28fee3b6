// The `flynn` command. It knows the model only through <flynn/sim.h>.
#ifndef TB_COMMAND_COMMAND_H
#define TB_COMMAND_COMMAND_H

#include <flynn/sim.h>

enum { STATUS_UNFINISHED = 124, STATUS_CANNOT_RUN = 125, STATUS_BY_SIGNAL = 128 };

// A new model, and what clocks it.
struct engine {
    struct flynn_sim *sim;
    void *user;
    enum flynn_state (*run)(void *user, uint64_t cycles);
};

// Takes main's arguments, and returns the exit status.
int command_obey(const struct engine *engine, int count, char **words);

#endif
