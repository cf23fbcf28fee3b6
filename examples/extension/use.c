// Uses the instruction and the accelerator of the folder rtl beside it.
#include <flynn/plic.h>
#include <inttypes.h>
#include <stdio.h>

enum { ACCELERATOR_SOURCE = 9 };

static uint64_t sad(uint64_t a, uint64_t b) {
    uint64_t sum;
    __asm__(".insn r CUSTOM_0, 0, 0, %0, %1, %2" : "=r"(sum) : "r"(a), "r"(b));
    return sum;
}

static uint64_t gcd(uint64_t a, uint64_t b) {
    volatile uint64_t *registers = (volatile uint64_t *)FLYNN_ACCELERATOR_BASE;
    registers[0] = a;
    registers[1] = b;
    const unsigned source = flynn_plic_wait();
    const uint64_t result = registers[0];
    flynn_plic_complete(source);
    return result;
}

int main(void) {
    flynn_plic_enable(ACCELERATOR_SOURCE, 1);
    printf("sad = %" PRIu64 "\n", sad(0x0102030405060708, 0x0807060504030201));
    printf("gcd = %" PRIu64 "\n", gcd(1071, 462));
    return 0;
}
