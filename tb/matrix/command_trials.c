// Raw commands, which the harness holds to the reference model.
#include "trials.h"

#include <string.h>

typedef struct flynn_matrix_command command;

enum {
    SIDE = FLYNN_ARRAY,
    BUFFER = FLYNN_MATRIX_BUFFER_BYTES,
    SUM_ROWS = FLYNN_MATRIX_ACCUMULATOR_ROWS,
    ARENA = 8192,  // Random commands crowd into this much memory and buffer, so that they depend on each other.
};

static const uint64_t ram_end = (uint64_t)FLYNN_RAM_BASE + FLYNN_RAM_BYTES;

static command transfer(unsigned opcode, unsigned buffer, unsigned rows, unsigned columns, uint64_t address) {
    return (command){opcode, .buffer = buffer, .rows = rows, .columns = columns, .address = address, .pitch = columns};
}

// A 1x1 window over a column of `rows` pixels.
static command column(unsigned opcode, unsigned buffer, unsigned accumulator, unsigned rows, unsigned columns) {
    return (command){opcode,
                     .buffer = buffer,
                     .accumulator = accumulator,
                     .columns = columns,
                     .rows = rows,
                     .across = 1,
                     .images = 1,
                     .scales = BUFFER / 2,
                     .height = rows,
                     .width = 1,
                     .window_rows = 1,
                     .window_span = 1,
                     .stride = 1};
}

// Gives the whole buffer and all the accumulators values that the model knows.
static uint64_t fill_unit(void) {
    uint64_t memory = (uintptr_t)harness_allocate(BUFFER, 1);
    flynn_matrix_submit(transfer(FLYNN_READ_HOST, 0, 2, BUFFER / 2, memory));
    flynn_matrix_submit(transfer(FLYNN_READ_WEIGHTS, 0, 1, SIDE, memory));
    flynn_matrix_submit(column(FLYNN_MULTIPLY, 0, 0, SUM_ROWS, SIDE));
    EXPECT(flynn_matrix_end() == 0);
    return memory;
}

static void write_sums(unsigned accumulator, unsigned rows, unsigned columns, uint64_t address, unsigned pitch) {
    flynn_matrix_submit((command){FLYNN_WRITE_HOST, FLYNN_FROM_ACCUMULATORS, 0, accumulator, columns, rows,
                                  .address = address, .pitch = pitch});
}

static command random_transfer(unsigned opcode, uint64_t memory) {
    command c =
        transfer(opcode, random_below(ARENA / 4), random_from(1, 8), random_from(1, 150), memory + random_below(1000));
    if (random_below(2)) c.pitch = random_below(200);
    return c;
}

static command random_window(unsigned opcode) {
    command c =
        column(opcode, random_below(ARENA / 4), random_below(60), random_from(1, 4), random_from(1, 2 * SIDE + 1));
    c.across = random_from(1, 4), c.images = random_from(1, 2);
    c.window_rows = random_from(1, 2), c.stride = random_below(3);
    if (opcode == FLYNN_MULTIPLY) {
        c.flags = random_below(4), c.window_span = random_from(1, 2 * SIDE), c.step = random_below(SIDE);
        c.height = random_below(8), c.width = random_below(4 * SIDE);
        c.top = (int16_t)(random_below(4) - 1), c.left = (int16_t)(random_below(3 * SIDE) - SIDE);
    } else {
        c.flags = random_below(3), c.window_span = random_from(1, 2), c.step = random_below(3);
        c.height = (c.rows - 1) * c.stride + c.window_rows + random_below(2);
        c.width = (c.across - 1) * c.step + c.window_span + random_below(2);
        c.scales = c.buffer > 8 * c.columns && random_below(2) ? random_below(c.buffer - 8 * c.columns)
                                                               : c.buffer + 32 * c.columns + random_below(100);
    }
    return c;
}

static void submit_random(uint64_t memory, size_t *weights) {
    unsigned opcode = random_from(FLYNN_READ_HOST, FLYNN_WRITE_HOST);
    bool window = opcode == FLYNN_MULTIPLY || opcode == FLYNN_ACTIVATE;
    command c = window ? random_window(opcode) : random_transfer(opcode, memory);
    if (opcode == FLYNN_WRITE_HOST && random_below(2)) {
        write_sums(random_below(60), c.rows, c.columns / 4 + 1, c.address, c.pitch);
        return;
    }
    if (opcode == FLYNN_READ_WEIGHTS) *weights += c.rows * c.columns;
    if (opcode == FLYNN_MULTIPLY) {
        size_t panel = c.window_rows * c.window_span * c.columns;
        if (panel > *weights) flynn_matrix_submit(transfer(FLYNN_READ_WEIGHTS, 0, 1, panel, memory)), *weights += panel;
        if (!(c.flags & FLYNN_KEEP_WEIGHTS)) *weights -= panel;
    }
    // Now and then one bit is damaged. Whether that is an error, and which, is for the model to say.
    if (random_below(60) == 0) ((uint8_t *)&c)[random_below(sizeof c)] ^= 1 << random_below(8);
    flynn_matrix_submit(c);
}

// A pool that stands still can have more positions than there are accumulator rows.
static void try_standing_pool(uint64_t memory) {
    for (unsigned across = 0; across < 2; across++) {
        command c = column(FLYNN_ACTIVATE, 0, 0, 1, 2);
        c.stride = 0;
        *(across ? &c.across : &c.rows) = SUM_ROWS + 3;
        flynn_matrix_submit(transfer(FLYNN_READ_HOST, 0, 1, 2 * (SUM_ROWS + 3), memory + ARENA));
        flynn_matrix_submit(c);
        flynn_matrix_submit(transfer(FLYNN_WRITE_HOST, 0, 1, 2 * (SUM_ROWS + 3), memory));
        EXPECT(flynn_matrix_end() == 0);
    }
}

unsigned try_commands(unsigned rounds) {
    uint64_t memory = fill_unit();
    try_standing_pool(memory);
    unsigned started = 0;
    for (unsigned round = 0; round < rounds; round++) {
        size_t weights = 0;
        harness_change_weather();
        flynn_matrix_submit(transfer(FLYNN_READ_HOST, 0, 1, ARENA / 4, memory + ARENA));
        for (unsigned i = 0; i < 40; i++) submit_random(memory, &weights);
        started += harness_wait().started;
        flynn_matrix_end();
        flynn_matrix_submit(transfer(FLYNN_WRITE_HOST, 0, 1, ARENA / 2, memory));
        write_sums(0, 80, SIDE, (uintptr_t)harness_allocate(0, 1), 4 * SIDE);
        EXPECT(flynn_matrix_end() == 0);
        harness_free_all();
        harness_allocate(BUFFER, 1);
    }
    EXPECT(started > 20 * rounds);
    return started;
}

// ---- Errors ----

static unsigned cases;

// A sound command before it finishes; after a refusal, the one behind it never runs.
static void expect(enum flynn_matrix_error error, command c) {
    uint8_t *marks = harness_allocate(2, 1);
    marks[0] = marks[1] = 0;
    uint8_t *mark = harness_allocate(1, 1);
    *mark = 1;
    flynn_matrix_submit(transfer(FLYNN_READ_WEIGHTS, 0, 1, SIDE, FLYNN_RAM_BASE));
    flynn_matrix_submit(transfer(FLYNN_READ_HOST, BUFFER / 4, 1, 1, (uintptr_t)mark));
    flynn_matrix_submit(transfer(FLYNN_WRITE_HOST, BUFFER / 4, 1, 1, (uintptr_t)&marks[0]));
    flynn_matrix_submit(c);
    flynn_matrix_submit(transfer(FLYNN_WRITE_HOST, BUFFER / 4, 1, 1, (uintptr_t)&marks[1]));
    union flynn_matrix_status status = harness_wait();
    if (status.error != error) fail("case %u ended with error %u, expected %u", cases, status.error, error);
    EXPECT(status.started == (error ? 3 : 5) && marks[0] == 1 && marks[1] == !error);
    EXPECT(flynn_matrix_end() == (int)error && harness_status().error == 0);
    cases++;
}

// `c` is sound and at some limit, which adding `amount` to `field` passes.
#define EXPECT_LIMIT(error, c, field, amount) \
    do {                                      \
        command changed = c;                  \
        expect(FLYNN_MATRIX_OK, changed);     \
        changed.field += (amount);            \
        expect(error, changed);               \
    } while (0)

static void try_refusals(void) {
    command read = transfer(FLYNN_READ_HOST, BUFFER - 6, 2, 3, FLYNN_RAM_BASE);
    command write = transfer(FLYNN_WRITE_HOST, BUFFER - 6, 2, 3, ram_end - 6);
    command sums = {FLYNN_WRITE_HOST, 1, 0, SUM_ROWS - 2, SIDE, 2, .address = ram_end - 4 * SIDE};
    command multiply = column(FLYNN_MULTIPLY, BUFFER - 2, SUM_ROWS - 2, 2, SIDE);
    command activate = column(FLYNN_ACTIVATE, BUFFER - 2 * SIDE, SUM_ROWS - 2, 2, SIDE);
    command last_scales = column(FLYNN_ACTIVATE, BUFFER - 9, 0, 1, 1);
    last_scales.scales = BUFFER - 8;

    EXPECT_LIMIT(FLYNN_MATRIX_UNKNOWN_COMMAND, read, opcode, -1);
    EXPECT_LIMIT(FLYNN_MATRIX_UNKNOWN_COMMAND, write, opcode, 1);
    EXPECT_LIMIT(FLYNN_MATRIX_UNKNOWN_COMMAND, read, flags, 1);
    EXPECT_LIMIT(FLYNN_MATRIX_UNKNOWN_COMMAND, activate, flags, 3);
    EXPECT_LIMIT(FLYNN_MATRIX_BAD_SHAPE, read, rows, -2);
    EXPECT_LIMIT(FLYNN_MATRIX_BAD_SHAPE, multiply, window_span, -1);
    EXPECT_LIMIT(FLYNN_MATRIX_BAD_SHAPE, activate, window_rows, 1);
    EXPECT_LIMIT(FLYNN_MATRIX_BAD_SHAPE, last_scales, buffer, 1);
    EXPECT_LIMIT(FLYNN_MATRIX_OUTSIDE_MEMORY, read, address, -1);
    EXPECT_LIMIT(FLYNN_MATRIX_OUTSIDE_MEMORY, read, address, UINT64_C(1) << 32);
    EXPECT_LIMIT(FLYNN_MATRIX_OUTSIDE_MEMORY, read, pitch, UINT32_MAX - 3);
    EXPECT_LIMIT(FLYNN_MATRIX_OUTSIDE_MEMORY, write, address, 1);
    EXPECT_LIMIT(FLYNN_MATRIX_OUTSIDE_MEMORY, sums, pitch, 1);
    EXPECT_LIMIT(FLYNN_MATRIX_OUTSIDE_BUFFER, read, buffer, 1);
    EXPECT_LIMIT(FLYNN_MATRIX_OUTSIDE_BUFFER, write, buffer, 1);
    EXPECT_LIMIT(FLYNN_MATRIX_OUTSIDE_BUFFER, multiply, buffer, 1);
    EXPECT_LIMIT(FLYNN_MATRIX_OUTSIDE_BUFFER, multiply, width, 32767);
    EXPECT_LIMIT(FLYNN_MATRIX_OUTSIDE_BUFFER, activate, buffer, 1);
    EXPECT_LIMIT(FLYNN_MATRIX_OUTSIDE_BUFFER, last_scales, scales, 1);
    EXPECT_LIMIT(FLYNN_MATRIX_OUTSIDE_ACCUMULATORS, sums, accumulator, 1);
    EXPECT_LIMIT(FLYNN_MATRIX_OUTSIDE_ACCUMULATORS, multiply, accumulator, 1);
    EXPECT_LIMIT(FLYNN_MATRIX_OUTSIDE_ACCUMULATORS, activate, accumulator, 1);
    EXPECT_LIMIT(FLYNN_MATRIX_WEIGHTS_OVERFLOW, transfer(FLYNN_READ_WEIGHTS, 0, 1, BUFFER - SIDE, FLYNN_RAM_BASE),
                 columns, 1);
    EXPECT_LIMIT(FLYNN_MATRIX_WEIGHTS_MISSING, multiply, window_rows, 1);
}

static void try_registers(void) {
    uint64_t words[4];
    command read = transfer(FLYNN_READ_HOST, 0, 1, 1, FLYNN_RAM_BASE);
    memcpy(words, &read, sizeof words);
    bool failed;
    EXPECT(!harness_interrupt());
    harness_store(FLYNN_MATRIX_CONTROL, 0xff, 1);
    EXPECT(harness_interrupt() && harness_load(FLYNN_MATRIX_CONTROL, &failed) == 1 && !failed);
    harness_load(FLYNN_MATRIX_CLEAR + 1, &failed);
    EXPECT(failed);

    // A full queue still answers, and what it took before the overflow still runs.
    harness_hold_reads(true);
    for (unsigned i = 0; i < 2 * FLYNN_MATRIX_QUEUE_DEPTH; i++) harness_send(words);
    harness_store(FLYNN_MATRIX_CLEAR, 0xff, 0);
    EXPECT(harness_status().error == FLYNN_MATRIX_QUEUE_OVERFLOW && !harness_interrupt());
    harness_hold_reads(false);
    EXPECT(harness_wait().started >= FLYNN_MATRIX_QUEUE_DEPTH && harness_interrupt());
    EXPECT(flynn_matrix_end() == FLYNN_MATRIX_QUEUE_OVERFLOW);
    harness_store(FLYNN_MATRIX_CONTROL, 0xff, 0);

    harness_store(FLYNN_MATRIX_COMMAND, 0x0f, 0);
    harness_send(words);
    EXPECT(harness_wait().started == 0 && flynn_matrix_end() == FLYNN_MATRIX_PARTIAL_WRITE);
}

// The library refuses these before it sends a command.
static void try_arguments(void) {
    const int8_t *a = harness_allocate(64, 1), *outside = (const int8_t *)FLYNN_UART_BASE;
    int32_t *c = harness_allocate(64, 4);
    struct flynn_layer layer = {1, a, .kernel = {.height = 3, .width = 3}};
    struct flynn_images shape = {1, 3, 3, 1};
    uint64_t start = harness_cycles();
    EXPECT(flynn_gemm_i8(2, 2, 2, a, 1, a, 2, c, 2) == FLYNN_MATRIX_BAD_SHAPE);
    EXPECT(flynn_gemm_i8(2, 2, 2, a, 2, outside, 2, c, 2) == FLYNN_MATRIX_OUTSIDE_MEMORY);
    EXPECT(flynn_gemm_i8(2, 2, 2, a, 2, a, 2, (int32_t *)(ram_end - 12), 2) == FLYNN_MATRIX_OUTSIDE_MEMORY);
    EXPECT(flynn_gemm_i8(SIZE_MAX, 2, 2, a, 2, a, 2, c, 2) == FLYNN_MATRIX_OUTSIDE_MEMORY);
    EXPECT(flynn_convolve(&layer, (struct flynn_images){1, 2, 3, 1}, a, c) == FLYNN_MATRIX_BAD_SHAPE);
    EXPECT(flynn_convolve(&layer, (struct flynn_images){SIZE_MAX / 8, 4, 4, 4}, a, c) == FLYNN_MATRIX_OUTSIDE_MEMORY);
    EXPECT(flynn_convolve(&layer, shape, outside, c) == FLYNN_MATRIX_OUTSIDE_MEMORY);
    layer.activation = FLYNN_RELU;
    EXPECT(flynn_convolve(&layer, shape, a, c) == FLYNN_MATRIX_BAD_SHAPE);
    shape = (struct flynn_images){1, 30, 30, 1};
    EXPECT(flynn_max_pool((struct flynn_pool){.size = FLYNN_LARGEST_POOL + 1}, shape, a, (int8_t *)c) ==
           FLYNN_MATRIX_BAD_SHAPE);
    EXPECT(harness_cycles() == start);
}

unsigned try_errors(unsigned rounds) {
    fill_unit();
    for (unsigned round = 0; round < rounds; round++) {
        try_refusals();
        try_registers();
        try_arguments();
        harness_change_weather();
    }
    return cases;
}
