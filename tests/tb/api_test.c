// <flynn/sim.h>, against whichever library it is linked with. Its argument is api_program.c's ELF file.
#pragma GCC diagnostic ignored "-Wunused-parameter"
#include <flynn/config.h>
#include <flynn/sim.h>
#include <pthread.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

enum { NOTHING, USE_DEVICE, TAKE_INTERRUPTS, WAIT_FOR_HOST, LIMIT = 200000 };

static const char *elf;

static uint64_t address_of(struct flynn_sim *sim, const char *name) {
    uint64_t address = 0;
    assert_true(flynn_find_symbol(sim, name, &address));
    return address;
}

static uint64_t answer_of(struct flynn_sim *sim) {
    uint64_t answer = 0;
    assert_true(flynn_read_memory(sim, address_of(sim, "answer"), &answer, sizeof answer));
    return answer;
}

static struct flynn_sim *load(struct flynn_sim *sim, uint64_t job) {
    assert_true(flynn_load_elf(sim, elf));
    assert_true(flynn_write_memory(sim, address_of(sim, "job"), &job, sizeof job));
    assert_true(flynn_enable_check(sim) == flynn_is_checked());
    return sim;
}

static uint64_t finish(struct flynn_sim *sim) {
    if (flynn_run(sim, LIMIT) != FLYNN_EXITED) fail_msg("%s", flynn_error(sim));
    assert_int_equal(flynn_exit_code(sim), 42);
    return flynn_cycles(sim);
}

static uint64_t usual_cycles(void) {
    static uint64_t cycles;
    if (cycles != 0) return cycles;
    struct flynn_sim *sim = load(flynn_create(), NOTHING);
    cycles = finish(sim);
    flynn_destroy(sim);
    return cycles;
}

static void interleaved_models_keep_apart(void **state) {
    struct flynn_sim *usual = load(flynn_create(), NOTHING), *slow = load(flynn_create(), NOTHING);
    assert_true(flynn_set(slow, "memory_latency", "100"));
    for (uint64_t cycle = 0; flynn_run(usual, 1) == FLYNN_RUNNING; flynn_run(slow, 1))
        assert_int_equal(flynn_cycles(usual), ++cycle);
    assert_int_equal(finish(usual), usual_cycles());
    flynn_destroy(usual);
    assert_true(finish(slow) > usual_cycles());
    flynn_destroy(slow);
}

static void *run_in_thread(void *sim) {
    flynn_run(sim, LIMIT);
    return NULL;
}

static void models_run_in_threads(void **state) {
    struct flynn_sim *sims[2];
    pthread_t threads[2];
    for (int i = 0; i < 2; i++) sims[i] = load(flynn_create(), NOTHING);
    for (int i = 0; i < 2; i++) assert_int_equal(pthread_create(&threads[i], NULL, run_in_thread, sims[i]), 0);
    for (int i = 0; i < 2; i++) pthread_join(threads[i], NULL);
    for (int i = 0; i < 2; i++) {
        assert_int_equal(finish(sims[i]), usual_cycles());
        flynn_destroy(sims[i]);
    }
}

static void memory_is_coherent_and_registers_show(void **state) {
    struct flynn_sim *sim = load(flynn_create(), WAIT_FOR_HOST);
    while (answer_of(sim) == 0) assert_int_equal(flynn_run(sim, 500), FLYNN_RUNNING);
    uint64_t value = 0, sum = 1;
    assert_true(flynn_read_register(sim, 0, "x27", &value) && value == 0x123456789);
    assert_true(flynn_read_register(sim, 0, "f27", &value) && value == 0x123456789);
    assert_true(flynn_read_register(sim, 0, "pc", &value));
    assert_string_equal(flynn_symbol_at(sim, value), "main");
    assert_false(flynn_read_register(sim, 0, "x32", &value) || flynn_read_register(sim, FLYNN_TILES, "x1", &value));
    assert_true(flynn_read_counter(sim, 0, "l1d.stores", &value) && value >= 600);
    assert_false(flynn_read_counter(sim, 0, "core.nonsense", &value));

    uint8_t bytes[600];
    const uint64_t base = address_of(sim, "bytes");
    assert_true(flynn_read_memory(sim, base + 3, bytes + 3, 590));
    for (size_t i = 3; i < 593; i++) assert_int_equal(bytes[i], (uint8_t)i);
    assert_true(flynn_write_memory(sim, base + 5, memset(bytes, 1, sizeof bytes), 301));
    assert_true(flynn_write_memory(sim, address_of(sim, "job"), &(uint64_t){0}, sizeof(uint64_t)));
    const uint64_t cycles = finish(sim);
    for (size_t i = 0; i < sizeof bytes; i++) sum += i >= 5 && i < 306 ? 1 : (uint8_t)i;
    assert_int_equal(answer_of(sim), sum);
    assert_int_equal(flynn_cycles(sim), cycles);
    assert_false(flynn_read_memory(sim, (uint64_t)FLYNN_RAM_BASE + FLYNN_RAM_BYTES - 1, bytes, 2));
    flynn_destroy(sim);
}

static bool log_write(void *log, uint64_t offset, unsigned bytes, uint64_t value) {
    return fprintf(log, "w%u@%lu=%lx ", bytes, offset, value) > 0;
}

static bool log_read(void *log, uint64_t offset, unsigned bytes, uint64_t *value) {
    *value = 0x1180000001;
    return fprintf(log, "r%u@%lu ", bytes, offset) > 0;
}

static void log_output(void *log, int stream, const void *bytes, size_t count) {
    fprintf(log, "%d:%.*s", stream, (int)count, (const char *)bytes);
}

static void use_device(const char *jitter) {
    char text[200] = "";
    FILE *log = fmemopen(text, sizeof text, "w");
    const struct flynn_device device = {log, log_read, log_write};
    struct flynn_sim *sim = load(flynn_create(), USE_DEVICE);
    assert_true(flynn_set(sim, "memory_jitter", jitter));
    assert_true(flynn_attach_device(sim, FLYNN_EXTERNAL_BASE, 16, &device));
    assert_false(flynn_attach_device(sim, FLYNN_EXTERNAL_BASE + 8, 16, &device));
    assert_false(flynn_attach_device(sim, FLYNN_UART_BASE, 16, &device));
    assert_true(flynn_set_arguments(sim, 2, (const char *[]){"name", "hello"}));
    flynn_set_console(sim, &(struct flynn_console){.user = log, .write = log_output});
    finish(sim);
    fclose(log);
    assert_string_equal(text, "w1@3=ab w2@6=cdef r4@4 w8@8=ffffffff80000001 1:hello\n");
    flynn_destroy(sim);
}

static void devices_and_the_console_see_each_access(void **state) {
    use_device("off");
    use_device("on");
}

static void pins_wake_a_hart_in_order_of_priority(void **state) {
    struct flynn_sim *sim = load(flynn_create(), TAKE_INTERRUPTS);
    assert_true(flynn_set(sim, "hang_cycles", "2000"));
    assert_int_equal(flynn_run(sim, LIMIT), FLYNN_HUNG);
    assert_non_null(strstr(flynn_error(sim), "asleep"));
    assert_false(flynn_set_interrupt(sim, 0, true) || flynn_set_interrupt(sim, 9, true));
    for (unsigned source = 1; source <= 4; source++) assert_true(flynn_set_interrupt(sim, source, true));
    finish(sim);
    assert_int_equal(answer_of(sim), 4213);
    flynn_destroy(sim);
}

static void count_retirement(void *count, const struct flynn_retirement *retirement) {
    if ((*(uint64_t *)count)++ == 0) assert_true(retirement->pc == FLYNN_RAM_BASE && retirement->privilege == 3);
}

static void each_retirement_is_reported(void **state) {
    struct flynn_sim *sim = load(flynn_create(), NOTHING);
    uint64_t seen = 0, counted = 0;
    assert_true(flynn_on_retirement(sim, count_retirement, &seen) == flynn_is_checked());
    finish(sim);
    assert_true(flynn_read_counter(sim, 0, "core.retired", &counted));
    assert_int_equal(seen, flynn_is_checked() ? counted : 0);
    assert_string_equal(flynn_disassemble(sim, 0x00b50533), "add a0, a0, a1");
    flynn_destroy(sim);
}

static void a_waveform_opens_and_closes_in_mid_run(void **state) {
    struct flynn_sim *sim = load(flynn_create(), NOTHING);
    struct flynn_wave_result result = {0};
    const struct flynn_wave wave = {.path = "middle.vcd", .scopes = "devices"};
    flynn_run(sim, 100);
    assert_true(flynn_open_wave(sim, &wave) == flynn_is_checked());
    flynn_run(sim, 50);
    assert_true(flynn_close_wave(sim, &result) == flynn_is_checked());
    assert_true(!flynn_is_checked() || (result.first_cycle == 100 && result.last_cycle == 149 && result.bytes > 1000));
    assert_false(flynn_open_wave(sim, &wave));
    assert_int_equal(finish(sim), usual_cycles());
    flynn_destroy(sim);
}

static void misuse_is_refused(void **state) {
    struct flynn_sim *sim = flynn_create();
    assert_int_equal(flynn_run(sim, 1), FLYNN_CANNOT_RUN);
    assert_string_equal(flynn_error(sim), "no program is loaded");
    char *statistics = flynn_statistics(sim);
    assert_non_null(strstr(statistics, "\"exit_code\": 125"));
    free(statistics);
    flynn_destroy(sim);

    sim = load(flynn_create(), NOTHING);
    assert_false(flynn_read_register(sim, 0, "pc", &(uint64_t){0}));
    flynn_run(sim, 1);
    assert_false(flynn_set(sim, "chaining", "off") || flynn_load_elf(sim, elf) || flynn_set_harts(sim, 1));
    flynn_stop(sim, 5);
    assert_true(flynn_run(sim, 10) == FLYNN_EXITED && flynn_exit_code(sim) == 5 && flynn_cycles(sim) == 1);
    flynn_destroy(sim);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(interleaved_models_keep_apart),
        cmocka_unit_test(models_run_in_threads),
        cmocka_unit_test(memory_is_coherent_and_registers_show),
        cmocka_unit_test(devices_and_the_console_see_each_access),
        cmocka_unit_test(pins_wake_a_hart_in_order_of_priority),
        cmocka_unit_test(each_retirement_is_reported),
        cmocka_unit_test(a_waveform_opens_and_closes_in_mid_run),
        cmocka_unit_test(misuse_is_refused),
    };
    elf = argv[argc - 1];
    return cmocka_run_group_tests(tests, NULL, NULL);
}
