// The process's standard streams: the program's console, the progress line, messages and signals.
#ifndef TB_COMMAND_TERMINAL_H
#define TB_COMMAND_TERMINAL_H

#include <flynn/sim.h>

extern const struct flynn_console terminal_console;

// Catches Ctrl-C and its kin. terminal_close() puts the terminal back as it was.
void terminal_open(void);
void terminal_close(void);
// The signal that asks the run to end, or 0.
int terminal_signal(void);
// Sends on what the program has printed. Returns 0, or the errno of a write that failed.
int terminal_flush(void);
// Shows the progress line now and then, if standard error is a terminal and the run is long.
void terminal_progress(uint64_t cycles);

// One line on standard error. Returns false.
bool say(const char *format, ...) __attribute__((format(printf, 1, 2)));

#endif
