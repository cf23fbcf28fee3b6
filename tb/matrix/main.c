// The matrix unit's bench:  TRIAL ROUNDS SEED [ungated | lost | corrupt | stray]
#include "trials.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const struct trial {
    const char *name;
    unsigned (*run)(unsigned rounds);
} trials[] = {{"products", try_products}, {"layers", try_layers}, {"commands", try_commands}, {"errors", try_errors}};

int main(int argc, char **argv) {
    for (size_t i = 0; argc >= 4 && i < sizeof trials / sizeof *trials; i++) {
        unsigned rounds = strtoul(argv[2], NULL, 10), seed = strtoul(argv[3], NULL, 10);
        if (strcmp(argv[1], trials[i].name) != 0 || seed == 0) continue;
        bool ungated = argc > 4 && strcmp(argv[4], "ungated") == 0;
        printf("%s %s %u %u\n", argv[0], argv[1], rounds, seed);
        harness_start(seed, !ungated, argc > 4 && !ungated ? argv[4] : NULL);
        unsigned cases = harness_run(trials[i].run, rounds);
        printf("%u cases right on the %dx%d array, in %llu cycles\n", cases, FLYNN_ARRAY, FLYNN_ARRAY,
               (unsigned long long)harness_cycles());
        return 0;
    }
    fprintf(stderr, "usage: %s products|layers|commands|errors ROUNDS SEED(from 1) [ungated|lost|corrupt|stray]\n",
            argv[0]);
    return 125;
}
