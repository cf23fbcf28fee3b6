// Checks every hart of the RTL against the reference model, and its memory accesses against RVWMO.
//
// Pass on each call of rtl/common/probe_pkg.sv as it comes, then call `lockstep_end_cycle`. Checking
// runs a little behind the RTL, because an instruction is checked once all its effects are known.
// A `struct lockstep` shares nothing with another.
#ifndef TB_REFERENCE_LOCKSTEP_H
#define TB_REFERENCE_LOCKSTEP_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

struct lockstep;

// The values of the `ordering` setting, in the order of their codes.
enum lockstep_ordering { LOCKSTEP_RVWMO, LOCKSTEP_PSO, LOCKSTEP_TSO, LOCKSTEP_SC };

// An instruction that has been checked.
struct lockstep_retirement {
    unsigned hart;
    unsigned privilege;  // In which it ran: 0, 1 or 3.
    uint64_t cycle;      // Of its commit.
    uint64_t pc;
    uint32_t instruction;
    unsigned writes;  // 0 for no register, 1 for `x[rd]`, 2 for `f[rd]`.
    unsigned rd;
    uint64_t value;
    bool loaded;  // These five describe a scalar access; an AMO both loads and stores.
    bool stored;
    unsigned size;
    uint64_t address;  // Virtual.
    uint64_t store_data;
};

struct lockstep_options {
    unsigned harts;  // Tiles in the model, running or not.
    unsigned vlen;   // In bits; 0 without a vector unit.
    unsigned array;  // The matrix unit's side; 0 without one.
    enum lockstep_ordering ordering;
    uint64_t boot_address;
    uint64_t device_tree_address;
    FILE *log;      // Borrowed; receives the report of the first difference.
    void *context;  // For the functions below.

    // Reads the RAM behind the caches. Each 4 KiB page is read once, when the RTL first uses it.
    void (*read_memory)(void *context, uint64_t address, void *bytes, size_t count);

    // Writes one line of assembly, with no newline. May be NULL.
    void (*disassemble)(void *context, uint64_t pc, uint32_t instruction, char *text, size_t size);

    // Receives each hart's instructions in program order. May be NULL.
    void (*retired)(void *context, const struct lockstep_retirement *retirement);
};

// Copies `options`. Like every function here, it aborts if the host runs out of memory.
struct lockstep *lockstep_create(const struct lockstep_options *options);
void lockstep_destroy(struct lockstep *lockstep);

// The probes, with the arguments of their namesakes. They only record.
void lockstep_commit(struct lockstep *lockstep, unsigned hart, uint64_t pc, uint32_t instruction, unsigned writes,
                     unsigned rd, uint64_t value, bool late);
void lockstep_write_back(struct lockstep *lockstep, unsigned hart, bool to_fp, unsigned rd, uint64_t value);
void lockstep_trap(struct lockstep *lockstep, unsigned hart, uint64_t pc, uint64_t cause, uint64_t tval);
void lockstep_load(struct lockstep *lockstep, unsigned agent, unsigned kind, uint32_t address, uint8_t mask,
                   uint64_t data);
void lockstep_store_accepted(struct lockstep *lockstep, unsigned agent, unsigned kind, uint32_t address, uint8_t mask,
                             uint64_t data);
void lockstep_store_performed(struct lockstep *lockstep, unsigned agent, unsigned kind, uint32_t address, uint8_t mask,
                              uint64_t data);
void lockstep_vector_write(struct lockstep *lockstep, unsigned hart, uint8_t tag, unsigned offset, uint8_t mask,
                           uint64_t data);
void lockstep_vector_done(struct lockstep *lockstep, unsigned hart, uint8_t tag);

// The matrix unit's probes, which check at once.
void lockstep_matrix_command(struct lockstep *lockstep, const uint64_t words[4]);
void lockstep_matrix_status(struct lockstep *lockstep, uint64_t status);
void lockstep_matrix_clear(struct lockstep *lockstep);

// Call after each clock edge; `cycle` only grows. Returns false from the first difference on, which it logs once.
bool lockstep_end_cycle(struct lockstep *lockstep, uint64_t cycle);

// Call when the run stops for any reason, a hang included: checks all that has finished in the RTL.
bool lockstep_finish(struct lockstep *lockstep);

// Logs each hart's last instructions and what its oldest unchecked one still lacks; for a hang.
void lockstep_describe(const struct lockstep *lockstep);

// Instructions found right so far, over all harts.
uint64_t lockstep_checked(const struct lockstep *lockstep);

// A hart's state after its last checked instruction. Counters of cycles and events read as zero.
uint64_t lockstep_pc(const struct lockstep *lockstep, unsigned hart);
uint64_t lockstep_register(const struct lockstep *lockstep, unsigned hart, bool fp, unsigned index);
bool lockstep_csr(const struct lockstep *lockstep, unsigned hart, unsigned number, uint64_t *value);

#endif
