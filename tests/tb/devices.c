// The CLINT, the PLIC, the UART and the device tree, as software sees them. Run it on two harts or more.
#include <assert.h>
#include <flynn/parallel.h>
#include <flynn/plic.h>
#include <stdio.h>
#include <string.h>

enum { SOFTWARE = 1 << 3, TIMER = 1 << 7, SUPERVISOR_EXTERNAL = 1 << 9, UART_SOURCE = 10 };
enum { DATA, INTERRUPT_ENABLE, INTERRUPT_ID, LINE_CONTROL, MODEM_CONTROL, LINE_STATUS, MODEM_STATUS, SCRATCH };
enum { PENDING = 0x1000, ENABLES = 0x2000, THRESHOLD = 0x200000 };

static volatile uint8_t *const uart = (volatile uint8_t *)FLYNN_UART_BASE;
static volatile uint32_t *const msip = (volatile uint32_t *)FLYNN_CLINT_BASE;
static volatile uint64_t *const mtimecmp = (volatile uint64_t *)(FLYNN_CLINT_BASE + 0x4000);
static volatile uint64_t *const mtime = (volatile uint64_t *)(FLYNN_CLINT_BASE + 0xbff8);

// Device loads keep their order, so a few of them let an earlier store reach mip.
static bool is_pending(uint64_t interrupt) {
    (void)*mtime, (void)*mtime;
    return FLYNN_READ_CSR(mip) & interrupt;
}

static void check_own_clint(void *unused) {
    const unsigned hart = flynn_hart();
    (void)unused;
    assert(mtimecmp[hart] == UINT64_MAX && !is_pending(TIMER | SOFTWARE));
    msip[hart] = 0xffffffff;
    assert(msip[hart] == 1 && is_pending(SOFTWARE));
    msip[hart] = 0;
    assert(!is_pending(SOFTWARE));

    const uint64_t due = *mtime + 700 + 300 * hart;
    volatile uint32_t *halves = (volatile uint32_t *)&mtimecmp[hart];
    halves[0] = (uint32_t)due;
    halves[1] = (uint32_t)(due >> 32);
    assert(mtimecmp[hart] == due && !is_pending(TIMER));
    FLYNN_SET_CSR(mie, TIMER);
    __asm__ volatile("wfi");
    assert(FLYNN_READ_CSR(time) >= due && is_pending(TIMER));
    FLYNN_CLEAR_CSR(mie, TIMER);
    mtimecmp[hart] = UINT64_MAX;
    assert(!is_pending(TIMER));
}

static void check_uart(void) {
    uart[SCRATCH] = 0x5a;
    uart[LINE_CONTROL] = 0x83;
    uart[DATA] = 0x12;
    uart[INTERRUPT_ENABLE] = 0x34;
    assert(uart[DATA] == 0x12 && uart[INTERRUPT_ENABLE] == 0x34 && uart[LINE_CONTROL] == 0x83);
    uart[LINE_CONTROL] = 0x03;
    assert(uart[INTERRUPT_ENABLE] == 0 && uart[SCRATCH] == 0x5a && uart[LINE_STATUS] == 0x60);
    assert(uart[INTERRUPT_ID] == 0x01 && uart[MODEM_STATUS] == 0xb0);
    uart[INTERRUPT_ID] = 1;
    uart[INTERRUPT_ENABLE] = 2;
    assert(uart[INTERRUPT_ID] == 0xc2);
    assert(uart[INTERRUPT_ID] == 0xc1);
    for (const char *next = "through the UART\n"; *next != '\0'; next++) uart[DATA] = *next;
    assert(uart[INTERRUPT_ID] == 0xc2);
    uart[INTERRUPT_ENABLE] = 0;

    uart[MODEM_CONTROL] = 0x1a;  // Loops back.
    assert(uart[MODEM_STATUS] == 0x90 && uart[MODEM_CONTROL] == 0x1a);
    for (int i = 1; i <= 17; i++) uart[DATA] = i;
    for (int i = 1; i <= 16; i++) assert(uart[LINE_STATUS] == 0x61 && uart[DATA] == i);
    assert(uart[LINE_STATUS] == 0x60);
}

// The UART, looped back, is the source.
static void check_plic(void) {
    volatile uint32_t *threshold = flynn_plic_register(THRESHOLD), *pending = flynn_plic_register(PENDING);
    uart[INTERRUPT_ENABLE] = 1;
    uart[DATA] = 'x';
    assert(!is_pending(FLYNN_EXTERNAL_INTERRUPT) && *pending == 1 << UART_SOURCE && uart[INTERRUPT_ID] == 0xc4);
    flynn_plic_enable(UART_SOURCE, 0);
    assert(!is_pending(FLYNN_EXTERNAL_INTERRUPT) && flynn_plic_claim() == 0);
    for (unsigned priority = 1; priority < 8; priority++) {
        flynn_plic_enable(UART_SOURCE, priority);
        assert(*flynn_plic_register(4 * UART_SOURCE) == priority);
        for (unsigned level = 0; level < 8; level++) {
            *threshold = level;
            assert(*threshold == level && is_pending(FLYNN_EXTERNAL_INTERRUPT) == (priority > level));
        }
    }
    *threshold = 0;
    assert(!is_pending(SUPERVISOR_EXTERNAL));
    *flynn_plic_register(ENABLES + 0x80) = UINT32_MAX;
    assert(is_pending(SUPERVISOR_EXTERNAL) && *flynn_plic_register(ENABLES + 0x80) == 0xffe);

    assert(flynn_plic_claim() == UART_SOURCE);
    assert(!is_pending(FLYNN_EXTERNAL_INTERRUPT | SUPERVISOR_EXTERNAL) && *pending == 0 && flynn_plic_claim() == 0);
    flynn_plic_complete(UART_SOURCE);  // The byte is still there, so the source asks again.
    assert(flynn_plic_wait() == UART_SOURCE && uart[DATA] == 'x');
    flynn_plic_complete(UART_SOURCE);
    assert(!is_pending(FLYNN_EXTERNAL_INTERRUPT) && *pending == 0);
}

static volatile uint64_t last_cause;

static bool note_trap(struct flynn_trap *trap) {
    last_cause = trap->cause;
    trap->pc += 4;
    return true;
}

static bool load_faults(uint64_t address) {
    last_cause = 0;
    __asm__ volatile("lw zero, 0(%0)" ::"r"(address) : "memory");
    return last_cause == 5;
}

int main(void) {
    assert(flynn_harts() > 1);
    flynn_on_all_harts(check_own_clint, NULL);
    *mtime = UINT64_C(1) << 40;
    assert(*mtime - (UINT64_C(1) << 40) < 1000 && FLYNN_READ_CSR(time) >> 40 == 1);
    check_uart();
    check_plic();
    flynn_set_trap_handler(note_trap);
    assert(load_faults(FLYNN_EXTERNAL_BASE) && load_faults(FLYNN_ACCELERATOR_BASE) && !load_faults(FLYNN_PLIC_BASE));
    puts("devices work");
    return 0;
}
