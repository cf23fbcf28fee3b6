#include "text.h"

#include <stdbool.h>
#include <string.h>

static json_t *without(char *text, bool high_bytes) {
    for (unsigned char *byte = (unsigned char *)text; *byte != '\0'; byte++)
        if (*byte < ' ' || *byte == 0x7f || (high_bytes && *byte > 0x7f)) *byte = '?';
    return json_string(text);
}

json_t *text_json(const char *text) {
    char *copy = strdup(text);
    if (copy == NULL) return NULL;
    json_t *string = without(copy, false);
    if (string == NULL) string = without(copy, true);
    free(copy);
    return string;
}
