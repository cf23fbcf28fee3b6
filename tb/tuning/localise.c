// Turns members of a Verilated model into local variables, where no function needs their old values.
//
//   localise FOLDER/Vtop
//
// Verilator does this itself for scalars, but leaves every wide vector, struct and array in the
// model, where the compiler must store each copy that a port or a function argument makes. The
// model's behaviour is unchanged, but a waveform would lose these variables.
#include "liveness.h"

#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static _Noreturn void give_up(const char *path) {
    perror(path);
    exit(EXIT_FAILURE);
}

static char *read_file(const char *path) {
    char *text = NULL;
    size_t size = 0;
    FILE *file = fopen(path, "r");
    if (file == NULL || getdelim(&text, &size, '\0', file) < 0) give_up(path);
    fclose(file);
    return text;
}

struct function {
    const char *body, *end;
};

// Finds the next function of the root class, other than the one that gives members their power-up state.
static bool next_function(const char *text, struct function *function) {
    while ((text = strstr(text, "___024root* vlSelf")) != NULL) {
        const char *end_of_line = text + strcspn(text, "\n"), *line = text;
        while (line[-1] != '\n') line--;
        text = end_of_line;
        if (*line == ' ' || end_of_line[-1] != '{' || memmem(line, end_of_line - line, "_ctor_var_reset", 15)) continue;
        *function = (struct function){end_of_line, strstr(end_of_line, "\n}\n")};
        return function->end != NULL;
    }
    return false;
}

static void mark_uses(struct member *table, const char *text) {
    for (struct function function = {.end = text}; next_function(function.end, &function);)
        liveness_mark(table, function.body);
    // Other classes, and the table of public variables, name the root like this.
    for (const char *at = text; (at = strstr(at, "TOP.")) != NULL; at++) {
        struct member *member = members_select(table, at + strlen("TOP.")).member;
        if (member != NULL) member->kept = true;
    }
}

static struct member *local_at(struct member *table, const char *text) {
    const char *name = members_name_at(text);
    struct member *member = name == NULL ? NULL : members_select(table, name).member;
    return member == NULL || member->kept ? NULL : member;
}

static void write_function(struct member *table, const struct function *function, FILE *out) {
    for (const char *at = function->body; at < function->end; at++) {
        struct member *local = local_at(table, at);
        if (local == NULL || local->declared_for == function->body) continue;
        local->declared_for = function->body;
        fprintf(out, " %.*s %.*s;", (int)local->type_length, local->type, (int)local->name_length, local->name);
    }
    for (const char *at = function->body; at < function->end; at++) {
        if (local_at(table, at) != NULL) at = members_name_at(at);
        putc_unlocked(*at, out);
    }
}

static void rewrite(struct member *table, const char *text, const char *path) {
    FILE *out = fopen(path, "w");
    if (out == NULL) give_up(path);
    for (struct function function; next_function(text, &function); text = function.end) {
        fwrite(text, 1, function.body - text, out);
        write_function(table, &function, out);
    }
    fputs(text, out);
    if (ferror(out) || fclose(out) != 0) give_up(path);
}

int main(int argc, char **argv) {
    char path[FILENAME_MAX];
    glob_t files;
    if (argc != 2) return fputs("usage: localise FOLDER/Vtop\n", stderr), EXIT_FAILURE;
    snprintf(path, sizeof path, "%s___024root.h", argv[1]);
    struct member *table = members_read(read_file(path));
    snprintf(path, sizeof path, "%s*.cpp", argv[1]);
    if (glob(path, 0, NULL, &files) != 0) give_up(path);

    char **texts = (char **)calloc(files.gl_pathc, sizeof *texts);
    if (texts == NULL) give_up(path);
    for (size_t i = 0; i < files.gl_pathc; i++) mark_uses(table, texts[i] = read_file(files.gl_pathv[i]));
    for (size_t i = 0; i < files.gl_pathc; i++) {
        if (strstr(files.gl_pathv[i], "__Slow.") == NULL) rewrite(table, texts[i], files.gl_pathv[i]);
    }
    exit(EXIT_SUCCESS);
}
