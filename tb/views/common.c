#include "common.h"

#include <errno.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

void refuse(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fputs("flynn: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    exit(125);
}

char *text_of(const char *format, ...) {
    char *text = NULL;
    va_list arguments;
    va_start(arguments, format);
    const int size = vasprintf(&text, format, arguments);
    va_end(arguments);
    if (size < 0) refuse("out of memory");
    return text;
}

void *allocate(size_t bytes) {
    void *memory = calloc(1, bytes);
    if (memory == NULL) refuse("out of memory");
    return memory;
}

FILE *open_file(const char *path, const char *mode) {
    FILE *file = fopen(path, mode);
    if (file == NULL) refuse("cannot %s %s: %s", mode[0] == 'r' ? "read" : "write", path, strerror(errno));
    return file;
}

void close_file(FILE *file, const char *path) {
    if (ferror(file) || fclose(file) != 0) refuse("cannot finish with %s: %s", path, strerror(errno));
}
