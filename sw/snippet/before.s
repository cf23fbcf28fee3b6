# What `make pipeline` puts before a snippet. The snippet runs twice, first to warm the caches, and only
# the second run is a timed region. Each run starts from an empty pipeline, with every register pointing
# to 512 bytes of its own, all of whose words point to the middle of that memory.
    .option norvc
    .equ    MEMORY_BYTES, 20480

    .macro  step_register this, last
    addi    x\this, x\last, 512
    .endm

    .bss
    .balign 4096
flynn_snippet_memory:
    .zero   MEMORY_BYTES
flynn_snippet_saved:        # sp, tp, and how many runs have begun.
    .zero   24

    .text
    .globl  main
main:
    lla     t0, flynn_snippet_saved
    sd      sp, 0(t0)
    sd      tp, 8(t0)

flynn_snippet_prepare:
    lla     t0, flynn_snippet_memory
    lla     t1, flynn_snippet_memory + MEMORY_BYTES / 2
    lla     t2, flynn_snippet_saved
1:  sd      t1, 0(t0)
    addi    t0, t0, 8
    bne     t0, t2, 1b

    csrr    t0, misa        # With vectors, 64-bit elements fill one register.
    bexti   t0, t0, 'V' - 'A'
    beqz    t0, 2f
    .option push
    .option arch, +v
    vsetvli t0, zero, e64, m1, ta, ma
    .option pop

2:  ld      t1, 16(t2)      # Only the second run begins at the marker.
    lla     t0, snippet
    slli    t3, t1, 2
    sub     t0, t0, t3
    csrw    mepc, t0
    addi    t1, t1, 1
    sd      t1, 16(t2)
    li      t0, 3 << 11
    csrs    mstatus, t0

    lla     x1, flynn_snippet_memory + 2048
    .irp    n, 2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31
    .altmacro
    step_register \n, %(\n - 1)
    .noaltmacro
    .endr
    fence
    mret                    # A jump that empties the pipeline.

    .balign 64              # The marker ends a row of the cache, so it is fetched alone.
    .zero   28
    slti    zero, zero, 1
snippet:
