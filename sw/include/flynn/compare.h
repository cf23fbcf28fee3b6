// Times a vector kernel beside the scalar code for the same job, and checks that they agree.
#ifndef FLYNN_COMPARE_H
#define FLYNN_COMPARE_H

#include <flynn/runtime.h>

typedef void flynn_kernel(const void *problem, void *output);

struct flynn_comparison {
    const char *name;  // Also that of the vector kernel's timed region.
    flynn_kernel *scalar, *vector;
    const void *problem;
    size_t output_bytes;
    const void *initial;  // What the output holds before each call; zeros if NULL.
    void *result;         // Unless NULL, receives the vector kernel's output.
    size_t work;          // How many `unit`s one call does.
    const char *unit;
};

// Calls each kernel twice, timing the second call, and prints the cycles. True if the outputs are
// the same bit for bit, and so are the bytes that follow them.
bool flynn_compare(const struct flynn_comparison *comparison);

// For main(): calls `try_size` on each argument, or on `usual` without any. Returns the exit status.
int flynn_try_sizes(int argc, char **argv, bool (*try_size)(size_t size), size_t usual, size_t least, size_t most);

// Aligned to a cache line, for free() to release. Ends the program if the memory has run out.
void *flynn_array(size_t count, size_t element_bytes);

// The same sequence in every run, from 0 to `limit` - 1.
uint32_t flynn_random(uint32_t limit);

// Arrays as flynn_array() makes them, of random bytes, and of values from -1 to 1 in steps of 1 / `steps`.
// With a small power of two for `steps`, sums of products are exact, and so the same in any order.
uint8_t *flynn_random_bytes(size_t count);
double *flynn_random_doubles(size_t count, uint32_t steps);
float *flynn_random_floats(size_t count, uint32_t steps);

#endif
