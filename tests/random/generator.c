// Random choices, and the expansion of assembly templates.
#include "generator.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

// SplitMix64.
uint64_t random_bits(struct generator *g) {
    uint64_t z = g->state += UINT64_C(0x9e3779b97f4a7c15);
    z = (z ^ z >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    z = (z ^ z >> 27) * UINT64_C(0x94d049bb133111eb);
    return z ^ z >> 31;
}

unsigned below(struct generator *g, unsigned limit) { return (unsigned)((random_bits(g) >> 32) * limit >> 32); }

bool one_in(struct generator *g, unsigned odds) { return below(g, odds) == 0; }

void remember(unsigned recent[RECENT_REGISTERS], unsigned number) {
    memmove(recent + 1, recent, (RECENT_REGISTERS - 1) * sizeof *recent);
    recent[0] = number;
}

// Registers 8 to 15 are favoured, because compressed instructions need them.
static unsigned pick(struct generator *g, const unsigned *recent, unsigned recent_in_eight, uint32_t excluded) {
    for (;;) {
        unsigned number = one_in(g, 3) ? 8 + below(g, 8) : below(g, 32);
        if (below(g, 8) < recent_in_eight) number = recent[below(g, 1 + below(g, RECENT_REGISTERS))];
        if (!bit(excluded, number)) return number;
    }
}

unsigned x_source(struct generator *g) { return pick(g, g->recent_x, 4, RESERVED_REGISTERS); }
unsigned f_source(struct generator *g) { return pick(g, g->recent_f, 3, 0); }

unsigned x_destination(struct generator *g) { return pick(g, g->recent_x, 1, RESERVED_REGISTERS | g->pinned); }
unsigned f_destination(struct generator *g) { return pick(g, g->recent_f, 1, 0); }

unsigned pin_register(struct generator *g) {
    enum { SP = 2 };
    unsigned number =
        one_in(g, 6) && !bit(g->pinned, SP) ? SP : pick(g, g->recent_x, 1, RESERVED_REGISTERS | g->pinned | 1);
    g->pinned |= 1U << number;
    return number;
}

static int immediate(struct generator *g) {
    static const int edges[] = {0, 1, -1, 2047, -2048, 255, 16, -16};
    if (one_in(g, 4)) return edges[below(g, 8)];
    return one_in(g, 2) ? (int)below(g, 64) - 32 : (int)below(g, 4096) - 2048;
}

// `text` is just after the opening brace; returns the closing one.
static const char *print_choice(struct generator *g, const char *text) {
    const char *end = strchr(text, '}');
    unsigned count = 1;
    for (const char *at = text; at < end; at++) count += *at == '|';
    for (unsigned skipped = below(g, count); skipped > 0; skipped--) text = strchr(text, '|') + 1;
    fwrite(text, 1, strcspn(text, "|}"), stdout);
    return end;
}

void emit(struct generator *g, const char *format, ...) {
    char line[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);

    unsigned x = 0;
    unsigned f = 0;
    fputs("    ", stdout);
    for (const char *at = line; *at; at++) {
        if (*at == '{')
            at = print_choice(g, at + 1);
        else if (*at != '$')
            putchar(*at);
        else
            switch (*++at) {
            case 'd': printf("x%u", x = x_destination(g)); break;
            case '=': printf("x%u", x); break;
            case 's': printf("x%u", x_source(g)); break;
            case 'D': printf("f%u", f = f_destination(g)); break;
            case 'S': printf("f%u", f_source(g)); break;
            case 'i': printf("%d", immediate(g)); break;
            case 'u': printf("%u", below(g, one_in(g, 2) ? 32 : 1 << 20)); break;
            case 'r': print_choice(g, "rne|rtz|rdn|rup|rmm|dyn|dyn}"); break;
            default: printf("%u", below(g, 1U << (*at - '0')));
            }
    }
    putchar('\n');
    if (x) remember(g->recent_x, x);
    if (f) remember(g->recent_f, f);
}
