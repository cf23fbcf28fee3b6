// The program that api_test.c drives. `job` says what to do, and the device at FLYNN_EXTERNAL_BASE hears of it.
#include <flynn/plic.h>
#include <stdio.h>

volatile uint64_t job, answer;
volatile uint8_t bytes[600];

static volatile uint8_t *const device = (volatile uint8_t *)FLYNN_EXTERNAL_BASE;

static void use_device(void) {
    device[3] = 0xab;
    *(volatile uint16_t *)(device + 6) = 0xcdef;
    *(volatile uint64_t *)(device + 8) = (uint64_t)*(volatile int32_t *)(device + 4);
}

// Leaves in `answer` the order in which the pins are served, a digit each.
static void take_interrupts(void) {
    static const unsigned priorities[] = {0, 2, 5, 2, 7};
    for (unsigned source = 1; source <= 4; source++) flynn_plic_enable(source, priorities[source]);
    for (int i = 0; i < 4; i++) answer = 10 * answer + flynn_plic_wait();
}

static void wait_for_host(void) {
    for (size_t i = 0; i < sizeof bytes; i++) bytes[i] = (uint8_t)i;
    __asm__ volatile("li s11, 0x123456789\nfmv.d.x fs11, s11\nli t0, 1\nsd t0, %0\n"
                     "1: ld t0, %1\nbnez t0, 1b"
                     : "=A"(answer)
                     : "A"(job)
                     : "s11", "fs11", "t0", "memory");
    for (size_t i = 0; i < sizeof bytes; i++) answer += bytes[i];
}

int main(int argc, char **argv) {
    if (job == 1) use_device();
    if (job == 2) take_interrupts();
    if (job == 3) wait_for_host();
    if (argc > 1) printf("%s\n", argv[1]);
    return 42;
}
