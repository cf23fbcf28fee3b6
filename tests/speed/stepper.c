// Runs a program one cycle at a time through the C API, for `make bench`.
//
//   stepper HARTS PROGRAM.elf [ARGUMENT...]
#include <flynn/sim.h>
#include <inttypes.h>
#include <stdlib.h>

int main(int argc, char **argv) {
    struct flynn_sim *sim = flynn_create();
    if (argc < 3 || sim == NULL) return EXIT_FAILURE;
    if (flynn_set_harts(sim, (unsigned)atoi(argv[1])) && flynn_load_elf(sim, argv[2]) &&
        flynn_set_arguments(sim, (size_t)argc - 2, (const char *const *)argv + 2)) {
        while (flynn_run(sim, 1) == FLYNN_RUNNING) continue;
    }
    printf("ended after %" PRIu64 " cycles\n", flynn_cycles(sim));
    const bool passed = flynn_exit_code(sim) == 0;
    flynn_destroy(sim);
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
