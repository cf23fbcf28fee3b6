// How a bench ends when something is wrong: with the reason on standard error.
#ifndef TB_COHERENCE_STOP_H
#define TB_COHERENCE_STOP_H

enum stop_status { CANNOT_RUN = 125, CHECK_FAILED = 126 };

_Noreturn void stop(enum stop_status status, const char *format, ...) __attribute__((format(printf, 2, 3)));

#endif
