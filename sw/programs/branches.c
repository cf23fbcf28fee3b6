// How the branch predictor does on a ten-trip loop that is entered again and again, and on calls.
//
// Try SET="predictor=bht1", or none, static, bht2 or gshare.
#include <flynn/runtime.h>
#include <stdio.h>

enum { TRIPS = 10, VISITS = 50, BODY = 6 };

struct cost {
    uint64_t cycles, branch_misses, jump_misses;
};

static struct cost so_far(void) {
    return (struct cost){flynn_cycles(), FLYNN_READ_CSR(hpmcounter16), FLYNN_READ_CSR(hpmcounter18)};
}

// Each trip is BODY instructions, the branch included.
__attribute__((noinline)) static void loop(size_t trips) {
    __asm__ volatile(".balign 32\n1: addi %0, %0, -1\n.rept %1\n nop\n.endr\n bnez %0, 1b"
                     : "+r"(trips)
                     : "i"(BODY - 2));
}

__attribute__((noinline)) static struct cost visit(size_t visits, size_t trips) {
    struct cost before = so_far();
    FLYNN_SCALAR_LOOP
    for (size_t i = 0; i < visits; i++) loop(trips);
    struct cost after = so_far();
    return (struct cost){after.cycles - before.cycles, after.branch_misses - before.branch_misses,
                         after.jump_misses - before.jump_misses};
}

static double per_visit(uint64_t more, uint64_t fewer) { return more > fewer ? (double)(more - fewer) / VISITS : 0; }

// Differences between a longer and a shorter run cancel what happens only once.
int main(void) {
    visit(flynn_opaque(2 * (size_t)VISITS), flynn_opaque(TRIPS));
    struct cost few = visit(flynn_opaque(VISITS), TRIPS), many = visit(flynn_opaque(2 * (size_t)VISITS), TRIPS);
    printf("loop branch misses per visit   %.1f\n", per_visit(many.branch_misses, few.branch_misses));
    printf("call and return misses         %.1f\n", per_visit(many.jump_misses, few.jump_misses));

    visit(flynn_opaque(1), flynn_opaque(500));
    few = visit(flynn_opaque(1), flynn_opaque(500)), many = visit(flynn_opaque(1), flynn_opaque(1000));
    printf("cycles per trip of %d instructions   %.1f\n", BODY, (double)(many.cycles - few.cycles) / 500);
    return 0;
}
