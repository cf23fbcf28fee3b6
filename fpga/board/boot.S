// The boot ROM: starts the program in RAM, or takes another from the serial line. It uses no RAM itself.
//
// A program comes as "FLYN", its length, its bytes and their CRC-32; numbers are 32 bits, low byte first.
// Its first word is zero until all the rest has proved sound, so that a broken program never runs.
#include <flynn/config.h>

#define MAGIC 0x4e594c46
#define CRC_POLYNOMIAL 0xffffffffedb88320
#define LINE_STATUS 5
#define DATA_READY 0x01
#define TRANSMITTER_EMPTY 0x20
#define PATIENCE_SHIFT 15  // A gap of 2^15 bits, about a quarter of a second, ends a transfer.

#define control s0
#define uart s1
#define window s2
#define patience s3
#define length s4
#define done s5
#define crc s6
#define first s7
#define word s8
#define byte s9

    .globl _start
_start:
    li      control, FLYNN_BOARD_CONTROL_BASE
    ld      t0, 0(control)
    bnez    t0, loader
    li      t0, FLYNN_BOARD_RAM_BASE
    lw      t1, 0(t0)
    beqz    t1, ask_for_loader
    jr      t0

// To the board, this is a program that has failed.
ask_for_loader:
    li      t0, FLYNN_FINISHER_BASE
    li      t1, 0x73333
    sw      t1, 0(t0)
park:
    wfi
    j       park

loader:
    bnez    a0, park
    li      uart, FLYNN_UART_BASE
    li      window, FLYNN_BOARD_WINDOW_BASE
    lla     a0, ready
listen:
    jal     print
    li      patience, -1
    li      t3, MAGIC
1:  jal     shift_in_byte
    bne     word, t3, 1b

    ld      patience, 8(control)
    slli    patience, patience, PATIENCE_SHIFT
    jal     t6, read_word
    mv      length, word
    lla     a0, bad_length
    addi    t0, length, -4
    li      t1, FLYNN_BOARD_RAM_BYTES - 4
    bgtu    t0, t1, listen

    sw      zero, 0(window)
    li      crc, -1
    li      done, 0
    li      t3, CRC_POLYNOMIAL
next_byte:
    jal     shift_in_byte
    xor     crc, crc, byte
    .rept 8
    slli    t0, crc, 63
    srai    t0, t0, 63
    and     t0, t0, t3
    srliw   crc, crc, 1
    xor     crc, crc, t0
    .endr
    add     t0, window, done
    addi    done, done, 1
    li      t1, 4
    bgtu    done, t1, 1f
    mv      first, word
    j       2f
1:  sb      byte, 0(t0)
2:  bne     done, length, next_byte

    jal     t6, read_word
    lla     a0, bad_checksum
    xor     t0, crc, word
    addiw   t0, t0, 1
    bnez    t0, listen
    sw      first, 0(window)
    sd      zero, 0(control)
    j       park

read_word:
    .rept 4
    jal     shift_in_byte
    .endr
    jr      t6

// Leaves the byte in `byte`, and the last four in `word`.
shift_in_byte:
    rdcycle t1
1:  lbu     t0, LINE_STATUS(uart)
    andi    t0, t0, DATA_READY
    bnez    t0, 2f
    rdcycle t0
    sub     t0, t0, t1
    bleu    t0, patience, 1b
    lla     a0, cut_short
    j       listen
2:  lbu     byte, 0(uart)
    slli    t0, byte, 24
    srli    word, word, 8
    or      word, word, t0
    ret

print:
    lbu     t0, LINE_STATUS(uart)
    andi    t0, t0, TRANSMITTER_EMPTY
    beqz    t0, print
    lbu     t0, 0(a0)
    addi    a0, a0, 1
    beqz    t0, 1f
    sb      t0, 0(uart)
    j       print
1:  ret

ready:        .asciz "flynn: ready for a program\r\n"
bad_length:   .asciz "flynn: that program does not fit; send another\r\n"
bad_checksum: .asciz "flynn: wrong checksum; send it again\r\n"
cut_short:    .asciz "flynn: the program was cut short; send it again\r\n"
