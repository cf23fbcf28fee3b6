// RAID 6 on one stripe: computes its two parity blocks, then loses two data blocks and rebuilds
// them. P is the XOR of the blocks; Q is the sum of 2^i times block i, in the field GF(2^8).
//
// Arguments: the block sizes to try, in bytes (512).
#include <flynn/compare.h>
#include <riscv_vector.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { DISKS = 6, LOST = 2, POLYNOMIAL = 0x1d };  // Blocks LOST and LOST + 1 fail.

// Multiplies by a constant: the product is low[x & 15] ^ high[x >> 4].
struct multiplier {
    uint8_t low[16], high[16];
};

struct problem {
    size_t bytes;
    uint8_t *data, *parity;  // Block after block.
    struct multiplier of_p, of_q;
};

static inline uint8_t twice(uint8_t x) { return x << 1 ^ (x & 0x80 ? POLYNOMIAL : 0); }

FLYNN_SCALAR static void scalar_parity(const void *problem, void *output) {
    const struct problem s = *(const struct problem *)problem;
    uint8_t *out = output;
    for (size_t i = 0; i < s.bytes; i++) {
        uint8_t p = 0, q = 0;
        for (size_t disk = DISKS; disk-- > 0;) {
            uint8_t byte = s.data[disk * s.bytes + i];
            p ^= byte;
            q = (uint8_t)(q << 1 ^ (q >> 7) * POLYNOMIAL ^ byte);
        }
        out[i] = p;
        out[s.bytes + i] = q;
    }
}

static void parity(const void *problem, void *output) {
    const struct problem s = *(const struct problem *)problem;
    uint8_t *out = output;
    for (size_t i = 0, vl; i < s.bytes; i += vl) {
        vl = __riscv_vsetvl_e8m4(s.bytes - i);
        vuint8m4_t p = __riscv_vle8_v_u8m4(s.data + (DISKS - 1) * s.bytes + i, vl), q = p;
        for (size_t disk = DISKS - 1; disk-- > 0;) {
            vuint8m4_t block = __riscv_vle8_v_u8m4(s.data + disk * s.bytes + i, vl);
            // The high and low halves of 2 * q come from the multiply unit, while the add unit does the XORs.
            vuint8m4_t reduction = __riscv_vmul(__riscv_vmulhu(q, 2, vl), POLYNOMIAL, vl);
            q = __riscv_vxor(__riscv_vxor(__riscv_vmul(q, 2, vl), block, vl), reduction, vl);
            p = __riscv_vxor(p, block, vl);
        }
        __riscv_vse8(out + i, p, vl);
        __riscv_vse8(out + s.bytes + i, q, vl);
    }
}

// With the lost blocks zeroed, the change in parity is p = x + y and q = 2^LOST (x + 2y), from which
// x = p * 2 / 3 + q / (3 * 2^LOST).
FLYNN_SCALAR static void scalar_rebuild(const void *problem, void *output) {
    const struct problem *s = problem;
    uint8_t *restrict out = output;
    scalar_parity(s, out);
    for (size_t i = 0, bytes = s->bytes; i < bytes; i++) {
        uint8_t p = out[i] ^ s->parity[i], q = out[bytes + i] ^ s->parity[bytes + i];
        out[i] = s->of_p.low[p & 15] ^ s->of_p.high[p >> 4] ^ s->of_q.low[q & 15] ^ s->of_q.high[q >> 4];
        out[bytes + i] = out[i] ^ p;
    }
}

// A term for each bit of x. A look-up in the tables would be a gather, which may move only one
// element in a cycle.
static inline vuint8m4_t add_product(vuint8m4_t sum, vuint8m4_t x, const struct multiplier *by, size_t vl) {
    for (size_t bit = 0; bit < 8; bit++) {
        uint8_t term = bit < 4 ? by->low[1 << bit] : by->high[1 << (bit - 4)];
        sum = __riscv_vxor(sum, __riscv_vmul(__riscv_vand(__riscv_vsrl(x, bit, vl), 1, vl), term, vl), vl);
    }
    return sum;
}

static void rebuild(const void *problem, void *output) {
    const struct problem s = *(const struct problem *)problem;
    uint8_t *out = output;
    parity(&s, out);
    for (size_t i = 0, j = s.bytes, vl; i < s.bytes; i += vl, j += vl) {
        vl = __riscv_vsetvl_e8m4(s.bytes - i);
        vuint8m4_t p = __riscv_vxor(__riscv_vle8_v_u8m4(out + i, vl), __riscv_vle8_v_u8m4(s.parity + i, vl), vl);
        vuint8m4_t q = __riscv_vxor(__riscv_vle8_v_u8m4(out + j, vl), __riscv_vle8_v_u8m4(s.parity + j, vl), vl);
        vuint8m4_t x = add_product(add_product(__riscv_vmv_v_x_u8m4(0, vl), p, &s.of_p, vl), q, &s.of_q, vl);
        __riscv_vse8(out + i, x, vl);
        __riscv_vse8(out + j, __riscv_vxor(x, p, vl), vl);
    }
}

static uint8_t product(uint8_t a, uint8_t b) { return b == 0 ? 0 : (b & 1 ? a : 0) ^ product(twice(a), b >> 1); }

static struct multiplier ratio(uint8_t numerator, uint8_t denominator) {
    uint8_t factor = 1;
    while (product(factor, denominator) != numerator) factor++;
    struct multiplier by;
    for (uint8_t i = 0; i < 16; i++) {
        by.low[i] = product(factor, i);
        by.high[i] = product(factor, i << 4);
    }
    return by;
}

static bool try_block(size_t bytes) {
    struct problem s = {bytes, flynn_random_bytes(DISKS * bytes), flynn_array(2, bytes), ratio(2, 3),
                        ratio(1, 3 << LOST)};
    uint8_t *lost = flynn_array(4, bytes), *rebuilt = lost + 2 * bytes;
    bool same = flynn_compare(&(struct flynn_comparison){"raid, parity", scalar_parity, parity, &s, 2 * bytes,
                                                         .result = s.parity, .work = DISKS * bytes, .unit = "bytes"});
    memcpy(lost, s.data + LOST * bytes, 2 * bytes);
    memset(s.data + LOST * bytes, 0, 2 * bytes);
    same &= flynn_compare(&(struct flynn_comparison){"raid, rebuild", scalar_rebuild, rebuild, &s, 2 * bytes,
                                                     .result = rebuilt, .work = DISKS * bytes, .unit = "bytes"});
    bool restored = memcmp(rebuilt, lost, 2 * bytes) == 0;
    printf("raid: the rebuilt blocks %s the lost ones\n", restored ? "match" : "DIFFER from");
    free(s.data);
    free(s.parity);
    free(lost);
    return same && restored;
}

int main(int argc, char **argv) { return flynn_try_sizes(argc, argv, try_block, 512, 1, 1 << 20); }
