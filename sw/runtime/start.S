// Where every hart begins, with its number in a0 and the device tree in a1.
//
// Each hart has a block of RAM (see flynn.ld.in), hart 0 the highest. From the top: the stack of its trap
// handler, its thread-local variables, and its stack.
#include "runtime.h"

    .section .text.init, "ax"
    .globl _start
    .type _start, @function
_start:
    li      t0, FLYNN_TILES
    bgeu    a0, t0, park
    li      t0, MSTATUS_FS_INITIAL | MSTATUS_VS_INITIAL
    csrs    mstatus, t0
    csrw    fcsr, zero

    lla     t0, __heap_start
    slli    t1, a0, STACK_SHIFT
    sub     t0, t0, t1
    addi    t0, t0, -TRAP_FRAME_BYTES - 16
    li      t1, TRAP_STACK_BYTES
    sub     tp, t0, t1
    lla     t1, flynn_tls_image
    lla     t2, flynn_tls_end
    sub     t1, t2, t1
    sub     tp, tp, t1
    andi    tp, tp, -128
    mv      sp, tp

    sd      tp, TRAP_FRAME_BYTES(t0)
    csrw    mscratch, t0
    lla     t0, flynn_trap_entry
    csrw    mtvec, t0
    tail    flynn_start

park:
    wfi
    j       park
    .size _start, . - _start
