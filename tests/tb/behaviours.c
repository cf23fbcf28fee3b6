// Ends, hangs or misbehaves in the way that its first argument names.
#include <errno.h>
#include <fcntl.h>
#include <flynn/runtime.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

extern volatile uint64_t tohost;
static volatile uint32_t *const finisher = (volatile uint32_t *)FLYNN_FINISHER_BASE;

static __attribute__((noinline)) void doze(void) {
    for (;;) __asm__ volatile("wfi");
}

static __attribute__((noinline)) void spin(void) { __asm__ volatile("1: j 1b"); }

static void long_nap(void) {
    *(volatile uint64_t *)(FLYNN_CLINT_BASE + 0x4000) = FLYNN_READ_CSR(time) + 30000;
    FLYNN_SET_CSR(mie, 1 << 7);
    __asm__ volatile("wfi");
    puts("woke");
}

static void mark_regions(const char *name) {
    char copy[32];
    snprintf(copy, sizeof copy, "%s", name);
    flynn_region_begin("outer");
    for (int visit = 0; visit < 3; visit++) {
        flynn_region_begin(copy);
        for (volatile int i = 0; i < 100; i++) continue;
        flynn_region_end(copy);
    }
    flynn_region_end("outer");
}

static int copy_file(const char *from, const char *to) {
    const int in = strcmp(from, "-") == 0 ? STDIN_FILENO : open(from, O_RDONLY);
    const int out = strcmp(to, "-") == 0 ? STDOUT_FILENO : open(to, O_WRONLY | O_CREAT | O_TRUNC, 0666);
    if (in < 0 || out < 0) return printf("refused: %s\n", strerror(errno)), 3;
    char bytes[100];
    if (lseek(in, 2, SEEK_SET) != (in == STDIN_FILENO ? -1 : 2)) return 4;
    lseek(in, -2, SEEK_CUR);
    for (ssize_t count = 0; (count = read(in, bytes, sizeof bytes)) > 0;) write(out, bytes, count);
    return close(out);
}

static void echo_uart(void) {
    volatile uint8_t *uart = (volatile uint8_t *)FLYNN_UART_BASE;
    for (uint8_t byte = 0; byte != '\n'; uart[0] = byte ^ (byte >= 'a' ? ' ' : 0)) {
        while (!(uart[5] & 1)) continue;
        byte = uart[0];
    }
}

int main(int argc, char **argv) {
    const char *what = argc > 1 ? argv[1] : "";
    if (strcmp(what, "exit") == 0) return (int)strtol(argv[2], NULL, 0);
    if (strcmp(what, "copy") == 0) return copy_file(argv[2], argv[3]);
    if (strcmp(what, "arguments") == 0)
        for (int i = 2; i < argc; i++) printf("[%s]", argv[i]);
    if (strcmp(what, "finisher") == 0) *finisher = (uint32_t)strtoul(argv[2], NULL, 0), doze();
    if (strcmp(what, "tohost") == 0) tohost = strtoull(argv[2], NULL, 0), doze();
    if (strcmp(what, "sleep") == 0) doze();
    if (strcmp(what, "spin") == 0) spin();
    if (strcmp(what, "nap") == 0) long_nap();
    if (strcmp(what, "regions") == 0) mark_regions(argv[2]);
    if (strcmp(what, "uart") == 0) echo_uart();
    if (strcmp(what, "stray") == 0) *(volatile uint32_t *)FLYNN_EXTERNAL_BASE = 1, doze();
    if (strcmp(what, "no_handler") == 0) __asm__ volatile("csrw mtvec, zero\nunimp");
    while (strcmp(what, "nest") == 0) flynn_region_begin("deeper");
    if (strcmp(what, "forever") == 0)
        for (puts("running");;) (void)flynn_cycles();
    return 0;
}
