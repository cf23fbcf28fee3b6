// usage: vector-bench INSTRUCTIONS SEED
//
// The reference model runs each instruction as it is offered. When the RTL ends it, its writes, laid
// over the registers as they were, must give the model's. Memory, flags and CSRs are compared
// whenever the unit is drained, and single words whenever it lets a scalar access pass.
#include "bench.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { PAUSE, OFFER, SCALAR_LOAD, SCALAR_STORE, DRAIN };  // As in vector_bench.sv.
enum { TAGS = 256, FILE_BYTES = 4 * REF_MAX_VLEN, HANG_CYCLES = 500000 };

struct record {
    uint64_t number;
    uint32_t instruction;
    unsigned vtype, vl, vstart;
    bool pending;
    struct ref_outcome outcome;
    uint64_t result;
    uint8_t seen[FILE_BYTES], expected[FILE_BYTES];
};

// The DPI has no argument for a context.
static struct ref_hart hart;
static struct record records[TAGS], *latest, *results[TAGS], *ended[TAGS];
static uint8_t registers[FILE_BYTES], next_tag, results_made, results_seen, ended_count;
static uint64_t model_memory[WINDOW_BYTES / 8], rtl_memory[WINDOW_BYTES / 8];
static uint64_t wanted, executed, cycles, last_progress;
static uint32_t fetched;
static bool finished;

static void expect(const struct record *record, const char *what, uint64_t seen, uint64_t expected) {
    if (seen == expected) return;
    printf("%s: the RTL has %#" PRIx64 " and the model %#" PRIx64 ", in cycle %" PRIu64 "\n", what, seen, expected,
           cycles);
    printf("instruction %" PRIu64 " is %08" PRIx32 ", with vtype %#x, vl %u and vstart %u\n", record->number,
           record->instruction, record->vtype, record->vl, record->vstart);
    exit(126);
}

static void expect_words(const struct record *record, const char *what, const void *seen, const void *expected,
                         size_t bytes) {
    if (memcmp(seen, expected, bytes) == 0) return;
    for (size_t offset = 0;; offset += 8) {
        uint64_t words[2];
        char place[64];
        memcpy(&words[0], (const uint8_t *)seen + offset, 8);
        memcpy(&words[1], (const uint8_t *)expected + offset, 8);
        snprintf(place, sizeof place, "%s at byte %zu", what, offset);
        expect(record, place, words[0], words[1]);
    }
}

// ---- The reference model's surroundings ----

static size_t word_at(uint32_t address) { return address % WINDOW_BYTES / 8; }

static uint16_t fetch(void *context, uint32_t address) {
    return (void)context, (uint16_t)(fetched >> 8 * (address % 4));
}

static bool load(void *context, struct ref_access access, uint64_t *data) {
    *data = ((uint64_t *)context)[word_at(access.address)];
    return true;
}

static void store(void *context, struct ref_access access, uint64_t data) {
    uint64_t *word = (uint64_t *)context + word_at(access.address);
    *word = merge(*word, data, byte_lanes(access.mask));
}

static void lock_region(unsigned entry, uint64_t base, uint64_t bytes, unsigned permissions) {
    hart.pmpcfg[entry] = (uint8_t)(PMP_LOCKED | PMP_NAPOT | permissions);
    hart.pmpaddr[entry] = (uint32_t)((base + bytes / 2 - 1) >> 2);
}

static void start_model(unsigned vlen) {
    static const struct ref_environment environment = {.fetch = fetch, .load = load, .store = store};
    hart = (struct ref_hart){.environment = &environment, .context = model_memory, .vlen = vlen, .v = registers};
    ref_reset(&hart, WINDOW_BASE, 0);
    lock_region(0, WINDOW_BASE + FORBIDDEN_PAGE * PAGE_BYTES, PAGE_BYTES, 0);
    lock_region(1, WINDOW_BASE + READ_ONLY_PAGE * PAGE_BYTES, PAGE_BYTES, PMP_R);
    lock_region(2, WINDOW_BASE, WINDOW_BYTES, PMP_R | PMP_W | PMP_X);
    lock_region(3, 0, UINT64_C(1) << 32, 0);
    for (size_t i = 0; i < WINDOW_BYTES / 8; i++) model_memory[i] = rtl_memory[i] = draw_data();
    latest = records;
}

// ---- The RTL's surroundings ----

unsigned bench_random(void) { return (unsigned)lrand48(); }

unsigned bench_permissions(uint64_t address) {
    uint64_t page = (address - WINDOW_BASE) / PAGE_BYTES;
    return page >= WINDOW_BYTES / PAGE_BYTES || page == FORBIDDEN_PAGE ? 0
           : page == READ_ONLY_PAGE                                    ? PMP_R
                                                                       : PMP_R | PMP_W;
}

uint64_t bench_read(unsigned address) {
    expect(latest, "permission to read", bench_permissions(address) & PMP_R, PMP_R);
    return rtl_memory[word_at(address)];
}

void bench_write(unsigned address, uint8_t mask, uint64_t data) {
    expect(latest, "permission to write", bench_permissions(address) & PMP_W, PMP_W);
    store(rtl_memory, (struct ref_access){.address = address, .mask = mask}, data);
}

static void execute(void) {
    latest = &records[next_tag];
    expect(latest, "an instruction's tag is in use", latest->pending, false);
    latest->number = executed;
    latest->instruction = fetched;
    latest->vtype = (unsigned)hart.vtype;
    latest->vl = (unsigned)hart.vl;
    latest->vstart = (unsigned)hart.vstart;
    memcpy(latest->seen, registers, 4 * hart.vlen);
    hart.pc = WINDOW_BASE;
    ref_step(&hart);
    latest->outcome = hart.outcome;
    latest->result = (hart.outcome.writes == REF_F ? hart.f : hart.x)[rd_of(fetched)];
    if (!hart.outcome.used_vector_unit) return;

    memcpy(latest->expected, registers, 4 * hart.vlen);
    latest->pending = true;
    next_tag++;
    executed++;
    bool has_result = opcode_of(fetched) == OP_V && bits(fetched, 31, 26) == 0x10;
    if (has_result && (funct3_of(fetched) == OPMVV || funct3_of(fetched) == OPFVV)) results[results_made++] = latest;
}

unsigned bench_next(unsigned vlen, unsigned *instruction, uint64_t *rs1, uint64_t *rs2, unsigned *frm,
                    uint8_t *fp_enabled) {
    if (hart.vlen == 0) start_model(vlen);
    last_progress = cycles;
    // The model cannot go on from an unordered sum until it knows which of the allowed results came.
    bool must_wait = latest->pending && latest->outcome.latitude.kind == REF_UNORDERED_SUM;
    if (must_wait || executed >= wanted || draw_below(100) == 0) return DRAIN;
    if (draw_below(16) == 0) {
        *rs1 = WINDOW_BASE + (draw_address() + draw_below(64)) % WINDOW_BYTES;
        return draw_below(3) == 0 ? PAUSE : SCALAR_LOAD + draw_below(2);
    }
    fetched = *instruction = draw_instruction(&hart);
    *rs1 = first_operand(&hart, fetched);
    *rs2 = hart.x[rs2_of(fetched)];
    *frm = hart.frm = draw_below(draw_below(32) ? 5 : 8);
    *fp_enabled = draw_below(64) != 0;
    hart.mstatus = STATUS_VS | (*fp_enabled ? STATUS_FS : 0);
    execute();
    return OFFER;
}

// ---- Checks ----

void bench_replied(uint8_t trapped, unsigned cause, uint64_t value) {
    const struct ref_outcome *outcome = &latest->outcome;
    expect(latest, "trapping", trapped, outcome->trapped);
    if (trapped) expect(latest, "the cause", cause, outcome->cause);
    if (trapped && cause != ILLEGAL_INSTRUCTION) expect(latest, "the faulting address", value, outcome->tval);
    if (!trapped && is_vset(fetched)) expect(latest, "the new vl", value, hart.vl);
}

void bench_result(uint8_t to_fp, unsigned rd, uint64_t value) {
    expect(latest, "a scalar result is due", true, results_seen != results_made);
    const struct record *record = results[results_seen++];
    expect(record, "the result's register", 32U * to_fp + rd,
           32 * (funct3_of(record->instruction) == OPFVV) + rd_of(record->instruction));
    if (to_fp || rd != 0) expect(record, "the scalar result", value, record->result);
}

void bench_scalar_access(unsigned address, uint8_t write) {
    expect(latest, "a scalar access", rtl_memory[word_at(address)], model_memory[word_at(address)]);
    if (write) rtl_memory[word_at(address)] = model_memory[word_at(address)] = draw_data();
}

void probe_vector_write(unsigned hart_id, uint8_t tag, unsigned offset, uint8_t mask, uint64_t data) {
    (void)hart_id;
    expect(&records[tag], "a write after the end", !records[tag].pending, false);
    for (unsigned i = 0; i < 8; i++)
        if (bit(mask, i)) records[tag].seen[offset + i] = (uint8_t)(data >> 8 * i);
}

// Its last write may be reported later in the same cycle.
void probe_vector_done(unsigned hart_id, uint8_t tag) {
    (void)hart_id;
    ended[ended_count++] = &records[tag];
}

static void check_ended(struct record *record) {
    expect(record, "a second end", !record->pending, false);
    if (record->outcome.latitude.kind == REF_UNORDERED_SUM) {
        ref_adopt(&hart, record->seen);
        memcpy(record->expected, registers, 4 * hart.vlen);
    }
    expect_words(record, "the register file", record->seen, record->expected, 4 * hart.vlen);
    record->pending = false;
}

void bench_drained(uint64_t csrs, unsigned fflags, unsigned *vstart, unsigned *vxrm) {
    for (unsigned tag = 0; tag < TAGS; tag++) expect(&records[tag], "idle before its end", records[tag].pending, false);
    expect(latest, "scalar results", results_seen, results_made);
    expect_words(latest, "memory", rtl_memory, model_memory, WINDOW_BYTES);
    expect(latest, "fflags", fflags | hart.open_flags, hart.fflags | hart.open_flags);
    expect(latest, "vill, vtype, vl, vstart, vxrm and vxsat", csrs,
           (hart.vtype >> 63 << 8 | zext(hart.vtype, 8)) << 27 | hart.vl << 15 | hart.vstart << 3 | hart.vxrm << 1 |
               hart.vxsat);
    hart.fflags = hart.open_flags = hart.vxsat = 0;
    *vxrm = hart.vxrm = draw_below(4);
    hart.vstart = *vstart = draw_below(4) ? 0 : draw_below((unsigned)hart.vl + 2) % hart.vlen;
    // Stores would otherwise fill memory with zeros and NaNs.
    for (size_t i = word_at(draw_below(WINDOW_BYTES)), n = 0; n < 256; n++, i = (i + 1) % (WINDOW_BYTES / 8))
        model_memory[i] = rtl_memory[i] = draw_data();
    finished = executed >= wanted;
}

static bool goes_on(void) {
    while (ended_count > 0) check_ended(ended[--ended_count]);
    if (++cycles - last_progress > HANG_CYCLES) expect(latest, "a hang", true, false);
    return !finished;
}

int main(int argc, char **argv) {
    if (argc != 3) return fputs("usage: vector-bench INSTRUCTIONS SEED\n", stderr), 125;
    wanted = strtoull(argv[1], NULL, 10);
    unsigned seed = (unsigned)strtoul(argv[2], NULL, 10);
    srand48(seed);
    model_run(seed, goes_on);
    printf("%" PRIu64 " instructions agree, in %" PRIu64 " cycles\n", executed, cycles);
    return EXIT_SUCCESS;
}
