#include "syscalls.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/openat2.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { OPENAT = 56, CLOSE = 57, LSEEK = 62, READ = 63, WRITE = 64, PREAD = 67, PWRITE = 68 };
enum { GETMAINVARS = 2011, NAME_SYMBOL = 2012 };  // Spike's, and our own.
enum { FIRST_FILE = 3 };

void syscalls_init(struct syscalls *syscalls, const struct flynn_console *console, const struct program *program) {
    *syscalls = (struct syscalls){.console = console, .program = program, .folder = -1};
    for (size_t i = 0; i < SYSCALL_FILES; i++) syscalls->files[i] = -1;
}

void syscalls_release(struct syscalls *syscalls) {
    for (size_t i = 0; i < SYSCALL_FILES; i++)
        if (syscalls->files[i] >= 0) close(syscalls->files[i]);
    if (syscalls->folder >= 0) close(syscalls->folder);
    free(syscalls->arguments);
}

bool syscalls_share_folder(struct syscalls *syscalls, const char *path, struct failure *failure) {
    const int folder = open(path, O_PATH | O_DIRECTORY | O_CLOEXEC);
    if (folder < 0) return fail(failure, "cannot share the folder %s: %s", path, strerror(errno));
    if (syscalls->folder >= 0) close(syscalls->folder);
    syscalls->folder = folder;
    return true;
}

bool syscalls_set_arguments(struct syscalls *syscalls, size_t count, const char *const *arguments,
                            struct failure *failure) {
    size_t bytes = 0;
    for (size_t i = 0; i < count; i++) bytes += strlen(arguments[i]) + 1;
    char *copy = malloc(bytes + 1);
    if (copy == NULL) return fail(failure, "out of memory");
    char *end = copy;
    for (size_t i = 0; i < count; i++) end = stpcpy(end, arguments[i]) + 1;
    free(syscalls->arguments);
    syscalls->arguments = copy;
    syscalls->argument_bytes = bytes;
    syscalls->argument_count = count;
    return true;
}

struct syscall_buffer syscall_buffer(const struct syscall *call) {
    const uint64_t *range = &call->arguments[call->number == GETMAINVARS ? 0 : 1];
    const bool filled =
        call->number == READ || call->number == PREAD || call->number == GETMAINVARS || call->number == NAME_SYMBOL;
    if (!filled && call->number != WRITE && call->number != PWRITE && call->number != OPENAT)
        return (struct syscall_buffer){0};
    return (struct syscall_buffer){range[0], MIN(range[1], SYSCALL_BUFFER_BYTES), filled};
}

static int64_t result_of(int64_t returned) { return returned < 0 ? -errno : returned; }

static int host_file(const struct syscalls *syscalls, uint64_t file) {
    return file < SYSCALL_FILES ? syscalls->files[file] : -1;
}

static int64_t open_file(struct syscalls *syscalls, const char *path, size_t path_bytes, uint64_t flags,
                         uint64_t mode) {
    if (memchr(path, '\0', path_bytes) == NULL) return -ENAMETOOLONG;
    if (syscalls->folder < 0) return -EACCES;
    int file = FIRST_FILE;
    while (file < SYSCALL_FILES && syscalls->files[file] >= 0) file++;
    if (file == SYSCALL_FILES) return -EMFILE;

    // The kernel refuses any path, `..` or link that leads out of the folder. O_NONBLOCK keeps a pipe from hanging.
    const struct open_how how = {.flags = (flags & (O_ACCMODE | O_CREAT | O_EXCL | O_TRUNC | O_APPEND)) | O_CLOEXEC |
                                          O_NOCTTY | O_NONBLOCK,
                                 .mode = flags & O_CREAT ? mode & DEFFILEMODE : 0,
                                 .resolve = RESOLVE_BENEATH | RESOLVE_NO_MAGICLINKS};
    const int opened = (int)syscall(SYS_openat2, syscalls->folder, path, &how, sizeof how);
    if (opened < 0) return errno == EXDEV ? -EACCES : -errno;
    struct stat status;
    if (fstat(opened, &status) != 0 || !S_ISREG(status.st_mode)) {
        close(opened);
        return -EACCES;
    }
    syscalls->files[file] = opened;
    return file;
}

static int64_t close_file(struct syscalls *syscalls, uint64_t file) {
    if (file < FIRST_FILE) return 0;
    const int host = host_file(syscalls, file);
    if (host >= 0) syscalls->files[file] = -1;
    return result_of(close(host));
}

// Gives a line at most, as a terminal does.
static int64_t read_console(const struct flynn_console *console, uint8_t *bytes, size_t count) {
    size_t done = 0;
    while (done < count && (done == 0 || bytes[done - 1] != '\n')) {
        const int byte = console->read(console->user, true);
        if (byte < 0) break;
        bytes[done++] = (uint8_t)byte;
    }
    return (int64_t)done;
}

// Lays out argc, argv, an empty environment and the strings, as Spike does.
static int64_t give_arguments(const struct syscalls *syscalls, struct syscall_buffer *buffer, uint8_t *bytes) {
    const size_t table_bytes = (syscalls->argument_count + 3) * sizeof(uint64_t);
    const size_t room = buffer->count;
    buffer->count = 0;
    if (table_bytes + syscalls->argument_bytes > room) return -ENOMEM;
    buffer->count = table_bytes + syscalls->argument_bytes;

    uint64_t *table = memset(bytes, 0, table_bytes);
    table[0] = syscalls->argument_count;
    for (size_t i = 0, offset = 0; i < syscalls->argument_count; i++) {
        table[1 + i] = buffer->address + table_bytes + offset;
        offset += strlen(syscalls->arguments + offset) + 1;
    }
    if (syscalls->argument_bytes > 0) memcpy(bytes + table_bytes, syscalls->arguments, syscalls->argument_bytes);
    return 0;
}

static int64_t filled(struct syscall_buffer *buffer, int64_t result) {
    buffer->count = result > 0 ? (size_t)result : 0;
    return result;
}

// Gives the name of the place at `address` with its NUL, or nothing if no symbol covers it.
static int64_t name_symbol(const struct program *program, uint64_t address, char *text, size_t size) {
    if (size == 0 || program_symbol_at(program, address) == NULL) return 0;
    program_describe(program, address, text, size);
    return (int64_t)strlen(text) + 1;
}

int64_t syscall_perform(struct syscalls *syscalls, const struct syscall *call, struct syscall_buffer *buffer,
                        uint8_t *bytes) {
    const uint64_t *arguments = call->arguments;
    const uint64_t file = arguments[0];
    const int host = host_file(syscalls, file);
    switch (call->number) {
    case OPENAT: return open_file(syscalls, (const char *)bytes, buffer->count, arguments[3], arguments[4]);
    case CLOSE: return close_file(syscalls, file);
    case LSEEK:
        if (host < 0) return file < FIRST_FILE ? -ESPIPE : -EBADF;
        return result_of(lseek(host, (off_t)arguments[1], (int)arguments[2]));
    case READ:
        return filled(buffer, file == STDIN_FILENO ? read_console(syscalls->console, bytes, buffer->count)
                                                   : result_of(read(host, bytes, buffer->count)));
    case WRITE:
        if (file != STDOUT_FILENO && file != STDERR_FILENO) return result_of(write(host, bytes, buffer->count));
        syscalls->console->write(syscalls->console->user, (int)file, bytes, buffer->count);
        return (int64_t)buffer->count;
    case PREAD: return filled(buffer, result_of(pread(host, bytes, buffer->count, (off_t)arguments[3])));
    case PWRITE: return result_of(pwrite(host, bytes, buffer->count, (off_t)arguments[3]));
    case GETMAINVARS: return give_arguments(syscalls, buffer, bytes);
    case NAME_SYMBOL: return filled(buffer, name_symbol(syscalls->program, arguments[0], (char *)bytes, buffer->count));
    default: return -ENOSYS;
    }
}
