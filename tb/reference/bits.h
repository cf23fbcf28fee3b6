// Bit fields, in the notation of the ISA manual.
#ifndef TB_REFERENCE_BITS_H
#define TB_REFERENCE_BITS_H

#include <stdbool.h>
#include <stdint.h>

__extension__ typedef __int128 int128;
__extension__ typedef unsigned __int128 uint128;

static inline uint64_t ones(unsigned count) { return count >= 64 ? UINT64_MAX : (UINT64_C(1) << count) - 1; }

static inline bool bit(uint64_t value, unsigned index) { return (value >> index) & 1; }

// value[high:low], at most 32 bits of it.
static inline uint32_t bits(uint64_t value, unsigned high, unsigned low) {
    return (uint32_t)((value >> low) & ones(high - low + 1));
}

static inline uint64_t zext(uint64_t value, unsigned width) { return value & ones(width); }

static inline uint64_t sext(uint64_t value, unsigned width) {
    return value & ~ones(width - 1) & ones(width) ? value | ~ones(width) : zext(value, width);
}

// `old`, with the bits of `mask` taken from `value`.
static inline uint64_t merge(uint64_t old, uint64_t value, uint64_t mask) { return (old & ~mask) | (value & mask); }

// Widens each bit of a byte mask to its byte.
static inline uint64_t byte_lanes(uint8_t mask) {
    uint64_t spread = (mask * UINT64_C(0x0101010101010101)) & UINT64_C(0x8040201008040201);
    return (((spread + UINT64_C(0x7f7f7f7f7f7f7f7f)) >> 7) & UINT64_C(0x0101010101010101)) * 0xff;
}

static inline unsigned opcode_of(uint32_t instruction) { return bits(instruction, 6, 0); }
static inline unsigned rd_of(uint32_t instruction) { return bits(instruction, 11, 7); }
static inline unsigned funct3_of(uint32_t instruction) { return bits(instruction, 14, 12); }
static inline unsigned rs1_of(uint32_t instruction) { return bits(instruction, 19, 15); }
static inline unsigned rs2_of(uint32_t instruction) { return bits(instruction, 24, 20); }
static inline unsigned funct7_of(uint32_t instruction) { return bits(instruction, 31, 25); }

#endif
