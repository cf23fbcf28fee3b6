#include "vcd.h"

#include <stdlib.h>
#include <string.h>
#include <utlist.h>

#include "common.h"

// An array's element is named for the array, whether or not the array is also a scope.
static const char *joint(const char *scope, const char *name) { return scope[0] == '\0' || name[0] == '[' ? "" : "."; }

static int by_name(const struct signal *one, const struct signal *other) { return strverscmp(one->name, other->name); }

struct signal *vcd_read_signals(FILE *vcd) {
    enum { DEEPEST = 64 };
    struct signal *signals = NULL;
    char *scopes[DEEPEST] = {""}, line[1024], name[256], code[16];
    for (unsigned depth = 0; fgets(line, sizeof line, vcd) != NULL;) {
        char range[32] = "", bits[16];
        if (strstr(line, "$enddefinitions") != NULL) {
            DL_SORT(signals, by_name);
            return signals;
        }
        if (sscanf(line, " $scope %*s %255s", name) == 1 && depth + 1 < DEEPEST) {
            scopes[depth + 1] = text_of("%s%s%s", scopes[depth], joint(scopes[depth], name), name);
            depth++;
        } else if (strstr(line, "$upscope") != NULL && depth > 0) {
            free(scopes[depth--]);
        } else if (sscanf(line, " $var %*s %15s %15s %255s %31[][0-9:]", bits, code, name, range) >= 3) {
            struct signal *signal = allocate(sizeof *signal);
            *signal = (struct signal){.name = text_of("%s%s%s", scopes[depth], joint(scopes[depth], name), name),
                                      .range = text_of("%s", range),
                                      .code = text_of("%s", code),
                                      .bits = (unsigned)strtoul(bits, NULL, 10)};
            DL_APPEND(signals, signal);
        }
    }
    refuse("the waveform has no whole VCD header");
}

bool vcd_read_change(FILE *vcd, struct change *change) {
    for (ssize_t size = 0; (size = getline(&change->line, &change->room, vcd)) > 0;) {
        char *next = change->line;
        next[size - 1] = '\0';
        if (*next == '#') change->time = strtoull(next + 1, NULL, 10);
        if (*next == '0' || *next == '1') {
            change->value = *next - '0';
        } else if (*next == 'b') {
            for (change->value = 0, next++; *next > ' '; next++) change->value = 2 * change->value + (*next == '1');
            if (*next == '\0') continue;
        } else {
            continue;
        }
        change->code = next + 1;
        return true;
    }
    return false;
}
