// Litmus tests: races of one or two accesses a hart, whose weak outcome shows that two were reordered.
//
// Arguments: the `ordering` setting to judge by (rvwmo), how many times to run each race (64), and the
// names of the tests (all). Each test runs with and without fences, and with scalar and vector accesses.
// The program fails if it sees an outcome that the ordering forbids.
#include <flynn/arguments.h>
#include <flynn/parallel.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#if FLYNN_LANES > 0
#include <riscv_vector.h>
#endif

FLYNN_HARTS(0);

enum { THREADS = 4, BATCH = 16, PERIOD = 192, JITTER = 32 };
enum location { X, Y };
enum ordering { SC, TSO, PSO, RVWMO, NEVER };
enum width { SCALAR, VECTOR, VECTOR_FIRST, VECTOR_SECOND, WIDTHS };

// A read's `value` is the one that it has in the weak outcome.
struct access {
    enum { NOTHING, READ, WRITE } kind;
    enum location location;
    uint64_t value;
};

struct test {
    const char *name;
    enum ordering allowed_from;
    unsigned threads;
    struct access program[THREADS][2];
    uint64_t final[2];  // In the weak outcome; 0 if it does not matter.
};

#define R(location, value) {READ, location, value}
#define W(location, value) {WRITE, location, value}

static const struct test tests[] = {
    {"SB", TSO, 2, {{W(X, 1), R(Y, 0)}, {W(Y, 1), R(X, 0)}}, {0}},
    {"MP", PSO, 2, {{W(X, 1), W(Y, 1)}, {R(Y, 1), R(X, 0)}}, {0}},
    {"2+2W", PSO, 2, {{W(X, 1), W(Y, 2)}, {W(Y, 1), W(X, 2)}}, {1, 1}},
    {"LB", RVWMO, 2, {{R(X, 1), W(Y, 1)}, {R(Y, 1), W(X, 1)}}, {0}},
    {"WRC", RVWMO, 3, {{W(X, 1)}, {R(X, 1), W(Y, 1)}, {R(Y, 1), R(X, 0)}}, {0}},
    {"IRIW", RVWMO, 4, {{W(X, 1)}, {W(Y, 1)}, {R(X, 1), R(Y, 0)}, {R(Y, 1), R(X, 0)}}, {0}},
    {"CoRR", NEVER, 2, {{W(X, 1)}, {R(X, 1), R(X, 0)}}, {0}},
    {"CoWW", NEVER, 2, {{W(X, 1), W(X, 2)}, {R(X, 2), R(X, 1)}}, {0}},
    {"CoRW", NEVER, 2, {{R(X, 2), W(X, 1)}, {W(X, 2)}}, {2, 0}},
    {"CoWR", NEVER, 2, {{W(X, 1), R(X, 2)}, {W(X, 2)}}, {1, 0}},
};

// ---- One hart's two accesses, compiled for each shape so that nothing runs between them ----

struct operands {
    uint64_t *address[2];
    uint64_t value[2];  // To write, and then what was read.
};

#if FLYNN_LANES > 0
typedef vuint64m1_t element;
#define TO_ELEMENT(value) __riscv_vmv_s_x_u64m1(value, 1)
#define FROM_ELEMENT(vector) __riscv_vmv_x_s_u64m1_u64(vector)
#define LOAD_ELEMENT(address) __riscv_vle64_v_u64m1(address, 1)
#define STORE_ELEMENT(address, vector) __riscv_vse64_v_u64m1(address, vector, 1)
#else
typedef uint64_t element;
#define TO_ELEMENT(value) (value)
#define FROM_ELEMENT(vector) (vector)
#define LOAD_ELEMENT(address) (*(address))
#define STORE_ELEMENT(address, vector) (*(address) = (vector))
#endif

#define INLINE __attribute__((always_inline)) static inline

// Bits of a shape: the second access's are those of the first, shifted by two.
enum { WRITES = 1, BY_VECTOR = 2, FENCED = 16, SHAPES = 32 };

INLINE void make_access(unsigned shape, uint64_t *address, uint64_t *scalar, element *vector) {
    __asm__ volatile("" ::: "memory");
    if (shape & BY_VECTOR) {
        if (shape & WRITES)
            STORE_ELEMENT(address, *vector);
        else
            *vector = LOAD_ELEMENT(address);
    } else {
        if (shape & WRITES)
            *(volatile uint64_t *)address = *scalar;
        else
            *scalar = *(volatile uint64_t *)address;
    }
    __asm__ volatile("" ::: "memory");
}

INLINE void make_accesses(unsigned shape, struct operands *operands) {
    struct operands copy = *operands;
    element first = TO_ELEMENT(copy.value[0]), second = TO_ELEMENT(copy.value[1]);
    make_access(shape, copy.address[0], &copy.value[0], &first);
    if (shape & FENCED) __asm__ volatile("fence rw, rw" ::: "memory");
    make_access(shape >> 2, copy.address[1], &copy.value[1], &second);
    operands->value[0] = shape & BY_VECTOR ? FROM_ELEMENT(first) : copy.value[0];
    operands->value[1] = shape >> 2 & BY_VECTOR ? FROM_ELEMENT(second) : copy.value[1];
}

#define SHAPE(n) \
    case n: make_accesses(n, operands); break;
#define FOUR_SHAPES(n) SHAPE(n) SHAPE(n + 1) SHAPE(n + 2) SHAPE(n + 3)
#define SIXTEEN_SHAPES(n) FOUR_SHAPES(n) FOUR_SHAPES(n + 4) FOUR_SHAPES(n + 8) FOUR_SHAPES(n + 12)

__attribute__((noinline)) static void run_shape(unsigned shape, struct operands *operands) {
    switch (shape) { SIXTEEN_SHAPES(0) SIXTEEN_SHAPES(FENCED) }
}

// ---- A batch of races, each on lines of its own ----

struct line {
    _Alignas(FLYNN_LINE_BYTES) uint64_t word;
};

static struct line variables[BATCH][2], unshared[THREADS];
static struct {
    _Alignas(FLYNN_LINE_BYTES) uint8_t of[BATCH];  // Two bits for each of a thread's accesses.
} values[THREADS];

struct experiment {
    const struct test *test;
    enum width width;
    bool fenced;
    unsigned batches;
    uint64_t start;
    unsigned weak;
};

static uint32_t choose(unsigned batch, unsigned race, unsigned what) {
    uint32_t x = ((batch * BATCH + race) * 8 + what + 1) * 0x9e3779b1U;
    return (x ^ x >> 15) * 0x85ebca6bU >> 16;
}

// Triangular numbers visit every slot with no steady step for the prefetcher to follow.
static uint64_t *variable(unsigned race, enum location location) {
    return &variables[race * (race + 1) / 2 % BATCH][location].word;
}

// Weak outcomes are likeliest when each hart's first access misses and its second hits.
static unsigned second_user(const struct test *test, enum location location) {
    unsigned thread = test->threads - 1;
    while (thread > 0 && (test->program[thread][1].kind == NOTHING || test->program[thread][1].location != location))
        thread--;
    return thread;
}

// Leaves each variable 0: in even races with its second user; in odd ones with any hart, or shared by all.
static void prepare(const struct test *test, unsigned batch) {
    const unsigned me = flynn_hart(), favoured[] = {second_user(test, X), second_user(test, Y)};
    for (unsigned pass = 0; pass < 2; pass++) {
        for (unsigned i = 0; i < 2 * BATCH && me < test->threads; i++) {
            const unsigned race = i / 2, location = i % 2, choice = choose(batch, race, location);
            const unsigned owner = race % 2 ? (choice & 255) * test->threads >> 8 : favoured[location];
            volatile uint64_t *word = variable(race, location);
            if (pass == 0 && me == owner) *word = 0;
            if (pass == 1 && race % 2 && choice >> 8 < 128) (void)*word;
        }
        if (pass == 0) flynn_barrier();
    }
}

// Keeps the home of `address` busy with two misses in its set, so that an access that must ask there falls
// far behind one that hits. The upper half of the RAM is never used.
static void delay_home(const uint64_t *address) {
    static _Thread_local unsigned used;
    for (unsigned i = 0; i < 2; i++) {
        const uintptr_t mebibyte = flynn_hart() * 128 + used++ % 128;
        __builtin_prefetch((const char *)address + FLYNN_RAM_BYTES / 2UL + (mebibyte << 20));
    }
}

static void race_a_batch(const struct experiment *experiment, unsigned batch) {
    const unsigned me = flynn_hart();
    const struct access *program = experiment->test->program[me];
    const enum width width = experiment->width;
    const uint64_t start = experiment->start;
    unsigned shape = experiment->fenced ? FENCED : 0;
    shape |= (program[0].kind == WRITE ? WRITES : 0) | (width == VECTOR || width == VECTOR_FIRST ? BY_VECTOR : 0);
    shape |= ((program[1].kind == WRITE ? WRITES : 0) | (width == VECTOR || width == VECTOR_SECOND ? BY_VECTOR : 0))
             << 2;

    for (unsigned race = 0; race < BATCH; race++) {
        struct operands operands;
        for (unsigned i = 0; i < 2; i++) {
            operands.address[i] = program[i].kind == NOTHING ? &unshared[me].word : variable(race, program[i].location);
            operands.value[i] = program[i].value;
        }
        const uint32_t choice = choose(batch, race, 2 + me);
        const uint64_t due = start + race * PERIOD + choice % JITTER;
        while (flynn_cycles() < due) {
        }
        if (choice >> 8 < (me == 0 ? 128 : 32))
            delay_home(operands.address[0]);
        else if (choice >> 8 < 192)
            while (flynn_cycles() < due + JITTER) {
            }
        run_shape(shape, &operands);
        values[me].of[race] = operands.value[0] | operands.value[1] << 2;
    }
}

static bool is_weak(const struct test *test, unsigned race) {
    for (unsigned thread = 0; thread < test->threads; thread++)
        if (values[thread].of[race] != (test->program[thread][0].value | test->program[thread][1].value << 2))
            return false;
    for (enum location location = X; location <= Y; location++)
        if (test->final[location] != 0 && *variable(race, location) != test->final[location]) return false;
    return true;
}

static void run_experiment(void *context) {
    struct experiment *experiment = context;
    const struct test *test = experiment->test;
    for (unsigned batch = 0; batch < experiment->batches; batch++) {
        prepare(test, batch);
        // The harts leave reset together, so their cycle counters agree.
        if (flynn_hart() == 0) experiment->start = flynn_cycles() + 3 * PERIOD;
        flynn_barrier();
        if (flynn_hart() < test->threads) race_a_batch(experiment, batch);
        flynn_barrier();
        for (unsigned race = 0; race < BATCH && flynn_hart() == 0; race++) experiment->weak += is_weak(test, race);
        flynn_barrier();
    }
}

// ---- The table ----

static bool run_test(const struct test *test, enum ordering ordering, unsigned batches) {
    if (test->threads > flynn_harts()) return printf("%-5s needs %u harts\n", test->name, test->threads), true;
    bool passed = true;
    for (unsigned fenced = 0; fenced < 2; fenced++) {
        const bool allowed = !fenced && ordering >= test->allowed_from;
        printf("%-5s %-6s %-9s", test->name, fenced ? "fence" : "-", allowed ? "allowed" : "forbidden");
        for (enum width width = SCALAR; width < (FLYNN_LANES > 0 ? WIDTHS : VECTOR); width++) {
            struct experiment experiment = {test, width, fenced, batches, 0, 0};
            flynn_on_all_harts(run_experiment, &experiment);
            printf(" %7u", experiment.weak);
            passed &= allowed || experiment.weak == 0;
        }
        putchar('\n');
    }
    return passed;
}

_Noreturn static void refuse(const char *what, const char *text, const char *choices) {
    fprintf(stderr, "litmus: unknown %s '%s', choose from: %s\n", what, text, choices);
    exit(2);
}

static const struct test *find_test(const char *name) {
    for (size_t i = 0; i < sizeof tests / sizeof *tests; i++)
        if (strcasecmp(tests[i].name, name) == 0) return &tests[i];
    refuse("test", name, "SB, MP, 2+2W, LB, WRC, IRIW, CoRR, CoWW, CoRW, CoWR");
}

int main(int argc, char **argv) {
    static const char *const orderings[] = {"sc", "tso", "pso", "rvwmo"};
    enum ordering ordering = argc > 1 ? SC : RVWMO;
    while (argc > 1 && strcmp(orderings[ordering], argv[1]) != 0)
        if (++ordering == NEVER) refuse("ordering", argv[1], "sc, tso, pso, rvwmo");
    const unsigned batches = ((argc > 2 ? flynn_number_argument(argv[2], 1, 1 << 20) : 64) + BATCH - 1) / BATCH;
    for (int i = 3; i < argc; i++) find_test(argv[i]);
    if (flynn_harts() < 2) return fputs("litmus: a race needs at least two harts\n", stderr), 2;

    printf("Weak outcomes in %u races, by kind of access\n", batches * BATCH);
    printf("test  fences %-9s  scalar%s\n", orderings[ordering], FLYNN_LANES > 0 ? "  vector    v, s    s, v" : "");
    bool passed = true;
    for (int i = 3; i < argc; i++) passed &= run_test(find_test(argv[i]), ordering, batches);
    for (size_t i = 0; i < sizeof tests / sizeof *tests && argc <= 3; i++)
        passed &= run_test(&tests[i], ordering, batches);
    puts(passed ? "No forbidden outcome was seen" : "A FORBIDDEN outcome was seen");
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
