// The names of an enum's values, taken from the RTL itself so that a layout cannot fall behind it.
#ifndef TB_VIEWS_ENUMS_H
#define TB_VIEWS_ENUMS_H

#include <stdio.h>

// Writes a line of a GTKWave translation file for each member of `type` in the file at `path`.
void enum_translate(const char *path, const char *type, FILE *out);

#endif
