// `flynn run`: one run from its options to its exit status.
#ifndef TB_COMMAND_RUN_H
#define TB_COMMAND_RUN_H

#include "options.h"

enum { STATUS_UNFINISHED = 124, STATUS_CANNOT_RUN = 125, STATUS_BY_SIGNAL = 128 };

// `command` is the whole command line, which a failed check offers to repeat.
int run_program(struct flynn_sim *sim, const struct options *options, char *const *command);

#endif
