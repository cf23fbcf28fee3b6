// The matrix unit's own commands and registers, for programs that schedule it themselves.
#ifndef FLYNN_MATRIX_COMMANDS_H
#define FLYNN_MATRIX_COMMANDS_H

#include <flynn/config.h>
#include <stdint.h>

#if FLYNN_ARRAY == 0
#pragma clang diagnostic fatal "-W#warnings"
#warning "this program needs the matrix unit, and this configuration has ARRAY=0"
#endif

enum {
    FLYNN_MATRIX_BUFFER_BYTES = FLYNN_ARRAY < 16 ? 4096 * FLYNN_ARRAY : 65536,
    FLYNN_MATRIX_FIFO_BYTES = FLYNN_MATRIX_BUFFER_BYTES,
    FLYNN_MATRIX_ACCUMULATOR_ROWS = 512,  // Of FLYNN_ARRAY sums.
    FLYNN_MATRIX_QUEUE_DEPTH = 32,
    FLYNN_MATRIX_INTERRUPT = 11,  // Its source in the PLIC.
};

// The 64-bit registers at FLYNN_MATRIX_BASE. A command takes the first four; writing its last word queues it.
enum flynn_matrix_register {
    FLYNN_MATRIX_COMMAND = 0,
    FLYNN_MATRIX_STATUS = 4,
    FLYNN_MATRIX_CONTROL,  // Bit 0: interrupt whenever the unit is not busy.
    FLYNN_MATRIX_CLEAR,    // Unless the unit is busy, a write clears the error and empties the weight FIFO.
};

union flynn_matrix_status {
    uint64_t word;
    struct {
        uint8_t busy, error;
        uint16_t room;     // Commands that the queue can take.
        uint16_t started;  // Commands since the last clear; after a refusal, the number of the refused one.
    };
};

enum flynn_matrix_error {
    FLYNN_MATRIX_OK,
    FLYNN_MATRIX_UNKNOWN_COMMAND,
    FLYNN_MATRIX_BAD_SHAPE,
    FLYNN_MATRIX_OUTSIDE_MEMORY,
    FLYNN_MATRIX_OUTSIDE_BUFFER,
    FLYNN_MATRIX_OUTSIDE_ACCUMULATORS,
    FLYNN_MATRIX_WEIGHTS_OVERFLOW,
    FLYNN_MATRIX_WEIGHTS_MISSING,
    FLYNN_MATRIX_QUEUE_OVERFLOW,
    FLYNN_MATRIX_PARTIAL_WRITE,
};

enum flynn_matrix_opcode { FLYNN_READ_HOST = 1, FLYNN_READ_WEIGHTS, FLYNN_MULTIPLY, FLYNN_ACTIVATE, FLYNN_WRITE_HOST };

// The flags of MULTIPLY, ACTIVATE and WRITE_HOST.
enum { FLYNN_ACCUMULATE = 1, FLYNN_KEEP_WEIGHTS = 2 };
enum flynn_activation { FLYNN_LINEAR, FLYNN_RELU, FLYNN_SIGMOID };
enum { FLYNN_FROM_ACCUMULATORS = 1 };

// A sum becomes (sum + bias) * multiplier / 2^shift, rounded half up and saturated to int8. The sigmoid then
// reads that in sixteenths, and answers in 128ths.
struct flynn_scale {
    int32_t bias;
    uint16_t multiplier;
    uint8_t shift;  // Taken modulo 64.
    uint8_t reserved;
};

// docs/matrix.md says which fields each command reads.
struct flynn_matrix_command {
    uint8_t opcode, flags;
    uint16_t buffer, accumulator, columns;
    uint16_t rows, across, images, scales;
    union {
        struct {
            uint64_t address, pitch;
        };
        struct {
            uint16_t height, width, window_rows, window_span, stride, step;
            int16_t top, left;
        };
    };
};

// Waits for the unit to be free, takes it, and makes this hart's earlier stores visible to it.
void flynn_matrix_begin(void);

// Queues a command, after waiting for room.
void flynn_matrix_post(uint64_t word0, uint64_t word1, uint64_t word2, uint64_t word3);

static inline void flynn_matrix_submit(struct flynn_matrix_command command) {
    uint64_t words[4];
    __builtin_memcpy(words, &command, sizeof words);
    flynn_matrix_post(words[0], words[1], words[2], words[3]);
}

// Waits for the commands to finish, clears the unit and gives it up. Returns its error, or 0.
int flynn_matrix_end(void);

#endif
