# What `make pipeline` puts after a snippet: the end of the timed region, and the second run.
    .text
    slti    zero, zero, 2
    .rept   8
    nop
    .endr
    lla     t0, flynn_snippet_saved
    ld      sp, 0(t0)
    ld      tp, 8(t0)
    ld      t1, 16(t0)
    addi    t1, t1, -2
    bnez    t1, flynn_snippet_prepare
    li      a0, 0
    tail    exit
