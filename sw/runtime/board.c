// What takes the host's place under PLATFORM=board: the UART is the console, and the test finisher ends a program.
#include "runtime.h"

#include <string.h>
#include <unistd.h>

enum { DATA = 0, LINE_STATUS = 5, DATA_READY = 0x01, TRANSMITTER_EMPTY = 0x20 };
enum { FINISHER_FAIL = 0x3333, FINISHER_PASS = 0x5555, LINUX_ENOSYS = 38 };

static volatile uint8_t *const uart = (volatile uint8_t *)FLYNN_UART_BASE;

extern char flynn_data[], flynn_data_end[], flynn_data_image[], _end[];

void flynn_restore_data(void) {
    memcpy(flynn_data, flynn_data_image, (uintptr_t)flynn_data_end - (uintptr_t)flynn_data);
    memset(flynn_data_end, 0, (uintptr_t)_end - (uintptr_t)flynn_data_end);
}

static void await(uint8_t status) {
    while (!(uart[LINE_STATUS] & status)) continue;
}

static void send(char c) {
    await(TRANSMITTER_EMPTY);
    uart[DATA] = c;
}

// A terminal wants a carriage return before each new line, and sends one for Enter.
void flynn_host_putchar(char c) {
    if (c == '\n') send('\r');
    send(c);
}

int64_t flynn_host_call(enum host_call call, uint64_t a0, uint64_t a1, uint64_t a2, uint64_t a3, uint64_t a4) {
    (void)a3, (void)a4;
    if (call != HOST_READ || a0 != STDIN_FILENO) return -LINUX_ENOSYS;
    if (a2 == 0) return 0;
    await(DATA_READY);
    const char c = uart[DATA];
    *(char *)a1 = c == '\r' ? '\n' : c;
    return 1;
}

void flynn_host_exit(int code) {
    const uint32_t failure = (uint16_t)code != 0 ? (uint16_t)code : 1;
    await(TRANSMITTER_EMPTY);
    *(volatile uint32_t *)FLYNN_FINISHER_BASE = code == 0 ? FINISHER_PASS : failure << 16 | FINISHER_FAIL;
    for (;;) continue;
}
