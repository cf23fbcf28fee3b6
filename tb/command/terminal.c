#include "terminal.h"

#include <errno.h>
#include <inttypes.h>
#include <poll.h>
#include <signal.h>
#include <stdarg.h>
#include <termios.h>
#include <time.h>
#include <unistd.h>

// A process has one terminal, so this state is not a model's.
static volatile sig_atomic_t caught;
static struct termios cooked;
static bool is_raw, shows_progress, in_mid_line, input_ended;
static int output_error;
static double started, last_shown;

static double seconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

static void erase_progress(void) {
    if (shows_progress) fputs("\r\033[K", stderr);
    shows_progress = false;
}

static void catch_signal(int number) { caught = number; }

void terminal_open(void) {
    static const int endings[] = {SIGINT, SIGTERM, SIGHUP};
    for (size_t i = 0; i < sizeof endings / sizeof *endings; i++) {
        struct sigaction before;
        sigaction(endings[i], NULL, &before);
        if (endings[i] != SIGHUP || before.sa_handler != SIG_IGN)  // As under nohup.
            sigaction(endings[i], &(struct sigaction){.sa_handler = catch_signal, .sa_flags = SA_RESTART}, NULL);
    }
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    started = last_shown = seconds_now();
}

void terminal_close(void) {
    terminal_flush();
    erase_progress();
    if (in_mid_line && isatty(STDERR_FILENO)) fputc('\n', stderr);
    if (is_raw) tcsetattr(STDIN_FILENO, TCSANOW, &cooked);
    is_raw = in_mid_line = false;
}

int terminal_signal(void) { return caught; }

int terminal_flush(void) {
    if (fflush(stdout) != 0 && output_error == 0) output_error = errno;
    return output_error;
}

void terminal_progress(uint64_t cycles) {
    const double now = seconds_now();
    if (now - last_shown < (shows_progress ? 0.5 : 2)) return;
    last_shown = now;
    if (in_mid_line || !isatty(STDERR_FILENO)) return;
    fprintf(stderr, "\r\033[Kflynn: %" PRIu64 " cycles in %.0f s; Ctrl-C stops", cycles, now - started);
    shows_progress = true;
}

static void write_output(void *user, int stream, const void *bytes, size_t count) {
    (void)user;
    if (count == 0) return;
    erase_progress();
    if (stream == STDERR_FILENO) terminal_flush();
    if (fwrite(bytes, 1, count, stream == STDERR_FILENO ? stderr : stdout) != count && output_error == 0)
        output_error = errno;
    in_mid_line = ((const char *)bytes)[count - 1] != '\n';
}

// A program that polls for keys, as through a UART, wants each at once and echoes it itself.
static void set_raw(bool raw) {
    if (raw == is_raw || (raw && tcgetattr(STDIN_FILENO, &cooked) != 0)) return;
    struct termios modes = cooked;
    if (raw) modes.c_lflag &= ~(tcflag_t)(ICANON | ECHO);
    is_raw = tcsetattr(STDIN_FILENO, TCSANOW, &modes) == 0 && raw;
}

static int read_input(void *user, bool wait) {
    (void)user;
    if (input_ended || caught != 0) return FLYNN_END_OF_INPUT;
    const pid_t foreground = tcgetpgrp(STDIN_FILENO);
    if (!wait && foreground >= 0 && foreground != getpgrp()) return FLYNN_NO_INPUT_YET;
    if (foreground >= 0) set_raw(!wait);
    if (wait) {
        erase_progress();
        terminal_flush();
    }
    if (poll(&(struct pollfd){.fd = STDIN_FILENO, .events = POLLIN}, 1, wait ? -1 : 0) <= 0) return FLYNN_NO_INPUT_YET;
    unsigned char byte = 0;
    input_ended = read(STDIN_FILENO, &byte, 1) != 1;
    return input_ended ? FLYNN_END_OF_INPUT : byte;
}

const struct flynn_console terminal_console = {.write = write_output, .read = read_input};

bool say(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fputs("flynn: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    return false;
}
