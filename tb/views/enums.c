#include "enums.h"

#include <ctype.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#include "common.h"

static char *read_without_comments(const char *path) {
    FILE *file = open_file(path, "r");
    char *text = NULL;
    if (getdelim(&text, &(size_t){0}, '\0', file) < 0) refuse("%s is empty", path);
    close_file(file, path);
    for (char *comment = text; (comment = strstr(comment, "//")) != NULL;) memset(comment, ' ', strcspn(comment, "\n"));
    return text;
}

static unsigned long value_of(const char *literal) {
    const char *tick = strchr(literal, '\'');
    if (tick == NULL) return strtoul(literal, NULL, 10);
    return strtoul(tick + 2, NULL, tick[1] == 'h' ? 16 : tick[1] == 'b' ? 2 : 10);
}

static bool begins(const char *name, const char *prefix) { return strncmp(name, prefix, strlen(prefix)) == 0; }

// Waiting is red and nothing is blank. The counters' group name is left off.
static void write_member(unsigned long value, char *name, FILE *out) {
    for (char *letter = name; *letter != '\0'; letter++) *letter = (char)tolower((unsigned char)*letter);
    if (begins(name, "core_")) name += strlen("core_");
    if (begins(name, "no_") || strstr(name, "idle") != NULL)
        fprintf(out, "%lu ?black?.\n", value);
    else if (begins(name, "stall_") || begins(name, "waits_"))
        fprintf(out, "%lu ?DarkRed?%s\n", value, begins(name, "stall_") ? name + strlen("stall_") : name);
    else
        fprintf(out, "%lu ?DarkGreen?%s\n", value, begins(name, "is_") ? name + strlen("is_") : name);
}

void enum_translate(const char *path, const char *type, FILE *out) {
    char *text = read_without_comments(path), *ending = text_of("} %s;", type), *members = strstr(text, ending);
    if (members == NULL) refuse("%s has no enum %s", path, type);
    *members = '\0';
    members = strrchr(text, '{');
    unsigned long value = 0;
    for (char *member = strtok(members + 1, ","); member != NULL; member = strtok(NULL, ","), value++) {
        char name[64];
        if (strchr(member, '=') != NULL) value = value_of(strchr(member, '=') + 1);
        if (sscanf(member, " %63[A-Za-z0-9_]", name) == 1) write_member(value, name, out);
    }
    free(ending);
    free(text);
}
