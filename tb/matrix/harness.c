#include "harness.h"

#include "matrix.h"
#include "model.h"
#include <pthread.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

enum { FLIT_BYTES = 32, LINE_FLITS = FLYNN_LINE_BYTES / FLIT_BYTES, IN_FLIGHT = 16, HANG_CYCLES = 4000000 };
#define STACK_ADDRESS 0xb7300000  // No one-bit change to a trial's address reaches it.
enum { STACK_BYTES = 1 << 20 };
enum stall { ASK, REPLY, SEND, PERFORM, POST, STALLS };

struct read {
    uint32_t address;
    uint8_t tag;
};

struct write {
    uint32_t address, masks[LINE_FLITS];
    uint8_t bytes[FLYNN_LINE_BYTES];
};

static struct {
    struct pins *pins;
    struct matrix_model *model;
    const char *fault;
    uint64_t random, cycles, allocated;
    unsigned odds[STALLS];  // In sixteenths.
    bool holding;

    struct read reads[IN_FLIGHT];  // The first is being answered, if `reply_beat` is not 0.
    struct write writes[IN_FLIGHT];
    unsigned read_count, reply_beat, write_count, write_beat;
} bench;

void fail(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fflush(stdout);
    fprintf(stderr, "flynn: cycle %llu: ", (unsigned long long)bench.cycles);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    exit(126);
}

uint64_t random_below(uint64_t limit) {
    bench.random = bench.random * 6364136223846793005U + 1442695040888963407U;
    return (bench.random >> 32) % limit;
}

static bool stalls(enum stall kind) { return random_below(16) < bench.odds[kind]; }
static uint8_t *ram(uint64_t address) { return (uint8_t *)(uintptr_t)address; }

static void check(const char *complaint) {
    if (complaint) fail("%s", complaint);
}

// ---- The DMA port ----

static void answer_read(void) {
    const struct pins *pins = bench.pins;
    *pins->line_valid = bench.read_count > 0 && !stalls(REPLY);
    if (!*pins->line_valid) return;
    if (bench.reply_beat == 0) {
        struct read first = bench.reads[0], *chosen = &bench.reads[random_below(bench.read_count)];
        bench.reads[0] = *chosen;
        *chosen = first;
    }
    *pins->line_tag = bench.reads[0].tag;
    *pins->line_beat = bench.reply_beat;
    memcpy(pins->line_data, ram(bench.reads[0].address + FLIT_BYTES * bench.reply_beat), FLIT_BYTES);
    bench.reply_beat = (bench.reply_beat + 1) % LINE_FLITS;
    if (bench.reply_beat == 0) bench.reads[0] = bench.reads[--bench.read_count];
}

static void take_read(void) {
    const struct pins *pins = bench.pins;
    *pins->read_ready = !bench.holding && !stalls(ASK);
    if (!*pins->read_valid || !*pins->read_ready) return;
    EXPECT(bench.read_count < IN_FLIGHT && *pins->read_address >= FLYNN_RAM_BASE);
    bench.reads[bench.read_count++] = (struct read){*pins->read_address & -FLYNN_LINE_BYTES, *pins->read_tag};
}

static void plant_fault(struct write *write) {
    if (strcmp(bench.fault, "lost") == 0) memset(write->masks, 0, sizeof write->masks);
    if (strcmp(bench.fault, "stray") == 0) memset(write->masks, 0xff, sizeof write->masks);
    if (strcmp(bench.fault, "corrupt") == 0)
        for (unsigned i = 0; i < FLYNN_LINE_BYTES; i++) write->bytes[i] ^= 1;
}

// Any write may go next, unless an older one is for its line.
static void perform_write(void) {
    if (bench.write_count == 0 || stalls(PERFORM)) return;
    uint32_t address = bench.writes[random_below(bench.write_count)].address;
    struct write *write = bench.writes;
    while (write->address != address) write++;
    if (bench.fault) plant_fault(write);
    for (unsigned at = 0; at < FLYNN_LINE_BYTES; at += 8) {
        uint8_t mask = write->masks[at / FLIT_BYTES] >> at % FLIT_BYTES;
        uint64_t data;
        memcpy(&data, &write->bytes[at], sizeof data);
        check(matrix_model_check_write(bench.model, address + at, mask, data));
        for (unsigned i = 0; i < 8; i++)
            if (mask >> i & 1) *ram(address + at + i) = write->bytes[at + i];
    }
    memmove(write, write + 1, (bench.writes + IN_FLIGHT - write - 1) * sizeof *write);
    bench.write_count--;
}

static void take_write(void) {
    const struct pins *pins = bench.pins;
    *pins->write_idle = bench.write_count == 0 && bench.write_beat == 0;
    *pins->write_ready = bench.write_count < IN_FLIGHT && !stalls(SEND);
    if (!*pins->write_valid || !*pins->write_ready) return;
    struct write *write = &bench.writes[bench.write_count];
    write->address = *pins->write_address & -FLYNN_LINE_BYTES;
    write->masks[bench.write_beat] = *pins->write_mask;
    memcpy(&write->bytes[FLIT_BYTES * bench.write_beat], pins->write_data, FLIT_BYTES);
    bench.write_beat = (bench.write_beat + 1) % LINE_FLITS;
    bench.write_count += bench.write_beat == 0;
}

static void tick(void) {
    answer_read();
    take_read();
    perform_write();
    take_write();
    model_tick(bench.pins);
    bench.cycles++;
}

void harness_change_weather(void) {
    static const unsigned odds[] = {0, 0, 0, 2, 8, 13};
    for (unsigned kind = 0; kind < STALLS; kind++) bench.odds[kind] = odds[random_below(sizeof odds / sizeof *odds)];
}

void harness_hold_reads(bool hold) { bench.holding = hold; }

// ---- The registers ----

static void access_register(bool write, unsigned number, uint8_t mask, uint64_t value) {
    const struct pins *pins = bench.pins;
    while (stalls(POST)) tick();
    *pins->access_write = write, *pins->access_register = number, *pins->access_mask = mask, *pins->access_data = value;
    *pins->access_valid = true;
    tick();
    *pins->access_valid = false;
    EXPECT(*pins->reply_valid);
    tick();
}

uint64_t harness_load(unsigned number, bool *failed) {
    access_register(false, number, 0xff, 0);
    *failed = *bench.pins->reply_error;
    return *bench.pins->reply_data;
}

union flynn_matrix_status harness_status(void) {
    bool failed;
    uint64_t status = harness_load(FLYNN_MATRIX_STATUS, &failed);
    EXPECT(!failed);
    check(matrix_model_check_status(bench.model, status, bench.cycles));
    check(matrix_model_check_promises(bench.model, bench.cycles));
    return (union flynn_matrix_status){status};
}

void harness_store(unsigned number, uint8_t mask, uint64_t value) {
    if (number == FLYNN_MATRIX_CLEAR && !harness_status().busy) matrix_model_clear(bench.model);
    access_register(true, number, mask, value);
}

static void send(const uint64_t words[4], bool taken) {
    for (unsigned i = 0; i < 3; i++) harness_store(FLYNN_MATRIX_COMMAND + i, 0xff, words[i]);
    if (taken) matrix_model_command(bench.model, words);
    harness_store(FLYNN_MATRIX_COMMAND + 3, 0xff, words[3]);
}

void harness_send(const uint64_t words[4]) {
    union flynn_matrix_status status = harness_status();
    send(words, status.room > 0 && !status.error);
}

static union flynn_matrix_status wait_for(bool idle) {
    for (uint64_t deadline = bench.cycles + HANG_CYCLES; bench.cycles < deadline;) {
        union flynn_matrix_status status = harness_status();
        if (idle ? !status.busy : status.room > 0) return status;
    }
    fail("the unit hangs");
}

union flynn_matrix_status harness_wait(void) { return wait_for(true); }
bool harness_interrupt(void) { return *bench.pins->interrupting; }
uint64_t harness_cycles(void) { return bench.cycles; }

void flynn_matrix_begin(void) { EXPECT(harness_status().room == FLYNN_MATRIX_QUEUE_DEPTH); }

void flynn_matrix_post(uint64_t word0, uint64_t word1, uint64_t word2, uint64_t word3) {
    send((const uint64_t[]){word0, word1, word2, word3}, !wait_for(false).error);
}

int flynn_matrix_end(void) {
    int error = harness_wait().error;
    harness_store(FLYNN_MATRIX_CLEAR, 0xff, 0);
    return error;
}

// ---- Memory ----

void *harness_allocate(size_t bytes, size_t alignment) {
    uint64_t start = (bench.allocated + FLYNN_LINE_BYTES) & -FLYNN_LINE_BYTES;
    if (random_below(2)) start += random_below(FLYNN_LINE_BYTES) & -alignment;
    bench.allocated = start + bytes;
    EXPECT(bench.allocated <= HARNESS_RAM_BYTES);
    uint8_t *memory = ram(FLYNN_RAM_BASE + start);
    for (size_t i = 0; i < bytes; i++) memory[i] = random_below(256);
    return memory;
}

void harness_free_all(void) { bench.allocated = 0; }

static void read_ram(void *context, uint64_t address, void *bytes, size_t count) {
    (void)context;
    memcpy(bytes, ram(address), count);
}

void harness_start(unsigned seed, bool clock_gating, const char *fault) {
    int flags = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_FIXED_NOREPLACE;
    if (mmap(ram(FLYNN_RAM_BASE), FLYNN_RAM_BYTES, PROT_READ | PROT_WRITE, flags, -1, 0) == MAP_FAILED)
        fail("cannot map RAM at its own address");
    bench.pins = model_create((int)seed);
    bench.model = matrix_model_create(FLYNN_ARRAY, read_ram, NULL);
    bench.random = seed;
    bench.fault = fault;
    const struct pins *pins = bench.pins;
    *pins->clock_gating = clock_gating;
    *pins->access_valid = *pins->line_valid = *pins->read_ready = *pins->write_ready = false;
    *pins->rst = *pins->write_idle = true;
    for (unsigned i = 0; i < 8; i++) model_tick(bench.pins);
    *pins->rst = false;
}

struct call {
    unsigned (*trial)(unsigned rounds);
    unsigned rounds, cases;
};

static void *make_call(void *context) {
    struct call *call = context;
    call->cases = call->trial(call->rounds);
    return NULL;
}

unsigned harness_run(unsigned (*trial)(unsigned rounds), unsigned rounds) {
    struct call call = {trial, rounds, 0};
    pthread_attr_t attributes;
    pthread_t thread;
    if (pthread_attr_init(&attributes) || pthread_attr_setstack(&attributes, ram(STACK_ADDRESS), STACK_BYTES) ||
        pthread_create(&thread, &attributes, make_call, &call) || pthread_join(thread, NULL))
        fail("cannot run on a stack in RAM");
    return call.cases;
}
