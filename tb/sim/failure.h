// The reason for the last failure, kept for whoever asks.
#ifndef TB_SIM_FAILURE_H
#define TB_SIM_FAILURE_H

#include <stdbool.h>

struct failure {
    char text[16384];
};

// Records the reason and returns false.
bool fail(struct failure *failure, const char *format, ...) __attribute__((format(printf, 2, 3)));
// Adds to the reason.
void failure_append(struct failure *failure, const char *format, ...) __attribute__((format(printf, 2, 3)));

#endif
