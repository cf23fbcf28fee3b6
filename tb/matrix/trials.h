// The trials of the matrix unit's bench. Each returns how many cases it tried, or ends the run.
#ifndef TB_MATRIX_TRIALS_H
#define TB_MATRIX_TRIALS_H

#include "harness.h"

// library_trials.c: <flynn/matrix.h> against plain C.
unsigned try_products(unsigned rounds);
unsigned try_layers(unsigned rounds);

// command_trials.c: raw commands against the reference model.
unsigned try_commands(unsigned rounds);
unsigned try_errors(unsigned rounds);

#endif
