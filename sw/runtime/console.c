// The standard streams. Each hart collects a line and sends it whole, so lines never interleave.
#include "runtime.h"

#include <stdio-bufio.h>
#include <stdio.h>
#include <unistd.h>

struct line {
    _Alignas(FLYNN_LINE_BYTES) size_t length;
    char text[1016];
};

static int put(char c, FILE *stream);
static int flush(FILE *stream);

static struct line lines[FLYNN_TILES][2];
static FILE outputs[2] = {FDEV_SETUP_STREAM(put, NULL, flush, _FDEV_SETUP_WRITE),
                          FDEV_SETUP_STREAM(put, NULL, flush, _FDEV_SETUP_WRITE)};
static char input_text[256];
static struct __file_bufio input =
    FDEV_SETUP_BUFIO(STDIN_FILENO, input_text, sizeof input_text, read, write, lseek, close, _FDEV_SETUP_READ, 0);

FILE *const stdin = &input.xfile.cfile.file;
FILE *const stdout = &outputs[0];
FILE *const stderr = &outputs[1];

static int flush(FILE *stream) {
    struct line *line = &lines[flynn_hart()][stream == stderr];
    size_t length = line->length;
    line->length = 0;
    if (length == 0) return 0;
    return write(stream == stderr ? STDERR_FILENO : STDOUT_FILENO, line->text, length) == (ssize_t)length ? 0 : EOF;
}

static int put(char c, FILE *stream) {
    struct line *line = &lines[flynn_hart()][stream == stderr];
    line->text[line->length++] = c;
    if ((c == '\n' || line->length == sizeof line->text) && flush(stream) == EOF) return _FDEV_ERR;
    return (unsigned char)c;
}

void flynn_console_flush(void) {
    flush(stdout);
    flush(stderr);
}
