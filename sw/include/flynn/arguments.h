// Reading a program's arguments.
#ifndef FLYNN_ARGUMENTS_H
#define FLYNN_ARGUMENTS_H

#include <stddef.h>

// Returns the number in `text`. Ends the program with status 2, saying what is allowed, if it is
// not a whole number from `least` to `most`.
size_t flynn_number_argument(const char *text, size_t least, size_t most);

#endif
