// What has been loaded: the images' places in RAM, their symbols, and what they ask of the machine.
#ifndef TB_SIM_PROGRAM_H
#define TB_SIM_PROGRAM_H

#include "failure.h"
#include "ram.h"

struct extent {
    uint64_t address, bytes;
    bool is_label;  // A symbol with no size, which covers the rest of its section.
    struct extent *next;
    char name[];
};

struct program {
    struct extent *images;     // Named for their files.
    struct extent *constants;  // Sections that the program does not write.
    struct extent *symbols;
    uint64_t entry;
    unsigned harts;  // What a note asks for, or 0.
    bool marks_regions;
};

void program_release(struct program *program);
bool program_load_elf(struct program *program, struct ram *ram, const char *path, struct failure *failure);
bool program_load_binary(struct program *program, struct ram *ram, const char *path, uint64_t address,
                         struct failure *failure);
// Reserves part of RAM for `name`, unless it is outside RAM or taken.
bool program_claim(struct program *program, const char *name, uint64_t address, uint64_t bytes,
                   struct failure *failure);

const struct extent *program_symbol_named(const struct program *program, const char *name);
const struct extent *program_symbol_at(const struct program *program, uint64_t address);
bool program_is_constant(const struct program *program, uint64_t address);
// Writes "name", "name+0x18" or the bare address.
void program_describe(const struct program *program, uint64_t address, char *text, size_t size);

#endif
