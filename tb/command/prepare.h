// Sets a model up as the options say.
#ifndef TB_COMMAND_PREPARE_H
#define TB_COMMAND_PREPARE_H

#include "options.h"

// Settings, images and arguments: all that touches no output. Says why it fails.
bool prepare_model(struct flynn_sim *sim, const struct options *options);

// Passes on the result of a call to the library, saying why if it failed.
bool succeeded(const struct flynn_sim *sim, bool result);

#endif
