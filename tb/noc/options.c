#include "options.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static const struct key {
    const char *name;
    size_t offset;
} keys[] = {
    {"PATTERN", offsetof(struct options, pattern)}, {"LOAD", offsetof(struct options, load)},
    {"LENGTH", offsetof(struct options, length)},   {"SEED", offsetof(struct options, seed)},
    {"CYCLES", offsetof(struct options, cycles)},   {"STATS", offsetof(struct options, stats)},
    {"ROUTE", offsetof(struct options, route)},     {"CONTROL", offsetof(struct options, control)},
    {"SHOW", offsetof(struct options, show)},       {"PACKETS", offsetof(struct options, packets)},
    {"VCD", offsetof(struct options, vcd)},         {"PLOT", offsetof(struct options, plot)},
};
static const struct key *const keys_end = keys + sizeof keys / sizeof *keys;

static void complain(const char *format, va_list arguments) {
    fflush(stdout);
    fputs("flynn: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
}

void refuse(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    complain(format, arguments);
    va_end(arguments);
    exit(125);
}

void fail(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    complain(format, arguments);
    va_end(arguments);
    exit(126);
}

struct options options_parse(int argc, char **argv) {
    struct options options = {0};
    for (int i = 1; i < argc; i++) {
        size_t length = strcspn(argv[i], "=");
        const struct key *key = keys;
        while (key < keys_end && (strlen(key->name) != length || strncmp(key->name, argv[i], length) != 0)) key++;
        if (key == keys_end || !argv[i][length]) refuse("unknown option '%s'", argv[i]);
        const char *value = argv[i] + length + 1;
        *(const char **)((char *)&options + key->offset) = *value ? value : NULL;
    }
    return options;
}

void options_allow(const struct options *options, const char *allowed, const char *purpose) {
    for (const struct key *key = keys; key < keys_end; key++)
        if (*(const char *const *)((const char *)options + key->offset) && !strstr(allowed, key->name))
            refuse("%s has no meaning for %s", strcmp(key->name, "VCD") == 0 ? "WAVE" : key->name, purpose);
}

static const char *skip_blanks(const char *text) {
    while (isspace((unsigned char)*text)) text++;
    return text;
}

uint64_t parse_count(const char *key, const char *text, uint64_t absent, uint64_t least, uint64_t most) {
    if (!text) return absent;
    char *end;
    errno = 0;
    uint64_t value = strtoull(text, &end, 10);
    if (!isdigit((unsigned char)*skip_blanks(text)) || *skip_blanks(end) || errno || value < least || value > most)
        refuse("%s must be a whole number from %" PRIu64 " to %" PRIu64 ", not '%s'", key, least, most, text);
    return value;
}

double parse_load(const char *text) {
    char *end;
    double load = strtod(text, &end);
    if (*skip_blanks(end) || !(load > 0 && load <= 1))
        refuse("LOAD is in flits per port per cycle, above 0 and at most 1, not '%s'", text);
    return load;
}

static _Noreturn void refuse_route(const char *text) {
    refuse("cannot read ROUTE at '%s': write SOURCE:TARGET, as in \"5:0 7:1\", \"0:2,3\" or \"0:all\"", text);
}

static unsigned take_port(const char **cursor, unsigned ports) {
    const char *start = skip_blanks(*cursor);
    if (!isdigit((unsigned char)*start)) refuse_route(start);
    char *end;
    unsigned long port = strtoul(start, &end, 10);
    if (port >= ports) refuse("there is no port %.*s: they run from 0 to %u", (int)(end - start), start, ports - 1);
    *cursor = skip_blanks(end);
    return port;
}

// A comma separates two packets, rather than two targets, if a colon follows the next number.
static bool another_target(const char *text) {
    if (*text != ',' || !*skip_blanks(text + 1)) return false;
    text = skip_blanks(text + 1);
    return *skip_blanks(text + strspn(text, "0123456789")) != ':';
}

struct routes parse_routes(const char *text, unsigned ports) {
    struct routes routes = {0};
    do {
        const char *start = skip_blanks(text);
        unsigned source = take_port(&text, ports);
        if (*text != ':') refuse_route(start);
        if (routes.targets[source])
            refuse("port %u sends one packet at a time; for a broadcast, list its targets as %u:A,B", source, source);
        if (strncasecmp(skip_blanks(text + 1), "all", 3) == 0) {
            routes.targets[source] = all_ports(ports);
            text = skip_blanks(skip_blanks(text + 1) + 3);
        } else {
            do {
                text++;
                routes.targets[source] |= port_bit(take_port(&text, ports));
            } while (another_target(text));
        }
        text = skip_blanks(text + (*text == ','));
    } while (*text);
    return routes;
}

void write_stats(const char *path, const char *name, unsigned ports, json_t *stats) {
    json_t *whole = json_pack("{si ss si}", "format", 1, "noc", name, "ports", ports);
    json_object_update_new(whole, stats);
    if (path && json_dump_file(whole, path, JSON_INDENT(1) | JSON_REAL_PRECISION(6)) != 0)
        refuse("cannot write %s: %s", path, strerror(errno));
    json_decref(whole);
}
