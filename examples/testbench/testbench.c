// make testbench TB=examples/testbench/testbench.c SRC=examples/testbench/squares.c
#include <flynn/config.h>
#include <flynn/sim.h>

// A device that gives the square of the register's number.
static bool square(void *user, uint64_t offset, unsigned bytes, uint64_t *value) {
    (void)user;
    *value = (offset / 8) * (offset / 8);
    return bytes == 8;
}

int main(int argc, char **argv) {
    struct flynn_sim *sim = flynn_create();
    uint64_t address = 0, sum = 0, retired = 0;
    const bool worked = argc > 1 && flynn_set(sim, "memory_latency", "10") && flynn_load_elf(sim, argv[1]) &&
                        flynn_attach_device(sim, FLYNN_EXTERNAL_BASE, 4096, &(struct flynn_device){.read = square}) &&
                        flynn_run(sim, 1000000) == FLYNN_EXITED && flynn_find_symbol(sim, "sum", &address) &&
                        flynn_read_memory(sim, address, &sum, sizeof sum) &&
                        flynn_read_counter(sim, 0, "core.retired", &retired);
    if (worked)
        printf("sum %lu after %lu instructions and %lu cycles\n", sum, retired, flynn_cycles(sim));
    else
        fprintf(stderr, "failed: %s\n", flynn_error(sim));
    flynn_destroy(sim);
    return !worked;
}
