// Reads an exercise as a teacher writes it: "C0 R A10C; C1 W A104 0204". docs/coherence.md has the forms.
#ifndef TB_COHERENCE_EXERCISE_H
#define TB_COHERENCE_EXERCISE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

enum { MOST_STEPS = 10000, MOST_NAMES = 64, NAME_BYTES = 32 };

struct step {
    unsigned cache;
    bool writes;
    uint32_t address;
    uint32_t value;  // The step's number, if a write gives none.
};

struct name {
    char text[NAME_BYTES];
    uint32_t address;
};

struct exercise {
    size_t step_count, name_count;
    struct step steps[MOST_STEPS];
    struct name names[MOST_NAMES];
};

// Stops the run, naming the line and the word, if the text makes no sense.
void exercise_read(struct exercise *exercise, FILE *in, unsigned caches);

#endif
