// What surrounds the matrix unit in its bench: RAM at its real address, a DMA port that stalls and reorders,
// and the reference model, which checks every write and status. The harness also stands in for
// sw/lib/matrix_device.c, so the rest of the library runs on the host as it is. That interface has no
// handle, and so neither has this one.
#ifndef TB_MATRIX_HARNESS_H
#define TB_MATRIX_HARNESS_H

#include <flynn/matrix.h>

enum { HARNESS_RAM_BYTES = 4 << 20 };

// `fault` is planted in the harness, to show that it is caught: "lost", "corrupt", "stray", or NULL.
void harness_start(unsigned seed, bool clock_gating, const char *fault);

// Runs a trial on a stack in RAM, as on a hart, so that the unit can read the library's local arrays.
unsigned harness_run(unsigned (*trial)(unsigned rounds), unsigned rounds);

// Picks new odds for each kind of stall, from none to most cycles.
void harness_change_weather(void);
// While it is held, the DMA port takes no read.
void harness_hold_reads(bool hold);

void harness_store(unsigned number, uint8_t mask, uint64_t value);
uint64_t harness_load(unsigned number, bool *failed);
// Sends a command whether or not the queue has room.
void harness_send(const uint64_t words[4]);
union flynn_matrix_status harness_status(void);
union flynn_matrix_status harness_wait(void);
bool harness_interrupt(void);
uint64_t harness_cycles(void);

// RAM of random content, at a random alignment or at a line's. Nothing is freed until harness_free_all.
void *harness_allocate(size_t bytes, size_t alignment);
void harness_free_all(void);

uint64_t random_below(uint64_t limit);
static inline uint64_t random_from(uint64_t least, uint64_t most) { return least + random_below(most - least + 1); }

// Ends the run with status 126.
_Noreturn void fail(const char *format, ...) __attribute__((format(printf, 1, 2)));

#define EXPECT(condition) ((condition) ? (void)0 : fail("%s:%d: expected %s", __FILE_NAME__, __LINE__, #condition))

#endif
