// `flynn run`: one run from its options to its exit status.
#ifndef TB_COMMAND_RUN_H
#define TB_COMMAND_RUN_H

#include "command.h"
#include "options.h"

// `command` is the whole command line, which a failed check offers to repeat.
int run_program(const struct engine *engine, const struct options *options, char *const *command);

#endif
