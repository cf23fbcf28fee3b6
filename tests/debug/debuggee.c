// What the GDB sessions debug. Every hart fills its own slot and waits for the debugger to open the gate.
#include <flynn/parallel.h>
#include <stdio.h>

volatile long slots[4];
volatile int gate;
volatile long loaded = 11;

__attribute__((noinline)) long triple(long value) {
    __asm__ volatile("" : "+r"(value));
    return 3 * value;
}

__attribute__((noinline)) double halve(double value) {
    __asm__ volatile("" : "+f"(value));
    return value / 2;
}

__attribute__((noinline)) void all_filled(void) { __asm__ volatile(""); }

static void work(void *unused) {
    (void)unused;
    unsigned hart = flynn_hart();
    __asm__ volatile("vsetivli zero, 2, e64, m1, ta, ma; vmv.v.x v3, %0" ::"r"(hart + 40L) : "v3", "vl", "vtype");
    slots[hart] = 100 + hart;
    flynn_barrier();
    if (hart == 0) all_filled();
    while (gate == 0) continue;
}

int main(void) {
    long tripled = triple(loaded++);
    double half = halve((double)tripled);
    flynn_on_all_harts(work, NULL);
    printf("result: %ld %.1f %ld\n", tripled, half, slots[3]);
    return 0;
}
