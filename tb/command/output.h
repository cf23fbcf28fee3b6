// A file that appears whole or not at all: it is written under another name and renamed at the end.
#ifndef TB_COMMAND_OUTPUT_H
#define TB_COMMAND_OUTPUT_H

#include <stdbool.h>
#include <stdio.h>

struct output {
    FILE *stream;  // NULL if the file was not asked for.
    char *path;
    char *draft;  // NULL for what cannot be renamed over: a device, a pipe, or `-` for standard error.
};

// These say why they fail. A NULL path opens nothing.
bool output_open(struct output *output, const char *path);
bool output_close(struct output *output, bool keep);

#endif
