// The system calls that HTIF proxies, by Linux's RISC-V numbers, carried out on host buffers.
//
// A program reaches the console, and regular files beneath one shared folder, and nothing else.
#ifndef TB_SIM_SYSCALLS_H
#define TB_SIM_SYSCALLS_H

#include <flynn/sim.h>

#include "program.h"

enum { SYSCALL_EXIT = 93, SYSCALL_FILES = 64, SYSCALL_BUFFER_BYTES = 1 << 20 };

struct syscalls {
    const struct flynn_console *console;
    const struct program *program;
    int folder;                // -1 if none is shared.
    int files[SYSCALL_FILES];  // The host's descriptor for each of the program's, or -1.
    char *arguments;           // Each with its NUL.
    size_t argument_bytes, argument_count;
};

struct syscall {
    uint64_t number;
    uint64_t arguments[7];
};

// The part of the program's memory that a call takes as input, or fills.
struct syscall_buffer {
    uint64_t address;
    size_t count;
    bool filled;
};

void syscalls_init(struct syscalls *syscalls, const struct flynn_console *console, const struct program *program);
void syscalls_release(struct syscalls *syscalls);
bool syscalls_share_folder(struct syscalls *syscalls, const char *path, struct failure *failure);
bool syscalls_set_arguments(struct syscalls *syscalls, size_t count, const char *const *arguments,
                            struct failure *failure);

// At most SYSCALL_BUFFER_BYTES: a longer read or write is cut short, as POSIX allows.
struct syscall_buffer syscall_buffer(const struct syscall *call);
// Returns the result, or -errno. For a filled buffer, leaves in its `count` how much to hand back.
int64_t syscall_perform(struct syscalls *syscalls, const struct syscall *call, struct syscall_buffer *buffer,
                        uint8_t *bytes);

#endif
