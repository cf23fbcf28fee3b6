// The inside of the matrix unit's model, shared by its commands and its checks.
#ifndef TB_REFERENCE_MATRIX_STATE_H
#define TB_REFERENCE_MATRIX_STATE_H

#include "matrix.h"
#include <stdbool.h>

enum { MATRIX_MOST_BYTES = 65536, MATRIX_SUM_ROWS = 512, MATRIX_MOST_SIDE = 32 };

enum matrix_error {
    MATRIX_OK,
    MATRIX_UNKNOWN_COMMAND,
    MATRIX_BAD_SHAPE,
    MATRIX_OUTSIDE_MEMORY,
    MATRIX_OUTSIDE_BUFFER,
    MATRIX_OUTSIDE_ACCUMULATORS,
    MATRIX_WEIGHTS_OVERFLOW,
    MATRIX_WEIGHTS_MISSING,
    MATRIX_QUEUE_OVERFLOW,
    MATRIX_PARTIAL_WRITE,
};

struct matrix_model {
    unsigned side, capacity;  // The buffer and the FIFO each hold `capacity` bytes.
    int8_t buffer[MATRIX_MOST_BYTES];
    int8_t weights[MATRIX_MOST_BYTES];  // Oldest first.
    size_t weight_count;
    uint32_t sums[MATRIX_SUM_ROWS * MATRIX_MOST_SIDE];
    enum matrix_error error;
    uint16_t started;

    matrix_memory_reader *read;
    void *context;
    struct owed_word *owed;  // A hash table of the writes that the RTL has yet to make.
    bool promised;           // Some of them may have a deadline.
    char complaint[160];
};

enum matrix_error matrix_execute(struct matrix_model *model, const uint64_t words[4]);

// Memory as the commands so far leave it, whether or not the RTL has caught up.
void matrix_read_memory(struct matrix_model *model, uint64_t address, void *bytes, size_t count);
void matrix_write_memory(struct matrix_model *model, uint64_t address, const void *bytes, size_t count);

#endif
