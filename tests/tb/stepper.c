// stepper PROGRAM CYCLES: takes that many cycles, one call at a time.
#include <flynn/sim.h>
#include <stdlib.h>

int main(int argc, char **argv) {
    struct flynn_sim *sim = flynn_create();
    if (argc < 3 || !flynn_load_elf(sim, argv[1])) return 1;
    for (long left = strtol(argv[2], NULL, 10); left > 0; left--)
        if (flynn_run(sim, 1) != FLYNN_RUNNING) return 1;
    flynn_destroy(sim);
    return 0;
}
