// What the two viewing tools share. They are short-lived commands, which end at the first trouble.
#ifndef TB_VIEWS_COMMON_H
#define TB_VIEWS_COMMON_H

#include <stdio.h>

_Noreturn void refuse(const char *format, ...) __attribute__((format(printf, 1, 2)));
// A new string.
char *text_of(const char *format, ...) __attribute__((format(printf, 1, 2)));
void *allocate(size_t bytes);
FILE *open_file(const char *path, const char *mode);
void close_file(FILE *file, const char *path);

#endif
