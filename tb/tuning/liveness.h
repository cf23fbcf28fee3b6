// Finds the members whose value a function needs on entry.
#ifndef TB_TUNING_LIVENESS_H
#define TB_TUNING_LIVENESS_H

#include "members.h"

// Marks as kept each member of which some path may read a bit before assigning it. `body` follows
// the function's opening brace. Whatever is not plainly an assignment counts as a read.
void liveness_mark(struct member *table, const char *body);

#endif
