// Shows that its data starts afresh, and returns the digit that it reads.
#include <unistd.h>

static char greeting[] = "run 1 0\n";
static volatile char zeroed;

int main(void) {
    char digit = 0;
    greeting[6] += zeroed++;
    write(STDOUT_FILENO, greeting, sizeof greeting - 1);
    greeting[4]++;
    // Takes the changed lines out to memory.
    for (const volatile char *byte = (char *)0x80100000; byte < (char *)0x80140000; byte += 64) (void)*byte;
    write(STDOUT_FILENO, "digit?\n", 7);
    read(STDIN_FILENO, &digit, 1);
    return digit - '0';
}
