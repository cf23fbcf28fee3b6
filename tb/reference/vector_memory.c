// Vector loads and stores. An element, or with segments a whole segment, is checked for faults before
// any of it is accessed.
#include "vector.h"

enum { MAX_FIELDS = 8 };

static uint64_t length(const struct ref_hart *hart, const struct vector_access *access) {
    if (access->mode == WHOLE_REGISTERS) return access->data.registers * hart->vlen / access->data.width;
    return access->mode == MASK_BYTES ? (hart->vl + 7) / 8 : hart->vl;
}

static uint64_t segment_offset(const struct ref_hart *hart, uint32_t instruction, const struct vector_access *access,
                               uint64_t i) {
    if (access->mode == INDEXED) return get(hart, access->index, i);
    return i * (access->mode == STRIDED ? hart->x[rs2_of(instruction)] : access->fields * access->data.width / 8);
}

static bool access_segment(struct ref_hart *hart, const struct vector_access *access, uint64_t i, uint64_t address) {
    struct ref_place places[MAX_FIELDS];
    unsigned size = access->data.width / 8;
    for (unsigned field = 0; field < access->fields; field++, address += size) {
        if (!ref_locate(hart, address, size, access->store ? FOR_STORE : FOR_LOAD, REF_VECTOR, &places[field]))
            return false;
    }
    struct group data = access->data;
    for (unsigned field = 0; field < access->fields; field++, data.first += data.registers) {
        uint64_t value = 0;
        places[field].target = (unsigned)element_offset(hart, data, i);
        if (access->store)
            ref_write(hart, &places[field], get(hart, data, i));
        else if (ref_read(hart, &places[field], &value))
            set(hart, data, i, value);
    }
    return true;
}

bool ref_execute_vector_access(struct ref_hart *hart, uint32_t instruction, const struct vector_access *access) {
    uint64_t base = hart->x[rs1_of(instruction)];
    uint64_t end = length(hart, access);
    if (access->mode == MASK_BYTES && !access->store && hart->vstart < end) {
        leave_mask_tail_open(hart, access->data.first, 8 * end);
    }
    for (uint64_t i = hart->vstart; i < end; i++) {
        if (access->masked && !v0_bit(hart, i)) continue;
        if (access_segment(hart, access, i, base + segment_offset(hart, instruction, access, i))) continue;
        if (access->mode != FIRST_FAULT || i == 0) {
            hart->vstart = i;
            return false;
        }
        hart->outcome.trapped = false;
        hart->vl = i;
        break;
    }
    hart->vstart = 0;
    return true;
}
