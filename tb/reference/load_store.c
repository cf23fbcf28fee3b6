// Loads, stores and the A extension. RAM allows any alignment, except to atomics; a device allows
// only aligned scalar loads and stores.
#include "execute.h"

enum { RESERVATION_BYTES = 128 };  // The longest cache line.

bool ref_locate(struct ref_hart *hart, uint64_t address, unsigned size, enum ref_purpose purpose, enum ref_kind kind,
                struct ref_place *place) {
    unsigned left_in_page = PAGE_BYTES - (unsigned)(address % PAGE_BYTES);
    *place = (struct ref_place){.kind = kind, .size = size, .first_size = size < left_in_page ? size : left_in_page};
    if (!ref_translate(hart, address, purpose, &place->first)) return false;
    if (!ref_is_ram(place->first)) {
        place->kind = REF_DEVICE;
        return (kind == REF_SCALAR && address % size == 0) || ref_access_fault(hart, purpose, address);
    }
    if (place->first_size == size) return true;
    address += place->first_size;
    if (!ref_translate(hart, address, purpose, &place->second)) return false;
    return ref_is_ram(place->second) || ref_access_fault(hart, purpose, address);
}

// The part of an access that begins at its byte `done` and ends with it or with an aligned word.
struct piece {
    struct ref_access access;
    unsigned lane, size;
};

static struct piece piece_at(const struct ref_place *place, unsigned done) {
    uint32_t address = done < place->first_size ? place->first + done : place->second;
    unsigned lane = address % 8;
    unsigned size = place->size - done < 8 - lane ? place->size - done : 8 - lane;
    return (struct piece){
        {place->kind, address - lane, (uint8_t)(ones(size) << lane), place->target + done}, lane, size};
}

bool ref_read(struct ref_hart *hart, const struct ref_place *place, uint64_t *value) {
    *value = 0;
    for (unsigned done = 0; done < place->size;) {
        struct piece piece = piece_at(place, done);
        uint64_t word = 0;
        if (!hart->environment->load(hart->context, piece.access, &word)) return false;
        *value |= zext(word >> 8 * piece.lane, 8 * piece.size) << 8 * done % 64;
        done += piece.size;
    }
    return true;
}

void ref_write(struct ref_hart *hart, const struct ref_place *place, uint64_t value) {
    for (unsigned done = 0; done < place->size;) {
        struct piece piece = piece_at(place, done);
        hart->environment->store(hart->context, piece.access, value >> 8 * done << 8 * piece.lane);
        done += piece.size;
    }
}

static bool locate_scalar(struct ref_hart *hart, uint64_t address, unsigned size, enum ref_purpose purpose,
                          enum ref_kind kind, struct ref_place *place) {
    hart->outcome.address = address;
    hart->outcome.size = size;
    return ref_locate(hart, address, size, purpose, kind, place);
}

static bool read_scalar(struct ref_hart *hart, const struct ref_place *place, uint64_t *value) {
    hart->outcome.loaded = true;
    return ref_read(hart, place, value) || ref_access_fault(hart, FOR_LOAD, hart->outcome.address);
}

static void write_scalar(struct ref_hart *hart, const struct ref_place *place, uint64_t value) {
    hart->outcome.stored = true;
    hart->outcome.store_data = zext(value, 8 * place->size);
    ref_write(hart, place, value);
}

bool ref_execute_load(struct ref_hart *hart, uint32_t instruction) {
    unsigned funct3 = funct3_of(instruction);
    bool fp = opcode_of(instruction) == LOAD_FP;
    if (fp ? !fp_enabled(hart) || (funct3 != 2 && funct3 != 3) : funct3 == 7) return illegal(hart);

    unsigned size = 1U << bits(funct3, 1, 0);
    uint64_t address = hart->x[rs1_of(instruction)] + i_immediate(instruction);
    struct ref_place place;
    uint64_t value = 0;
    if (!locate_scalar(hart, address, size, FOR_LOAD, REF_SCALAR, &place)) return false;
    if (!read_scalar(hart, &place, &value)) return false;
    if (fp) return write_f(hart, rd_of(instruction), 8 * size, value);
    return write_x(hart, rd_of(instruction), bit(funct3, 2) ? value : sext(value, 8 * size));
}

bool ref_execute_store(struct ref_hart *hart, uint32_t instruction) {
    unsigned funct3 = funct3_of(instruction);
    bool fp = opcode_of(instruction) == STORE_FP;
    if (funct3 > 3 || (fp && (!fp_enabled(hart) || funct3 < 2))) return illegal(hart);

    uint64_t address = hart->x[rs1_of(instruction)] + s_immediate(instruction);
    struct ref_place place;
    if (!locate_scalar(hart, address, 1U << funct3, FOR_STORE, REF_SCALAR, &place)) return false;
    write_scalar(hart, &place, (fp ? hart->f : hart->x)[rs2_of(instruction)]);
    return true;
}

// Both operands are sign-extended, which keeps their unsigned order too.
static uint64_t amo_result(unsigned funct5, uint64_t old, uint64_t operand) {
    switch (funct5) {
    case AMO_ADD: return old + operand;
    case AMO_XOR: return old ^ operand;
    case AMO_OR: return old | operand;
    case AMO_AND: return old & operand;
    case AMO_MIN: return (int64_t)old < (int64_t)operand ? old : operand;
    case AMO_MAX: return (int64_t)old > (int64_t)operand ? old : operand;
    case AMO_MINU: return old < operand ? old : operand;
    case AMO_MAXU: return old > operand ? old : operand;
    default: return operand;
    }
}

bool ref_execute_atomic(struct ref_hart *hart, uint32_t instruction) {
    unsigned funct3 = funct3_of(instruction);
    unsigned funct5 = bits(instruction, 31, 27);
    bool is_lr = funct5 == AMO_LR;
    if (funct3 != 2 && funct3 != 3) return illegal(hart);
    if ((funct5 > AMO_SC && funct5 % 4 != 0) || (is_lr && rs2_of(instruction) != 0)) return illegal(hart);

    unsigned size = 1U << funct3;
    uint64_t address = hart->x[rs1_of(instruction)];
    uint64_t operand = sext(hart->x[rs2_of(instruction)], 8 * size);
    struct ref_place place;
    if (address % size != 0) return raise_exception(hart, is_lr ? LOAD_MISALIGNED : STORE_MISALIGNED, address);
    if (!locate_scalar(hart, address, size, is_lr ? FOR_LOAD : FOR_STORE, REF_ATOMIC, &place)) return false;

    if (funct5 == AMO_SC) {
        bool succeeds = hart->reserved && hart->reservation / RESERVATION_BYTES == place.first / RESERVATION_BYTES &&
                        hart->environment->may_store_conditionally(hart->context, place.first);
        hart->reserved = false;
        if (succeeds) write_scalar(hart, &place, operand);
        return write_x(hart, rd_of(instruction), !succeeds);
    }
    uint64_t old = 0;
    if (!read_scalar(hart, &place, &old)) return false;
    old = sext(old, 8 * size);
    if (is_lr) {
        hart->reserved = true;
        hart->reservation = place.first;
    } else {
        write_scalar(hart, &place, amo_result(funct5, old, operand));
    }
    return write_x(hart, rd_of(instruction), old);
}
