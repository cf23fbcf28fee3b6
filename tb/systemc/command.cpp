// The `flynn` command with its model inside the example platform, clocked by SystemC's kernel.
#include "../../examples/systemc/platform.h"

extern "C" {
#include "command/command.h"
}

static flynn_state advance(void *user, uint64_t cycles) {
    platform &board = *static_cast<platform *>(user);
    sc_core::sc_start(board.period * static_cast<double>(cycles));
    return board.system.state();
}

int sc_main(int count, char **words) {
    platform board("");
    sc_core::sc_start(sc_core::SC_ZERO_TIME);
    const engine engine = {board.system.sim(), &board, advance};
    return command_obey(&engine, count, words);
}

int main(int count, char **words) {
    setenv("SYSTEMC_DISABLE_COPYRIGHT_MESSAGE", "1", 1);
    return sc_core::sc_elab_and_sim(count, words);
}
