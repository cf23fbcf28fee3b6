// Linux's first and only process: a thread on each hart shares a mutex, an atomic and fresh pages. Then it powers off.
#define _GNU_SOURCE
#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/reboot.h>
#include <termios.h>
#include <unistd.h>

enum { MOST_HARTS = 16, ROUNDS = 500, STRIDE = 97 };

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static pthread_barrier_t barrier;
static atomic_uint atomic_count, on_their_harts;
static uint32_t locked_count, harts;
static double *shared, locked_sum;

// Each thread fills its own elements, which lie between the others', and then adds up its neighbour's.
static void *work(void *argument) {
    uint32_t hart = (uint32_t)(uintptr_t)argument;
    cpu_set_t only;
    CPU_ZERO(&only);
    CPU_SET(hart, &only);
    on_their_harts += sched_setaffinity(0, sizeof only, &only) == 0 && sched_getcpu() == (int)hart;

    for (size_t i = 0; i < ROUNDS; i++) shared[i * STRIDE + hart] = (double)i / 2;
    pthread_barrier_wait(&barrier);
    for (size_t i = 0; i < ROUNDS; i++) {
        atomic_count++;
        pthread_mutex_lock(&mutex);
        locked_count++;
        locked_sum += shared[i * STRIDE + (hart + 1) % harts];
        pthread_mutex_unlock(&mutex);
    }
    return NULL;
}

static bool run_threads(void) {
    pthread_t threads[MOST_HARTS];
    shared = mmap(NULL, sizeof(double) * ROUNDS * STRIDE, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (shared == MAP_FAILED || pthread_barrier_init(&barrier, NULL, harts) != 0) return false;
    for (uintptr_t hart = 0; hart < harts; hart++)
        if (pthread_create(&threads[hart], NULL, work, (void *)hart) != 0) return false;
    for (size_t hart = 0; hart < harts; hart++) pthread_join(threads[hart], NULL);
    return on_their_harts == harts && atomic_count == harts * ROUNDS && locked_count == harts * ROUNDS &&
           locked_sum == harts * (ROUNDS * (ROUNDS - 1) / 4.0);
}

int main(void) {
    cpu_set_t all;
    if (sched_getaffinity(0, sizeof all, &all) == 0) harts = (uint32_t)CPU_COUNT(&all);
    bool passed = harts > 0 && run_threads();
    printf("init: threads on %u harts %s\n", harts, passed ? "agree" : "DISAGREE");
    fflush(stdout);
    tcdrain(STDOUT_FILENO);
    return reboot(RB_POWER_OFF);
}
