// The matrix unit as docs/matrix.md describes it: each command runs whole, in order, as it is queued.
//
// The model keeps the bytes that the commands must write to memory, and checks the RTL's writes and
// status against them. It takes from the RTL only which commands found room in the queue.
#ifndef TB_REFERENCE_MATRIX_H
#define TB_REFERENCE_MATRIX_H

#include <stddef.h>
#include <stdint.h>

struct matrix_model;

// Reads memory as it is now, with the unit's writes so far.
typedef void matrix_memory_reader(void *context, uint64_t address, void *bytes, size_t count);

// Aborts if the host runs out of memory.
struct matrix_model *matrix_model_create(unsigned side, matrix_memory_reader *read, void *context);
void matrix_model_destroy(struct matrix_model *model);

void matrix_model_command(struct matrix_model *model, const uint64_t words[4]);
void matrix_model_clear(struct matrix_model *model);

// These return NULL if the RTL is right, and otherwise a sentence that lasts until the next call.
// A write is to some bytes of an aligned word, with the data in its own byte lanes.
const char *matrix_model_check_write(struct matrix_model *model, uint64_t address, uint8_t mask, uint64_t data);
// An idle status promises the writes of all commands so far, by the cycle `deadline`.
const char *matrix_model_check_status(struct matrix_model *model, uint64_t status, uint64_t deadline);
const char *matrix_model_check_promises(struct matrix_model *model, uint64_t cycle);

#endif
