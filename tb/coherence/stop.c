#include "stop.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

void stop(enum stop_status status, const char *format, ...) {
    char text[1000];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    fflush(stdout);
    fprintf(stderr, "flynn: %s\n", text);
    exit(status);
}
