// What every random program begins with: start-up, trap handlers, page tables and the ending.
// The generator defines HARTS, VLEN (0 for none) and PORTABLE.
#include "layout.h"

#include <flynn/config.h>

#define RAM FLYNN_RAM_BASE
#define MSIP FLYNN_CLINT_BASE
#define MTIMECMP (FLYNN_CLINT_BASE + 0x4000)
#define MTIME (FLYNN_CLINT_BASE + 0xbff8)
#define LEAF 0xcf
#define USER 0x10

.macro entry address, flags
    .quad (\address) >> 2 | (\flags)
.endm

.macro hash value
    rori x27, x27, 57
    add x27, x27, \value
.endm

    .option norelax
    .text
    .globl _start
_start:
    lla t0, machine_vectors
    csrw mtvec, t0
    li t0, -1
    csrw pmpaddr15, t0
    li t0, 0x1f << 56
    csrw pmpcfg2, t0
    li t0, 0x6600  // FS and VS.
    csrs mstatus, t0
    csrr t0, mhartid
    li x27, 0
#if !PORTABLE
    li t1, MTIMECMP
    sh3add t1, t0, t1
    sd zero, (t1)
#endif
    lla t1, bodies
    sh3add t1, t0, t1
    ld t1, (t1)
    jr t1

.macro vectors name, handler
    .balign 64
\name:
    .option push
    .option norvc
    .rept 12
    j \handler
    .endr
    .option pop
.endm

    vectors machine_vectors, machine_trap
    vectors supervisor_vectors, supervisor_trap

// An exception ends its block. An ecall does so in machine mode, with interrupts off.
machine_trap:
    csrr tp, mcause
    bltz tp, machine_interrupt
    hash tp
    csrr tp, mepc
    hash tp
    csrr tp, mcause
    addi tp, tp, -8
    sltiu tp, tp, 4
    beqz tp, 1f
    li tp, 1 << 17  // MPRV
    csrc mstatus, tp
    bclri x29, x29, 30
    jr x29
1:  csrw mscratch, t0
    csrr t0, mtval
    hash t0
    li tp, WINDOW
    sub t0, t0, tp
    srli t0, t0, 12
    sltiu tp, t0, 512
    beqz tp, 2f
    li tp, RAM + AT_WINDOW_LEAF
    sh3add tp, t0, tp
    ld t0, (tp)
    andi t0, t0, PTE_LAZY
    beqz t0, 2f
    ld t0, (tp)
    ori t0, t0, LEAF
    xori t0, t0, PTE_LAZY
    sd t0, (tp)
    sfence.vma
    j 3f
2:  csrw mepc, x29
3:  csrr t0, mscratch
    mret

// Clears every source, and sets the timer 256 to 2303 cycles ahead.
machine_interrupt:
    csrw mscratch, t0
    csrw mip, zero
    csrr t0, mhartid
    li tp, MSIP
    sh2add tp, t0, tp
    sw zero, (tp)
    li tp, MTIME
    ld tp, (tp)
    mul t0, tp, tp
    srli t0, t0, 3
    andi t0, t0, 2047
    add t0, t0, tp
    addi t0, t0, 256
    csrr tp, mhartid
    slli tp, tp, 3
    bseti tp, tp, 14
    bseti tp, tp, 25
    sd t0, (tp)
    csrr t0, mscratch
    mret
.if MTIMECMP != 1 << 14 | 1 << 25
    .error "the handler builds the address of mtimecmp from two bits"
.endif

supervisor_trap:
    csrr x28, scause
    bltz x28, 2f
    hash x28
    addi x28, x28, -8
    bnez x28, 1f
    ecall
1:  csrr x28, stval
    hash x28
    csrw sepc, x29
    sret
2:  csrw sie, zero
    csrci sip, 2
    sret

#if PORTABLE
// Hashes the registers into signature number x30, and returns to x29.
checkpoint:
    .irp n, 1,2,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26
    hash x\n
    .endr
    .irp n, 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31
    fmv.x.d tp, f\n
    hash tp
    .endr
    csrrwi tp, fflags, 0
    hash tp
#if VLEN
    .irp name, vl, vtype, vcsr
    csrr tp, \name
    hash tp
    .endr
    csrwi vxsat, 0
    .irp n, 0,8,16,24
    lla x28, scratch
    vs8r.v v\n, (x28)
1:  ld tp, (x28)
    hash tp
    addi x28, x28, 8
    lla tp, scratch + VLEN
    bne x28, tp, 1b
    .endr
#endif
    lla tp, signatures
    sh3add tp, x30, tp
    sd x27, (tp)
    jr x29

// Prints the signatures, the last of which hashes the arena.
print_signatures:
    li t0, RAM + AT_ARENAS
    li t1, RAM + AT_ARENAS + 4096 * ARENA_DATA_PAGES
1:  ld t2, (t0)
    hash t2
    addi t0, t0, 8
    bne t0, t1, 1b
    lla s0, signatures
    sh3add s1, x30, s0
    sd x27, 8(s1)
2:  ld s2, (s0)
    li s3, 16
3:  rori s2, s2, 60
    andi a0, s2, 15
    addi a0, a0, 'a'
    jal t3, put
    addi s3, s3, -1
    bnez s3, 3b
    li a0, '\n'
    jal t3, put
    bgtu s0, s1, 4f
    addi s0, s0, 8
    j 2b
4:  ret

put:
    li t0, 0x0101 << 48
    or a0, a0, t0
    lla t0, tohost
    sd a0, (t0)
1:  ld a0, (t0)
    bnez a0, 1b
    sd zero, fromhost, t0
    jr t3
#endif

// In machine mode. The last hart to arrive ends the run.
finish:
    csrw mie, zero
#if PORTABLE
    jal print_signatures
#endif
    lla t0, finished
    li t1, 1
    amoadd.w.aqrl t2, t1, (t0)
    addi t2, t2, 1 - HARTS
    bnez t2, 1f
    sd t1, tohost, t0
1:  wfi
    j 1b

    .org AT_TOHOST
    .irp name, tohost, fromhost
    .globl \name
    .type \name, @object
    .size \name, 8
\name:
    .zero 128
    .endr
finished:
    .zero 128
scratch:
    .org AT_SHARED
shared:
    .org AT_SIGNATURES
signatures:

// From AT_TABLES: the window's middle table; a middle table of 2 MiB pages and one of leaf tables, for each
// of the two modes; and four leaf tables for each.
#define TABLE(n) (RAM + AT_TABLES + 4096 * (n))

.macro root number, supervisor, supervisor_flags, user, user_flags
    .org AT_ROOTS + 4096 * \number
    entry 0, LEAF
    .quad 0
    entry \supervisor, \supervisor_flags
    entry \user, \user_flags
    .org AT_ROOTS + 4096 * \number + 8 * (WINDOW >> 30 & 511)
    entry TABLE(0), 1
.endm

// Fills table `number` with `count` entries for addresses `step` apart.
.macro table number, count, first, step, flags
    .org AT_TABLES + 4096 * \number
    .set address, \first
    .rept \count
    entry address, \flags
    .set address, address + \step
    .endr
.endm

    root 0, RAM, LEAF, RAM, LEAF | USER
    root 1, TABLE(1), 1, TABLE(2), 1
    root 2, TABLE(3), 1, TABLE(4), 1

    .org AT_TABLES
    entry RAM + AT_WINDOW_LEAF, 1
    .irp flags, 0, 0x11, 0x41, 0x81, 0xc5, 1 << 60 | 1
    entry RAM + AT_WINDOW_LEAF, \flags
    .endr
    entry RAM + AT_ARENAS, LEAF  // A misaligned superpage.
    entry 0x1000, 1              // A table outside RAM.

    table 1, 4, RAM, 1 << 21, LEAF
    table 2, 4, RAM, 1 << 21, LEAF | USER
    table 3, 4, TABLE(5), 4096, 1
    table 4, 4, TABLE(9), 4096, 1
    table 5, 2048, RAM, 4096, LEAF
    table 9, 2048, RAM, 4096, LEAF | USER

// The end of an arena. Entering it 6 bytes before ARENA_EDGE runs an instruction that lies across two pages.
.macro edge hart
    .org AT_ARENAS + ARENA_BYTES * \hart + ARENA_EDGE - 6
    xori a0, a1, 0x555
    xori a1, a0, 0x333
    ret
.endm
