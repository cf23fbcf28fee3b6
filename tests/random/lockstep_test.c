// Plays the part of the RTL, rightly and wrongly, and checks lockstep's verdict. Each story is told twice,
// with one detail changed that takes it from allowed to forbidden.
#include "encoding.h"
#include "lockstep.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

enum { ZERO, T0 = 5, T1, T2, BASE };
enum { SCALAR, VECTOR, ATOMIC };
enum { OTHER_AGENT = 16, X = 1, NOP = 0x13, FENCE = 0x0330000f, FENCE_I = 0x100f };
#define RAM UINT64_C(0x80000000)
#define DATA (RAM + 0x1000)
#define FLAG (DATA + 0x100)

static struct lockstep *lockstep;
static uint64_t pc, cycle;
static char *report;
static size_t report_size;
static FILE *log_file;

static void read_memory(void *context, uint64_t address, void *bytes, size_t count) {
    (void)context, (void)address;
    memset(bytes, 0, count);
}

static void pass(unsigned cycles) {
    while (cycles-- > 0) lockstep_end_cycle(lockstep, ++cycle);
}

static void other_stores(uint64_t address, uint64_t value) {
    lockstep_store_performed(lockstep, OTHER_AGENT, SCALAR, address, 0xff, value);
    pass(1);
}

static void put_instruction(uint32_t instruction) {
    lockstep_store_performed(lockstep, OTHER_AGENT, SCALAR, pc & ~7U, 0x0f << pc % 8,
                             (uint64_t)instruction << pc % 8 * 8);
}

static void commit(uint32_t instruction, unsigned rd, uint64_t value, bool late) {
    put_instruction(instruction);
    lockstep_commit(lockstep, 0, pc, instruction, rd ? X : 0, rd, value, late);
    pc += 4;
    pass(1);
}

static void run(uint32_t instruction) { commit(instruction, ZERO, 0, false); }
static void set(unsigned rd, uint64_t value) { commit(i_type(OP_IMM, 0, rd, ZERO, value), rd, value, false); }
static void set_upper(unsigned rd, uint64_t value) { commit(u_type(LUI, rd, value), rd, value, false); }
static uint32_t ld(unsigned rd, uint64_t address) { return i_type(LOAD, 3, rd, BASE, address - DATA); }
static uint32_t csrs(unsigned number, unsigned rs1) { return i_type(SYSTEM, 2, ZERO, rs1, number); }

// The store goes into the buffer, and stays there.
static void store(uint64_t address, uint64_t data) {
    lockstep_store_accepted(lockstep, 0, SCALAR, address, 0xff, data);
    run(s_type(STORE, 3, BASE, T0, address - DATA));
}

static void perform(uint64_t address, uint64_t data) {
    lockstep_store_performed(lockstep, 0, SCALAR, address, 0xff, data);
    pass(1);
}

// Leaves DATA in BASE and 1 in T0.
static void begin(enum lockstep_ordering ordering) {
    log_file = open_memstream(&report, &report_size);
    lockstep = lockstep_create(&(struct lockstep_options){.harts = 1,
                                                          .vlen = 128,
                                                          .ordering = ordering,
                                                          .boot_address = RAM,
                                                          .log = log_file,
                                                          .read_memory = read_memory});
    pc = RAM;
    cycle = 0;
    pass(8);
    commit(u_type(AUIPC, BASE, DATA - RAM), BASE, DATA, false);
    set(T0, 1);
}

// `complaint` is what the report must say if the story was forbidden.
static void end(bool forbidden, const char *complaint) {
    for (unsigned i = 0; i < 16; i++) run(NOP);
    bool right = lockstep_finish(lockstep);
    uint64_t checked = lockstep_checked(lockstep);
    lockstep_destroy(lockstep);
    fclose(log_file);
    if (!forbidden) assert_string_equal(report, "");
    if (!forbidden) assert_true(checked > 16);
    if (forbidden && !strstr(report, complaint)) fail_msg("expected \"%s\" in:\n%s", complaint, report);
    assert_int_equal(right, !forbidden);
    free(report);
}

static void late_result(bool wrong) {
    begin(LOCKSTEP_RVWMO);
    commit(r_type(OP, 4, 1, T1, T0, T0), T1, 0, true);  // div
    run(NOP);
    lockstep_write_back(lockstep, 0, false, T1, 1 + wrong);
    end(wrong, "the result differs");
}

static void skipped_instruction(bool wrong) {
    begin(LOCKSTEP_RVWMO);
    pc += wrong ? 4 : 0;
    end(wrong, "the PC differs");
}

static void stored_data(bool wrong) {
    begin(LOCKSTEP_RVWMO);
    store(DATA, 1 + wrong);
    perform(DATA, 1 + wrong);
    end(wrong, "the RTL stored 0000000000000002, the reference 0000000000000001");
}

static void data_corrupted_in_the_buffer(bool wrong) {
    begin(LOCKSTEP_RVWMO);
    store(DATA, 1);
    perform(DATA, 1 + wrong);
    end(wrong, "other data than it had accepted");
}

static void stray_store(bool wrong) {
    begin(LOCKSTEP_RVWMO);
    if (wrong) lockstep_store_accepted(lockstep, 0, SCALAR, FLAG, 0xff, 1);
    pass(1);
    if (wrong) perform(FLAG, 1);
    end(wrong, "no instruction accounts for");
}

static void forwarding(bool wrong) {
    begin(LOCKSTEP_RVWMO);
    store(DATA, 1);
    commit(ld(T1, DATA), T1, !wrong, false);
    perform(DATA, 1);
    end(wrong, "the result differs");
}

static void stale_line(bool wrong) {
    begin(LOCKSTEP_RVWMO);
    other_stores(DATA, 7);
    for (unsigned i = 0; i < 8; i++) run(NOP);
    commit(ld(T1, DATA), T1, wrong ? 0 : 7, false);
    end(wrong, "the result differs");
}

// The first load misses and sees the flag; the second, of `address`, hits early and sees nothing new.
static void overtake_load(enum lockstep_ordering ordering, uint32_t between, uint64_t address) {
    begin(ordering);
    commit(ld(T1, FLAG), T1, 0, true);
    run(between);
    commit(ld(T2, address), T2, 0, false);
    other_stores(DATA, 1);
    other_stores(FLAG, 1);
    lockstep_write_back(lockstep, 0, false, T1, 1);
}

static void message_passing_with_a_fence(bool wrong) {
    overtake_load(LOCKSTEP_RVWMO, wrong ? FENCE : NOP, DATA);
    end(wrong, "the result differs");
}

static void message_passing_under_tso(bool wrong) {
    overtake_load(wrong ? LOCKSTEP_TSO : LOCKSTEP_RVWMO, NOP, DATA);
    end(wrong, "the result differs");
}

static void loads_of_one_address(bool wrong) {
    overtake_load(LOCKSTEP_RVWMO, NOP, wrong ? FLAG : DATA);
    end(wrong, "the result differs");
}

static void store_buffering_under_sc(bool wrong) {
    begin(wrong ? LOCKSTEP_SC : LOCKSTEP_TSO);
    store(DATA, 1);
    commit(ld(T1, FLAG), T1, 0, false);
    perform(DATA, 1);
    end(wrong, "a load finished before");
}

static void store_order_under_tso(bool wrong) {
    begin(wrong ? LOCKSTEP_TSO : LOCKSTEP_PSO);
    store(DATA, 1);
    store(FLAG, 1);
    perform(FLAG, 1);
    perform(DATA, 1);
    end(wrong, "a store was performed before");
}

static void load_from_a_later_store(bool wrong) {
    begin(LOCKSTEP_RVWMO);
    commit(ld(T1, DATA), T1, 0, true);
    store(DATA, 1);
    perform(DATA, 1);
    lockstep_write_back(lockstep, 0, false, T1, wrong);
    end(wrong, "before an earlier load");
}

static void broken_reservation(bool wrong) {
    begin(LOCKSTEP_RVWMO);
    commit(r_type(AMO, 3, AMO_LR << 2, T1, BASE, ZERO), T1, 0, false);
    other_stores(wrong ? DATA : FLAG, 0);
    lockstep_store_performed(lockstep, 0, ATOMIC, DATA, 0xff, 1);
    commit(r_type(AMO, 3, AMO_SC << 2, T1, BASE, T0), T1, 0, false);
    end(wrong, "a store-conditional succeeded");
}

static void stale_instruction(bool wrong) {
    begin(LOCKSTEP_RVWMO);
    other_stores(pc + 4 * 8, (uint64_t)NOP << 32 | NOP);
    other_stores(pc + 4 * 8, 0);
    for (unsigned i = 0; i < 8; i++) run(i == 7 && wrong ? FENCE_I : NOP);
    lockstep_commit(lockstep, 0, pc, NOP, 0, 0, 0, false);
    pc += 4;
    end(wrong, "only one side traps");
}

static void late_interrupt(bool wrong) {
    begin(LOCKSTEP_RVWMO);
    set(T1, 1 << SSI | (wrong ? STATUS_MIE : 0));
    run(csrs(CSR_MIP, T1));
    run(csrs(CSR_MIE, T1));
    run(csrs(CSR_MSTATUS, T1));
    end(wrong, "only one side traps");
}

// Leaves three floats in v1: 2^24, 1 and 1.
static void begin_vector(void) {
    const uint64_t words[] = {UINT64_C(0x3f8000004b800000), 0x3f800000};
    begin(LOCKSTEP_RVWMO);
    set_upper(T1, 0x2000);
    run(csrs(CSR_MSTATUS, T1));
    set(T1, 0x200);
    run(csrs(CSR_MSTATUS, T1));
    run(0xc101f057);  // vsetivli zero, 3, e32, m1, tu, mu
    for (unsigned i = 0; i < 2; i++) other_stores(DATA + 8 * i, words[i]);
    for (unsigned i = 0; i < 2; i++) lockstep_vector_write(lockstep, 0, 0, 16 + 8 * i, 0xff, words[i]);
    lockstep_vector_done(lockstep, 0, 0);
    run(r_type(LOAD_FP, 6, 1, 1, BASE, 0));
}

// Runs an instruction with the destination v2, and writes that register's first word.
static void write_v2(uint32_t instruction, uint64_t word) {
    run(instruction);
    lockstep_vector_write(lockstep, 0, 1, 32, 0xff, word);
    lockstep_vector_done(lockstep, 0, 1);
}

static void mask_tail(bool wrong) {
    begin_vector();
    write_v2(r_type(OP_V, OPIVV, 0x18 << 1 | 1, 2, 1, 1), wrong ? 0xab : 0xaf);  // vmseq.vv
    end(wrong, "the vector registers differ");
}

// In order, the sum is 2^24; from the other end, 2^24 + 2. It cannot be 2^24 + 32.
static void unordered_sum(bool wrong) {
    begin_vector();
    write_v2(r_type(OP_V, OPFVV, 0x01 << 1 | 1, 2, 0, 1), wrong ? 0x4b800010 : 0x4b800001);
    end(wrong, "the vector registers differ");
}

// Whether it is inexact depends on the order, and so does whether FS becomes dirty. It cannot become clean.
static void status_after_unordered_sum(bool wrong) {
    begin_vector();
    write_v2(r_type(OP_V, OPFVV, 0x01 << 1 | 1, 2, 0, 1), 0x4b800000);
    commit(i_type(SYSTEM, 2, T1, ZERO, CSR_SSTATUS), T1, UINT64_C(0x8000000200000600) | (wrong ? 0x4000 : 0x6000),
           false);
    end(wrong, "the result differs");
}

static void ordered_sum(bool wrong) {
    begin_vector();
    write_v2(r_type(OP_V, OPFVV, 0x03 << 1 | 1, 2, 0, 1), wrong ? 0x4b800001 : 0x4b800000);
    end(wrong, "the vector registers differ");
}

// Loads through MPRV, from a gigabyte page whose entry another agent has just made invalid.
static void stale_translation(bool wrong) {
    const uint64_t entry = DATA + 8 * (RAM >> 30);
    begin(LOCKSTEP_RVWMO);
    other_stores(entry, RAM >> 2 | 0xcf);
    set(T1, UINT64_MAX);
    run(csrs(CSR_PMPADDR0, T1));
    set(T1, 0x1f);
    run(csrs(CSR_PMPCFG0, T1));
    commit(i_type(OP_IMM, 5, T1, BASE, 12), T1, DATA >> 12, false);                            // srli
    commit(i_type(OP_IMM, 1, T1, T1, 0x280 | 63), T1, DATA >> 12 | UINT64_C(1) << 63, false);  // bseti
    run(csrs(CSR_SATP, T1));
    set_upper(T1, STATUS_MPRV);
    commit(i_type(OP_IMM, 1, T1, T1, 0x280 | 11), T1, STATUS_MPRV | SUPERVISOR << 11, false);
    run(csrs(CSR_MSTATUS, T1));
    other_stores(entry, 0);
    for (unsigned i = 0; i < 8; i++) run(i == 7 && wrong ? SFENCE_VMA : NOP);
    commit(ld(T2, FLAG), T2, 0, false);
    end(wrong, "only one side traps");
}

static void tell_both_ways(void **state) {
    void (*const *story)(bool wrong) = *state;
    (*story)(false);
    (*story)(true);
}

#define STORY(name)                                                   \
    {                                                                 \
        #name, tell_both_ways, NULL, NULL, &(void (*)(bool)) { name } \
    }

int main(void) {
    const struct CMUnitTest tests[] = {
        STORY(late_result),
        STORY(skipped_instruction),
        STORY(stored_data),
        STORY(data_corrupted_in_the_buffer),
        STORY(stray_store),
        STORY(forwarding),
        STORY(stale_line),
        STORY(message_passing_with_a_fence),
        STORY(message_passing_under_tso),
        STORY(loads_of_one_address),
        STORY(store_buffering_under_sc),
        STORY(store_order_under_tso),
        STORY(load_from_a_later_store),
        STORY(broken_reservation),
        STORY(stale_instruction),
        STORY(late_interrupt),
        STORY(mask_tail),
        STORY(unordered_sum),
        STORY(status_after_unordered_sum),
        STORY(ordered_sum),
        STORY(stale_translation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
