// libFuzzer on the loading of ELF files, and on the look-ups that follow.
#include <assert.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include "sim/program.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static struct failure failure;
    struct program program = {0};
    struct ram *ram = calloc(1, sizeof *ram);
    char text[64];
    const int file = memfd_create("elf", 0);
    if (ram == NULL || write(file, data, size) != (ssize_t)size) abort();
    snprintf(text, sizeof text, "/proc/self/fd/%d", file);
    failure.text[0] = '\0';
    if (program_load_elf(&program, ram, text, &failure)) {
        assert(ram_contains(program.entry, 1));
        program_describe(&program, program.entry, text, sizeof text);
        program_symbol_named(&program, "tohost");
    } else {
        assert(failure.text[0] != '\0');
    }
    close(file);
    program_release(&program);
    ram_release(ram);
    free(ram);
    return 0;
}
