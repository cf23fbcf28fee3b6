// Adds up the first registers of the testbench's device, and leaves the sum for it to find.
#include <flynn/runtime.h>

volatile uint64_t sum;

int main(void) {
    const volatile uint64_t *squares = (const volatile uint64_t *)FLYNN_EXTERNAL_BASE;
    for (size_t i = 1; i <= 10; i++) sum += squares[i];
    return 0;
}
