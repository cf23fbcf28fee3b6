// Runs the matrix unit's model on the memory that lockstep keeps.
#include "checker.h"

#include <string.h>

// The unit is idle once its last line is in the network. That line's home keeps everyone else waiting for it.
enum { NETWORK_CYCLES = 500 };

static void read_history(void *context, uint64_t address, void *bytes, size_t count) {
    const struct lockstep *lockstep = context;
    for (size_t done = 0, size; done < count; done += size) {
        uint64_t at = address + done, word = history_at(lockstep->history, at & ~UINT64_C(7), NEVER).value;
        size = 8 - at % 8 < count - done ? 8 - at % 8 : count - done;
        memcpy((char *)bytes + done, (const char *)&word + at % 8, size);
    }
}

static struct matrix_model *model_of(struct lockstep *lockstep) {
    if (!lockstep->matrix) lockstep->matrix = matrix_model_create(lockstep->options.array, read_history, lockstep);
    return lockstep->matrix;
}

static void report(struct lockstep *lockstep, const char *complaint) {
    if (!complaint || lockstep->failed) return;
    lockstep->failed = true;
    fprintf(lockstep->options.log, "lockstep: %s\n", complaint);
}

void lockstep_matrix_command(struct lockstep *lockstep, const uint64_t words[4]) {
    matrix_model_command(model_of(lockstep), words);
}

void lockstep_matrix_status(struct lockstep *lockstep, uint64_t status) {
    report(lockstep, matrix_model_check_status(model_of(lockstep), status, lockstep->cycle + NETWORK_CYCLES));
}

void lockstep_matrix_clear(struct lockstep *lockstep) { matrix_model_clear(model_of(lockstep)); }

void lockstep_matrix_write(struct lockstep *lockstep, uint32_t address, uint8_t mask, uint64_t data) {
    report(lockstep, matrix_model_check_write(model_of(lockstep), address & ~7U, mask, data));
}

void lockstep_matrix_advance(struct lockstep *lockstep) {
    if (lockstep->matrix) report(lockstep, matrix_model_check_promises(lockstep->matrix, lockstep->cycle));
}
