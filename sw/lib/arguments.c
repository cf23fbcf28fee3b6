#include <flynn/arguments.h>
#include <stdio.h>
#include <stdlib.h>

size_t flynn_number_argument(const char *text, size_t least, size_t most) {
    char *end;
    size_t number = strtoul(text, &end, 10);
    if (end == text || *end != '\0' || number < least || number > most) {
        fprintf(stderr, "argument '%s' is not a whole number from %zu to %zu\n", text, least, most);
        exit(2);
    }
    return number;
}
