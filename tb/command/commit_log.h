// The lines of Spike's --log-commits, for scalar registers and scalar memory accesses.
#ifndef TB_COMMAND_COMMIT_LOG_H
#define TB_COMMAND_COMMIT_LOG_H

#include <flynn/sim.h>

// For flynn_on_retirement(), with a FILE as its user.
void commit_log_write(void *file, const struct flynn_retirement *retirement);

#endif
