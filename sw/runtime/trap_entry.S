// Saves what a trap interrupted into a struct flynn_trap, and resumes it.
#include "runtime.h"

// The stack frame of flynn_call_handler, which starts with the FP registers.
#define SAVED_RA 256
#define SAVED_STATUS 264
#define SAVED_FCSR 272
#define SAVED_VSTART 280
#define SAVED_VCSR 288
#define SAVED_VL 296
#define SAVED_VTYPE 304
#define SAVED_VECTORS 320
#define SAVED_BYTES (SAVED_VECTORS + 4 * FLYNN_VLEN)

.macro each_integer_register operation
    .irp r, 1,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31
    \operation x\r, 8 * \r(sp)
    .endr
.endm

.macro each_fp_temporary operation
    .irp r, 0,1,2,3,4,5,6,7,10,11,12,13,14,15,16,17,28,29,30,31
    \operation f\r, 8 * \r(sp)
    .endr
.endm

.macro each_vector_group operation
    addi    t0, sp, SAVED_VECTORS
    .irp r, 0,8,16,24
    \operation v\r, (t0)
    add     t0, t0, t1
    .endr
.endm

    .text
    .balign 4
    .globl flynn_trap_entry
    .type flynn_trap_entry, @function
flynn_trap_entry:
    csrrw   sp, mscratch, sp
    each_integer_register sd
    csrrw   t0, mscratch, sp
    sd      t0, 16(sp)
    ld      tp, TRAP_FRAME_BYTES(sp)
    mv      a0, sp
    call    flynn_on_trap
    each_integer_register ld
    ld      sp, 16(sp)
    mret
    .size flynn_trap_entry, . - flynn_trap_entry

// bool flynn_call_handler(struct flynn_trap *trap, flynn_trap_handler *handler)
//
// Keeps the FP and vector state, and the bits of mstatus that describe it, across the handler.
    .globl flynn_call_handler
    .type flynn_call_handler, @function
flynn_call_handler:
    li      t0, SAVED_BYTES
    sub     sp, sp, t0
    sd      ra, SAVED_RA(sp)
    li      t1, MSTATUS_FS | MSTATUS_VS
    csrrs   t0, mstatus, t1
    andn    t0, t1, t0
    sd      t0, SAVED_STATUS(sp)
    each_fp_temporary fsd
    csrrw   t0, fcsr, zero
    sd      t0, SAVED_FCSR(sp)
#ifdef __riscv_vector
    csrrw   t0, vstart, zero
    sd      t0, SAVED_VSTART(sp)
    csrr    t0, vcsr
    sd      t0, SAVED_VCSR(sp)
    csrr    t0, vl
    sd      t0, SAVED_VL(sp)
    csrr    t0, vtype
    sd      t0, SAVED_VTYPE(sp)
    li      t1, FLYNN_VLEN
    each_vector_group vs8r.v
#endif

    jalr    a1

#ifdef __riscv_vector
    li      t1, FLYNN_VLEN
    each_vector_group vl8r.v
    ld      t0, SAVED_VL(sp)
    ld      t1, SAVED_VTYPE(sp)
    vsetvl  zero, t0, t1
    ld      t0, SAVED_VCSR(sp)
    csrw    vcsr, t0
    ld      t0, SAVED_VSTART(sp)
    csrw    vstart, t0
#endif
    each_fp_temporary fld
    ld      t0, SAVED_FCSR(sp)
    csrw    fcsr, t0
    ld      t0, SAVED_STATUS(sp)
    csrc    mstatus, t0
    ld      ra, SAVED_RA(sp)
    li      t0, SAVED_BYTES
    add     sp, sp, t0
    ret
    .size flynn_call_handler, . - flynn_call_handler
