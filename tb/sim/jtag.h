// The far end of the JTAG pins: a server of OpenOCD's remote_bitbang protocol, on the loopback address.
#ifndef TB_SIM_JTAG_H
#define TB_SIM_JTAG_H

#include "failure.h"
#include "model.h"

struct jtag;

// Listens on `*port`, or if that is 0 on a free port, which it writes back. Returns NULL on failure.
struct jtag *jtag_create(uint16_t *port, struct failure *failure);
void jtag_destroy(struct jtag *jtag);

// Takes a connection or more commands. If `idle`, nothing else has work, so it waits a little for them.
void jtag_poll(struct jtag *jtag, bool idle);
// Drives the pins for one cycle. Returns true if that has used up the commands.
bool jtag_serve(struct jtag *jtag, const struct pins *pins);
bool jtag_has_commands(const struct jtag *jtag);

#endif
