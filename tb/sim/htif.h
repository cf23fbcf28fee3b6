// Spike's host-target interface: exit, the console and the system-call proxy.
//
// A store to `tohost` rings the doorbell. Every access that follows goes through the coherent host
// port and takes cycles, so a request is a little state machine that moves on when the port is done.
#ifndef TB_SIM_HTIF_H
#define TB_SIM_HTIF_H

#include "host_port.h"
#include "syscalls.h"

enum htif_step { HTIF_IDLE, HTIF_DECODE, HTIF_FETCH_INPUT, HTIF_PERFORM, HTIF_ANSWER };
enum htif_outcome { HTIF_CONTINUES, HTIF_EXITS, HTIF_FAILS };

struct htif {
    struct host_port *port;
    struct syscalls *syscalls;
    uint64_t tohost, fromhost;  // Addresses; 0 if the program has no such symbol.

    bool rung;
    enum htif_step step;
    int64_t exit_code;
    unsigned wanted_characters;  // Console reads still to be answered.

    uint64_t command, answer;
    struct syscall call;
    struct syscall_buffer buffer;
    int64_t result;
    struct transfer first, second;  // The second of a step, if it has two, finishes last.
    uint64_t bytes[SYSCALL_BUFFER_BYTES / sizeof(uint64_t)];
};

static inline bool htif_has_work(const struct htif *htif) { return htif->rung || htif->step != HTIF_IDLE; }

enum htif_outcome htif_serve(struct htif *htif, struct failure *failure);
// Answers a waiting console read, if there is input. Call it now and then.
void htif_poll_console(struct htif *htif);

#endif
