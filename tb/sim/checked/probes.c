// The DPI functions of rtl/common/probe_pkg.sv, each passed to the lockstep checker if there is one.
#include "checked.h"
#include "reference/lockstep.h"

#define PASS_ON(function, ...)                                        \
    do {                                                              \
        struct lockstep *lockstep = selected_sim->checking->lockstep; \
        if (lockstep != NULL) function(lockstep, __VA_ARGS__);        \
    } while (0)

void probe_commit(unsigned hart, uint64_t pc, uint32_t instruction, unsigned writes, unsigned rd, uint64_t value,
                  uint8_t late) {
    PASS_ON(lockstep_commit, hart, pc, instruction, writes, rd, value, late);
}

void probe_write_back(unsigned hart, uint8_t to_fp, unsigned rd, uint64_t value) {
    PASS_ON(lockstep_write_back, hart, to_fp, rd, value);
}

void probe_trap(unsigned hart, uint64_t pc, uint64_t cause, uint64_t tval) {
    PASS_ON(lockstep_trap, hart, pc, cause, tval);
}

void probe_load(unsigned agent, unsigned kind, uint32_t address, uint8_t mask, uint64_t data) {
    PASS_ON(lockstep_load, agent, kind, address, mask, data);
}

void probe_store_accepted(unsigned agent, unsigned kind, uint32_t address, uint8_t mask, uint64_t data) {
    PASS_ON(lockstep_store_accepted, agent, kind, address, mask, data);
}

void probe_store_performed(unsigned agent, unsigned kind, uint32_t address, uint8_t mask, uint64_t data) {
    PASS_ON(lockstep_store_performed, agent, kind, address, mask, data);
}

void probe_vector_write(unsigned hart, uint8_t tag, unsigned offset, uint8_t mask, uint64_t data) {
    PASS_ON(lockstep_vector_write, hart, tag, offset, mask, data);
}

void probe_vector_done(unsigned hart, uint8_t tag) { PASS_ON(lockstep_vector_done, hart, tag); }

void probe_matrix_command(uint64_t word0, uint64_t word1, uint64_t word2, uint64_t word3) {
    PASS_ON(lockstep_matrix_command, (const uint64_t[]){word0, word1, word2, word3});
}

void probe_matrix_status(uint64_t status) { PASS_ON(lockstep_matrix_status, status); }

void probe_matrix_clear(void) {
    if (selected_sim->checking->lockstep != NULL) lockstep_matrix_clear(selected_sim->checking->lockstep);
}
