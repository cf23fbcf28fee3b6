#include <flynn/arguments.h>
#include <flynn/compare.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { GUARD_BYTES = 64 };

void *flynn_array(size_t count, size_t element_bytes) {
    size_t lines = count * element_bytes / FLYNN_LINE_BYTES + 1;
    void *array = aligned_alloc(FLYNN_LINE_BYTES, lines * FLYNN_LINE_BYTES);
    if (array == NULL) {
        fprintf(stderr, "no memory for %zu elements of %zu bytes\n", count, element_bytes);
        exit(2);
    }
    return array;
}

uint32_t flynn_random(uint32_t limit) {
    static uint64_t state = 1;
    state = state * UINT64_C(6364136223846793005) + 1;
    return (uint32_t)((state >> 32) * limit >> 32);
}

uint8_t *flynn_random_bytes(size_t count) {
    uint32_t *words = flynn_array(count / 4 + 1, 4);
    for (size_t i = 0; i <= count / 4; i++) words[i] = flynn_random(UINT32_MAX);
    return (uint8_t *)words;
}

double *flynn_random_doubles(size_t count, uint32_t steps) {
    double *array = flynn_array(count, sizeof *array), step = 1.0 / steps;
    for (size_t i = 0; i < count; i++) array[i] = flynn_random(2 * steps + 1) * step - 1;
    return array;
}

float *flynn_random_floats(size_t count, uint32_t steps) {
    float *array = flynn_array(count, sizeof *array), step = 1.0F / (float)steps;
    for (size_t i = 0; i < count; i++) array[i] = (float)flynn_random(2 * steps + 1) * step - 1;
    return array;
}

// The cold call goes through here too, so that this code is warm as well.
__attribute__((noinline)) static uint64_t time_call(const struct flynn_comparison *c, const char *region,
                                                    flynn_kernel *kernel, uint8_t *output) {
    memset(output, 0, c->output_bytes + GUARD_BYTES);
    if (c->initial != NULL) memcpy(output, c->initial, c->output_bytes);
    uint64_t start = flynn_region_begin(region);
    kernel(c->problem, output);
    return flynn_region_end(region) - start;
}

static uint64_t time_warm(const struct flynn_comparison *c, const char *prefix, flynn_kernel *kernel, uint8_t *output) {
    char cold[80], warm[80];
    snprintf(cold, sizeof cold, "%s%s cold", prefix, c->name);
    snprintf(warm, sizeof warm, "%s%s", prefix, c->name);
    time_call(c, cold, kernel, output);
    return time_call(c, warm, kernel, output);
}

// Lets two machines' results be compared by eye.
FLYNN_SCALAR static uint32_t checksum(const uint8_t *bytes, size_t count) {
    uint64_t sum = 0, word = 0;
    for (size_t i = 0; i < count; i += sizeof word) {
        memcpy(&word, bytes + i, sizeof word);
        sum = (sum ^ sum >> 32 ^ word) * UINT64_C(0x9e3779b97f4a7c15);
    }
    return (uint32_t)(sum >> 32);
}

bool flynn_compare(const struct flynn_comparison *c) {
    size_t bytes = c->output_bytes + GUARD_BYTES;
    uint8_t *expected = flynn_array(bytes, 1), *output = flynn_array(bytes, 1);
    uint64_t scalar_cycles = time_warm(c, "scalar ", c->scalar, expected);
    uint64_t cycles = time_warm(c, "", c->vector, output);

    bool same = memcmp(output, expected, bytes) == 0;
    printf("%s: checksum %08" PRIx32 ", %s the scalar code\n", c->name, checksum(output, c->output_bytes),
           same ? "matches" : "DIFFERS from");
    if (flynn_is_timed())
        printf("  %" PRIu64 " cycles, %.2f %s/cycle (scalar: %" PRIu64 " cycles, %.2f)\n", cycles,
               (double)c->work / cycles, c->unit, scalar_cycles, (double)c->work / scalar_cycles);
    if (c->result != NULL) memcpy(c->result, output, c->output_bytes);
    free(expected);
    free(output);
    return same;
}

int flynn_try_sizes(int argc, char **argv, bool (*try_size)(size_t size), size_t usual, size_t least, size_t most) {
    bool passed = argc > 1 || try_size(usual);
    for (int i = 1; i < argc; i++) passed &= try_size(flynn_number_argument(argv[i], least, most));
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
