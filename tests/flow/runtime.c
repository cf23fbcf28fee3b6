// The runtime on every hart at once: the heap, each kind of lock, the barrier and the parallel loop.
// With an argument, it ends in a trap instead.
#include <assert.h>
#include <flynn/parallel.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { ROUNDS = 8, ITEMS = 103 };

static struct flynn_lock lock;
static volatile unsigned guarded;
static _Thread_local unsigned own = 7;
static unsigned constructed;

__attribute__((constructor)) static void construct(void) { constructed++; }

static void contend(void *context) {
    (void)context;
    for (unsigned i = 0; i < ROUNDS; i++) {
        flynn_lock_acquire(&lock);
        guarded = guarded + 1;
        flynn_lock_release(&lock);
    }
}

static void allocate(void *context) {
    (void)context;
    unsigned char *blocks[ROUNDS];
    own += flynn_hart();
    for (unsigned i = 0; i < ROUNDS; i++) {
        blocks[i] = malloc(24 + i);
        assert(blocks[i] != NULL);
        memset(blocks[i], (int)own, 24 + i);
    }
    flynn_barrier();
    for (unsigned i = 0; i < ROUNDS; i++) {
        assert(blocks[i][0] == 7 + flynn_hart() && blocks[i][23 + i] == 7 + flynn_hart());
        free(blocks[i]);
    }
    printf("hart %u prints a whole line\n", flynn_hart());
}

static void visit(size_t begin, size_t end, void *visits) {
    for (size_t i = begin; i < end; i++) ((unsigned *)visits)[i]++;
}

__attribute__((noinline)) static void go_astray(void) { *(volatile int *)flynn_opaque(0x1230) = 1; }

int main(int argc, char **argv) {
    (void)argv;
    if (argc > 1) go_astray();
    for (lock.kind = FLYNN_LOCK_TICKET; lock.kind <= FLYNN_LOCK_LR_SC; lock.kind++) {
        guarded = lock.word = 0;
        flynn_on_all_harts(contend, NULL);
        assert(guarded == ROUNDS * flynn_harts());
    }
    flynn_on_all_harts(allocate, NULL);
    static unsigned visits[ITEMS + 1];
    flynn_parallel_for(ITEMS, visit, visits);
    for (size_t i = 0; i <= ITEMS; i++) assert(visits[i] == (i < ITEMS));
    void *volatile beyond_ram = malloc((size_t)1 << 32);
    assert(constructed == 1 && beyond_ram == NULL);
    printf("a last line with no end");
    return 0;
}
