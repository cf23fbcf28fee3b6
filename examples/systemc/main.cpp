// make testbench TB=examples/systemc/main.cpp SRC=examples/systemc/stamp.c
#include "platform.h"

static void print(void *, int, const void *bytes, size_t count) { fwrite(bytes, 1, count, stdout); }

int sc_main(int argc, char **argv) {
    platform board(argc > 1 ? argv[1] : "program.elf");
    const flynn_console console = {nullptr, print, nullptr};
    flynn_set_console(board.system.sim(), &console);
    sc_core::sc_start();
    std::cout << "ended at " << sc_core::sc_time_stamp() << std::endl;
    if (board.system.state() != FLYNN_EXITED) std::cerr << flynn_error(board.system.sim()) << std::endl;
    return flynn_exit_code(board.system.sim()) != 0;
}
