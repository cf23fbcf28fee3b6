// LR/SC loops on all harts at once, on one word and on neighbours in one line, end and lose no update.
#include <flynn/parallel.h>
#include <stdio.h>
#include <stdlib.h>

enum { TURNS = 100 };

static _Alignas(FLYNN_LINE_BYTES) uint32_t words[FLYNN_TILES + 1];

// As long a loop as the ISA guarantees to end: sixteen instructions.
static void increment(uint32_t *word) {
    uint32_t value;
    __asm__ volatile("1: lr.w %0, %1\n"
                     "   .rept 6\n addi %0, %0, 2\n addi %0, %0, -2\n .endr\n"
                     "   addi %0, %0, 1\n"
                     "   sc.w %0, %0, %1\n"
                     "   bnez %0, 1b"
                     : "=&r"(value), "+A"(*word));
}

static void count(void *context) {
    (void)context;
    for (unsigned i = 0; i < TURNS; i++) {
        increment(&words[FLYNN_TILES]);
        increment(&words[flynn_hart()]);
    }
}

int main(void) {
    flynn_on_all_harts(count, NULL);
    for (unsigned i = 0; i <= FLYNN_TILES; i++) printf("%u ", (unsigned)words[i]);
    putchar('\n');
    return EXIT_SUCCESS;
}
