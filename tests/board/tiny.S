// A program short enough to send many times: prints "ok" and passes.
#include <flynn/config.h>

    .section .text.init, "ax"
    .globl _start
_start:
    li      t0, FLYNN_UART_BASE
    .irp    character, 'o', 'k', '\n'
    li      t1, \character
    sb      t1, 0(t0)
    .endr
1:  lbu     t1, 5(t0)
    andi    t1, t1, 0x20
    beqz    t1, 1b
    li      t0, FLYNN_FINISHER_BASE
    li      t1, 0x5555
    sw      t1, 0(t0)
2:  j       2b
