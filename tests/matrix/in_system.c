// What only the whole system shows: harts that share the unit, coherence with their caches, the interrupt,
// and errors over the real device bus.
#include <flynn/matrix.h>
#include <flynn/parallel.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

FLYNN_HARTS(0);

enum { M = 5, N = FLYNN_ARRAY + 1, K = 19, ROUNDS = 4, MARK = 0x5a5a5a5a };

static volatile uint64_t *const registers = (volatile uint64_t *)FLYNN_MATRIX_BASE;
static const char *const far_ram = (const char *)FLYNN_RAM_BASE + (1 << 24);

#define EXPECT(condition) ((condition) ? (void)0 : (printf("line %d: expected %s\n", __LINE__, #condition), exit(1)))

// The harts' results lie side by side in each row, with a counter between them, so they share lines.
static int8_t a[FLYNN_TILES][M][K], b[K][N];
static struct {
    int32_t sums[N];
    volatile int32_t counter;
} c[M][FLYNN_TILES];

// Each hart multiplies what its neighbour has just written, and checks its other neighbour's result.
static void share_the_unit(void *context) {
    (void)context;
    unsigned hart = flynn_hart(), next = (hart + 1) % flynn_harts(),
             before = (hart + flynn_harts() - 1) % flynn_harts();
    for (unsigned round = 0; round < ROUNDS; round++) {
        for (unsigned i = 0; i < M * K; i++) a[hart][i / K][i % K] = (int8_t)(i * (37 + round) + 11 * hart);
        flynn_barrier();
        flynn_matrix_use_interrupt((round + hart) % 2);
        for (unsigned i = 0; i < M; i++) c[i][hart].counter++;
        EXPECT(flynn_gemm_i8(M, N, K, a[next][0], K, b[0], N, c[0][hart].sums, FLYNN_TILES * (N + 1)) == 0);
        for (unsigned i = 0; i < M; i++) c[i][hart].counter++;
        flynn_barrier();
        for (unsigned i = 0; i < M; i++) {
            EXPECT(c[i][before].counter == 2 * (int32_t)(round + 1));
            for (unsigned j = 0; j < N; j++) {
                int32_t sum = 0;
                for (unsigned k = 0; k < K; k++) sum += a[hart][i][k] * b[k][j];
                EXPECT(c[i][before].sums[j] == sum);
            }
        }
        flynn_barrier();
    }
}

static struct flynn_matrix_command move(enum flynn_matrix_opcode opcode, const volatile void *memory, unsigned bytes) {
    return (struct flynn_matrix_command){opcode, .rows = 1, .columns = bytes, .address = (uintptr_t)memory};
}

static void stop_and_clear(void) {
    static int32_t from = MARK, early, late;
    flynn_matrix_begin();
    flynn_matrix_submit(move(FLYNN_READ_HOST, &from, sizeof from));
    flynn_matrix_submit(move(FLYNN_WRITE_HOST, &early, sizeof early));
    flynn_matrix_submit(move(FLYNN_WRITE_HOST, (const void *)FLYNN_UART_BASE, 1));
    flynn_matrix_submit(move(FLYNN_WRITE_HOST, &late, sizeof late));
    EXPECT(flynn_matrix_end() == FLYNN_MATRIX_OUTSIDE_MEMORY && early == MARK && late == 0);
}

// Slow commands, sent with no regard for room.
static void overflow_the_queue(void) {
    struct flynn_matrix_command command = move(FLYNN_READ_HOST, far_ram, 8192);
    uint64_t words[4];
    memcpy(words, &command, sizeof words);
    flynn_matrix_begin();
    for (unsigned i = 0; i < 4 * 2 * FLYNN_MATRIX_QUEUE_DEPTH; i++) registers[i % 4] = words[i % 4];
    EXPECT(flynn_matrix_end() == FLYNN_MATRIX_QUEUE_OVERFLOW);
}

// The instructions that a hart retires while the unit reads 60 KB from memory.
static uint64_t work_of_waiting(bool sleep) {
    flynn_matrix_use_interrupt(sleep);
    flynn_matrix_begin();
    for (unsigned i = 0; i < 4; i++) flynn_matrix_submit(move(FLYNN_READ_HOST, far_ram + 15000 * i, 15000));
    uint64_t before = FLYNN_READ_CSR(instret);
    EXPECT(flynn_matrix_end() == 0);
    return FLYNN_READ_CSR(instret) - before;
}

int main(void) {
    for (unsigned i = 0; i < K * N; i++) b[i / N][i % N] = (int8_t)(i * 101 + 7);
    stop_and_clear();
    uint64_t polling = work_of_waiting(false);
    EXPECT(work_of_waiting(true) < polling / 3);
    stop_and_clear();
    overflow_the_queue();
    flynn_on_all_harts(share_the_unit, NULL);
    printf("%u harts shared the unit\n", flynn_harts());
    return 0;
}
