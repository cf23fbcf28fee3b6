// Shows that its data starts afresh, and returns the digit that it reads.
#include <flynn/config.h>
#include <stdbool.h>
#include <stdint.h>
#include <unistd.h>

static char greeting[] = "run 1 0\n";
static volatile char zeroed;

// Only a real serial line keeps the UART waiting, as it does just after a write.
static bool full_transmitter_is_silent(void) {
    enum { ENABLE = 1, REASON = 2, STATUS = 5, ON_EMPTY = 2, NO_REASON = 1, EMPTY = 0x20 };
    volatile uint8_t *const uart = (volatile uint8_t *)FLYNN_UART_BASE;
    uart[ENABLE] = ON_EMPTY;
    for (int i = 0; i < 3; i++) {
        while (!(uart[STATUS] & EMPTY)) continue;
        uart[0] = '-';
    }
    const bool silent = uart[REASON] == NO_REASON && !(uart[STATUS] & EMPTY);
    uart[ENABLE] = 0;
    return silent;
}

int main(void) {
    char digit = 0;
    if (!full_transmitter_is_silent()) return 7;
    greeting[6] += zeroed++;
    write(STDOUT_FILENO, greeting, sizeof greeting - 1);
    greeting[4]++;
    // Takes the changed lines out to memory.
    for (const volatile char *byte = (char *)0x80100000; byte < (char *)0x80140000; byte += 64) (void)*byte;
    write(STDOUT_FILENO, "digit?\n", 7);
    read(STDIN_FILENO, &digit, 1);
    return digit - '0';
}
