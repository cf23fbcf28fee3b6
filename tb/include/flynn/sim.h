// Drives a Flynn model from C: create, set up, load, run, inspect, destroy.
//
// A process may hold any number of models, each used by one thread at a time. The library never
// prints or exits. A function that returns false or NULL has left the reason in flynn_error().
// Those marked "checked" need the library built around the checked model, and fail in the other.
#ifndef FLYNN_SIM_H
#define FLYNN_SIM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

#ifdef __cplusplus
extern "C" {
#endif

struct flynn_sim;

// Returns NULL if there is no memory.
struct flynn_sim *flynn_create(void);
void flynn_destroy(struct flynn_sim *sim);
// Why the last call failed, or why the run stopped. Valid until the next call on this model.
const char *flynn_error(const struct flynn_sim *sim);

// Whether this library is the one around the checked model.
bool flynn_is_checked(void);

// ---- Setting up: before the first flynn_run() ----

// Sets a policy of config/settings.cmake, or one of the harness's own: flynn_describe() lists both.
bool flynn_set(struct flynn_sim *sim, const char *key, const char *value);
// How many harts leave reset. The default is what the program's note asks for, or else 1.
bool flynn_set_harts(struct flynn_sim *sim, unsigned harts);
unsigned flynn_harts(const struct flynn_sim *sim);
// Seeds the power-up state of registers and RAMs, and memory_jitter. The default is 1.
bool flynn_set_seed(struct flynn_sim *sim, uint32_t seed);
// Resets the RTL of `earlier` in mid-run and uses it in place of a power-up; `earlier` can then only be
// destroyed. Memory is what this model loads. Call it after flynn_set().
bool flynn_take_over(struct flynn_sim *sim, struct flynn_sim *earlier);
// The program's argv, with its name first; the rest are also the device tree's bootargs. Copies them.
bool flynn_set_arguments(struct flynn_sim *sim, size_t count, const char *const *arguments);
// Lets the program open host files beneath this folder. Without it, it can open none.
bool flynn_share_folder(struct flynn_sim *sim, const char *path);

// The harts start in the first image loaded. Images must lie in RAM and may not overlap.
bool flynn_load_elf(struct flynn_sim *sim, const char *path);
bool flynn_load_binary(struct flynn_sim *sim, const char *path, uint64_t address);

enum { FLYNN_NO_INPUT_YET = -1, FLYNN_END_OF_INPUT = -2 };

// The other end of HTIF's console and of the UART. Without one, output is dropped and input is empty.
struct flynn_console {
    void *user;
    void (*write)(void *user, int stream, const void *bytes, size_t count);  // Stream 1 or 2.
    int (*read)(void *user, bool wait);  // A byte or one of the two values above. Optional.
};
void flynn_set_console(struct flynn_sim *sim, const struct flynn_console *console);

// A device sees loads and stores of 1, 2, 4 or 8 aligned bytes. Returning false refuses one.
struct flynn_device {
    void *user;
    bool (*read)(void *user, uint64_t offset, unsigned bytes, uint64_t *value);
    bool (*write)(void *user, uint64_t offset, unsigned bytes, uint64_t value);
};
// The range must be free, and lie from FLYNN_EXTERNAL_BASE up to FLYNN_ACCELERATOR_BASE.
bool flynn_attach_device(struct flynn_sim *sim, uint64_t base, uint64_t bytes, const struct flynn_device *device);

// Replaces the storage behind the AXI4 memory port; the timing stays. Call it before loading.
struct flynn_memory {
    void *user;
    void (*read)(void *user, uint64_t address, void *bytes, size_t count);
    void (*write)(void *user, uint64_t address, const void *bytes, size_t count);
};
bool flynn_attach_memory(struct flynn_sim *sim, const struct flynn_memory *memory);

// Adds to the statistics the cycles of each function, and how every counter moved over time.
bool flynn_enable_profile(struct flynn_sim *sim);

// Serves OpenOCD's remote_bitbang on 127.0.0.1:`*port`; if that is 0, it receives a free port's number.
// The harts then start halted, and no hang is reported. It cannot be combined with the check.
bool flynn_listen_for_jtag(struct flynn_sim *sim, uint16_t *port);

// Checked: compares every instruction with the reference model.
bool flynn_enable_check(struct flynn_sim *sim);

struct flynn_retirement {
    unsigned hart;
    unsigned privilege;  // 0 user, 1 supervisor, 3 machine.
    uint64_t pc;
    uint32_t instruction;  // As fetched: a compressed one fills the low 16 bits.
    char register_file;    // 'x' or 'f' if it writes register `rd`, else 0.
    unsigned rd;
    uint64_t value;
    bool loads, stores;  // A scalar access of `bytes` at the virtual `address`.
    unsigned bytes;
    uint64_t address, stored;
};
// Checked: calls `retired` for each instruction, in each hart's program order. Turns the check on.
bool flynn_on_retirement(struct flynn_sim *sim, void (*retired)(void *user, const struct flynn_retirement *),
                         void *user);

// Checked: writes to `log` what the caches and the directory do with the line of `address`.
bool flynn_watch(struct flynn_sim *sim, uint64_t address, FILE *log);

// ---- Running ----

enum flynn_state {
    FLYNN_RUNNING,       // The cycles asked for have passed.
    FLYNN_EXITED,        // See flynn_exit_code().
    FLYNN_HUNG,          // flynn_error() says which hart waits where, and for what. It may run on.
    FLYNN_CHECK_FAILED,  // Lockstep or an assertion: flynn_error() shows it.
    FLYNN_CANNOT_RUN,    // flynn_error() says why.
};

// Runs for `cycles` or until the run ends. The first call resets the model; 1 steps it.
enum flynn_state flynn_run(struct flynn_sim *sim, uint64_t cycles);
uint64_t flynn_cycles(const struct flynn_sim *sim);
// Ends a run that is still going, as if the program had exited with `code`. A callback may call it.
void flynn_stop(struct flynn_sim *sim, int64_t code);
// The program's own once it has exited; else 124 while running or hung, 125 or 126 for the last two states.
int64_t flynn_exit_code(const struct flynn_sim *sim);

// Drives one of the pins that are the PLIC's sources 1 to 8.
bool flynn_set_interrupt(struct flynn_sim *sim, unsigned source, bool level);

// ---- Inspecting ----

// Coherent access to RAM. Once the run has begun it goes through the host port, which takes
// simulated cycles; so do not call these from a callback.
bool flynn_read_memory(struct flynn_sim *sim, uint64_t address, void *bytes, size_t count);
bool flynn_write_memory(struct flynn_sim *sim, uint64_t address, const void *bytes, size_t count);
bool flynn_find_symbol(struct flynn_sim *sim, const char *name, uint64_t *address);
// The function or object that covers `address`, or NULL.
const char *flynn_symbol_at(const struct flynn_sim *sim, uint64_t address);

// `name` is "pc", "x0" to "x31" or "f0" to "f31". A result still on its way is not seen.
bool flynn_read_register(struct flynn_sim *sim, unsigned hart, const char *name, uint64_t *value);
// `name` is a group and a counter as in the statistics, such as "core.retired". Counters that
// belong to no tile are summed over their group, whatever the hart.
bool flynn_read_counter(struct flynn_sim *sim, unsigned hart, const char *name, uint64_t *value);

// The statistics so far as JSON text, which the caller frees.
char *flynn_statistics(struct flynn_sim *sim);
// A few lines for people: the timed regions and where the cycles went.
void flynn_summarise(struct flynn_sim *sim, FILE *out);
// The parameters, settings and counters of this library's model, a line each.
void flynn_describe(FILE *out);

// One instruction in LLVM's words, valid until the next call on this model.
const char *flynn_disassemble(struct flynn_sim *sim, uint32_t instruction);

// ---- Waveforms and traces (checked) ----

// The cycles to record. All zeros is the whole run.
struct flynn_window {
    const char *region;    // Only inside timed regions of this name; "" for any, if the program has some.
    uint64_t first_cycle;  // Only from this cycle...
    uint64_t cycles;       // ...and until this many are recorded; 0 for no end.
};

struct flynn_wave {
    const char *path;    // FST if it ends in .fst, else VCD. A cycle is 10 time units.
    const char *scopes;  // Only beneath these instances of flynn_top, with commas between and * for any tile; or NULL.
    struct flynn_window window;
    uint64_t max_bytes;  // Of VCD text: the dump stops here and the run goes on; 0 for no cap.
};

struct flynn_wave_result {
    uint64_t bytes, cycles;
    uint64_t first_cycle, last_cycle;  // Of those dumped, if any were.
    bool capped;
};

// A model writes one waveform in its life. It may be opened and closed at any cycle.
bool flynn_open_wave(struct flynn_sim *sim, const struct flynn_wave *wave);
bool flynn_close_wave(struct flynn_sim *sim, struct flynn_wave_result *result);

// One hart's instructions, stage by stage. The files are borrowed, and either may be NULL.
struct flynn_pipeline {
    FILE *diagram;  // The textbook's picture, as text.
    FILE *kanata;   // A log for Konata.
    unsigned hart;
    struct flynn_window window;
};

// Open it before the first cycle. Closing writes what is still in flight.
bool flynn_open_pipeline(struct flynn_sim *sim, const struct flynn_pipeline *pipeline);
bool flynn_close_pipeline(struct flynn_sim *sim);

#ifdef __cplusplus
}
#endif

#endif
