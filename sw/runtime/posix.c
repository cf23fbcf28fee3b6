// The system calls that picolibc builds on, passed to the host.
#include "runtime.h"

#include <errno.h>
#include <fcntl.h>
#include <flynn/parallel.h>
#include <string.h>
#include <sys/time.h>
#include <sys/times.h>
#include <time.h>
#include <unistd.h>

enum { LINUX_AT_FDCWD = -100, NOMINAL_HZ = 100000000 };

// Linux and picolibc agree on the error numbers up to ERANGE.
static int64_t checked(int64_t result) {
    if (result >= 0) return result;
    errno = result >= -ERANGE ? (int)-result : EIO;
    return -1;
}

int open(const char *path, int flags, ...) {
    uint64_t linux_flags = (flags & O_ACCMODE) | (flags & O_CREAT ? 0100 : 0) | (flags & O_EXCL ? 0200 : 0) |
                           (flags & O_TRUNC ? 01000 : 0) | (flags & O_APPEND ? 02000 : 0);
    return (int)checked(
        flynn_host_call(HOST_OPENAT, LINUX_AT_FDCWD, (uintptr_t)path, strlen(path) + 1, linux_flags, 0666));
}

int close(int fd) { return (int)checked(flynn_host_call(HOST_CLOSE, fd, 0, 0, 0, 0)); }

off_t lseek(int fd, off_t offset, int whence) { return checked(flynn_host_call(HOST_LSEEK, fd, offset, whence, 0, 0)); }

ssize_t read(int fd, void *buffer, size_t bytes) {
    return checked(flynn_host_call(HOST_READ, fd, (uintptr_t)buffer, bytes, 0, 0));
}

ssize_t write(int fd, const void *buffer, size_t bytes) {
    static struct flynn_lock console;
    if (HAS_HOST || (fd != STDOUT_FILENO && fd != STDERR_FILENO))
        return checked(flynn_host_call(HOST_WRITE, fd, (uintptr_t)buffer, bytes, 0, 0));
    flynn_lock_acquire(&console);
    for (size_t i = 0; i < bytes; i++) flynn_host_putchar(((const char *)buffer)[i]);
    flynn_lock_release(&console);
    return (ssize_t)bytes;
}

void _exit(int code) {
    flynn_console_flush();
    flynn_host_exit(code);
}

pid_t getpid(void) { return 1; }

int kill(pid_t pid, int signal) {
    (void)pid;
    _exit(128 + signal);
}

// Simulated time, as if the clock ran at NOMINAL_HZ, so that runs are repeatable.
int gettimeofday(struct timeval *now, void *zone) {
    (void)zone;
    uint64_t microseconds = flynn_cycles() / (NOMINAL_HZ / 1000000);
    *now = (struct timeval){.tv_sec = microseconds / 1000000, .tv_usec = microseconds % 1000000};
    return 0;
}

clock_t times(struct tms *used) {
    *used = (struct tms){.tms_utime = flynn_cycles() / (NOMINAL_HZ / CLOCKS_PER_SEC)};
    return used->tms_utime;
}
