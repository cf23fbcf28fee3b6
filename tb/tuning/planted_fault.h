// Which of the faults that `make mutate` has planted is switched on. None has the number 0.
#ifndef TB_TUNING_PLANTED_FAULT_H
#define TB_TUNING_PLANTED_FAULT_H

#include <cstdlib>

inline const int flynn_planted_fault = getenv("FLYNN_FAULT") != nullptr ? atoi(getenv("FLYNN_FAULT")) : 0;

#endif
