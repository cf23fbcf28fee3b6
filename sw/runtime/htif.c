// Spike's host interface: a request goes into `tohost`, and its answer appears in `fromhost`.
#include "runtime.h"

#include <flynn/parallel.h>

enum { LINUX_ENOSYS = 38 };
static const uint64_t console_putchar = UINT64_C(0x0101) << 48;

_Alignas(128) __attribute__((section(".tohost"))) volatile uint64_t tohost;
_Alignas(128) __attribute__((section(".tohost"))) volatile uint64_t fromhost;

static struct flynn_lock lock;

static void send(uint64_t request) {
    while (tohost != 0) continue;
    flynn_fence();
    tohost = request;
}

int64_t flynn_host_call(enum host_call call, uint64_t a0, uint64_t a1, uint64_t a2, uint64_t a3, uint64_t a4) {
    if (!flynn_self.on_flynn) return -LINUX_ENOSYS;
    _Alignas(64) volatile uint64_t words[8] = {call, a0, a1, a2, a3, a4};
    flynn_lock_acquire(&lock);
    send((uintptr_t)words);
    while (fromhost == 0) continue;
    fromhost = 0;
    flynn_fence();
    flynn_lock_release(&lock);
    return (int64_t)words[0];
}

void flynn_host_putchar(char c) {
    flynn_lock_acquire(&lock);
    send(console_putchar | (uint8_t)c);
    flynn_lock_release(&lock);
}

void flynn_host_exit(int code) {
    flynn_lock_acquire(&lock);
    send((uint64_t)(uint32_t)code << 1 | 1);
    for (;;) continue;
}
