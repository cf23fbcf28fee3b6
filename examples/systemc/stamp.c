// Asks the platform's peripheral for the time, and sleeps until it has been written to memory.
#include <flynn/plic.h>
#include <inttypes.h>
#include <stdio.h>

enum { STAMPER_SOURCE = 1 };

int main(void) {
    static volatile uint64_t stamp;
    volatile uint64_t *stamper = (volatile uint64_t *)FLYNN_EXTERNAL_BASE;
    flynn_plic_enable(STAMPER_SOURCE, 1);
    const uint64_t asked = flynn_cycles();
    *stamper = (uintptr_t)&stamp;
    const unsigned source = flynn_plic_wait();
    (void)*stamper;
    flynn_plic_complete(source);
    printf("source %u: asked in cycle %" PRIu64 ", stamped at %" PRIu64 " ns\n", source, asked, stamp);
    return stamp < 10 * asked + 1000;
}
