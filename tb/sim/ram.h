// The storage behind the memory port: zeros until written, and allocated only where written.
#ifndef TB_SIM_RAM_H
#define TB_SIM_RAM_H

#include <flynn/config.h>
#include <flynn/sim.h>

enum { RAM_PAGE_BYTES = 1 << 16 };

struct ram {
    uint8_t *pages[FLYNN_RAM_BYTES / RAM_PAGE_BYTES];
    struct flynn_memory attached;  // Takes the pages' place if it has functions.
    bool exhausted;                // The host had no memory for a write.
};

void ram_release(struct ram *ram);
// Gives `to` the pages of `from`. Attached storage is not copied. False if there is no memory.
bool ram_copy(struct ram *to, const struct ram *from);
bool ram_contains(uint64_t address, uint64_t count);

// The bytes must be ones that ram_contains().
void ram_read(const struct ram *ram, uint64_t address, void *bytes, size_t count);
void ram_write(struct ram *ram, uint64_t address, const void *bytes, size_t count);
// For bytes that nothing has written yet, which only attached storage may hold as other than zero.
void ram_clear_unwritten(struct ram *ram, uint64_t address, uint64_t count);

#endif
