// From a virtual address to a physical one that may be used: Sv39, then PMP, then the address map.
// Each of the three treats all bytes of a 4 KiB page alike.
#include "execute.h"

#include <flynn/config.h>

static bool within(uint64_t address, uint64_t base, uint64_t bytes) { return address - base < bytes; }

bool ref_is_ram(uint64_t physical) { return within(physical, FLYNN_RAM_BASE, FLYNN_RAM_BYTES); }

static bool is_device(uint64_t physical) {
    return within(physical, FLYNN_FINISHER_BASE, FLYNN_FINISHER_BYTES) ||
           within(physical, FLYNN_CLINT_BASE, FLYNN_CLINT_BYTES) ||
           within(physical, FLYNN_PLIC_BASE, FLYNN_PLIC_BYTES) || within(physical, FLYNN_UART_BASE, FLYNN_UART_BYTES) ||
           within(physical, FLYNN_MATRIX_BASE, FLYNN_MATRIX_BYTES) ||
           within(physical, FLYNN_EXTERNAL_BASE, FLYNN_EXTERNAL_BYTES);
}

bool ref_access_fault(struct ref_hart *hart, enum ref_purpose purpose, uint64_t address) {
    static const unsigned causes[] = {FETCH_ACCESS_FAULT, LOAD_ACCESS_FAULT, STORE_ACCESS_FAULT};
    return raise_exception(hart, causes[purpose], address);
}

static bool page_fault(struct ref_hart *hart, enum ref_purpose purpose, uint64_t address) {
    static const unsigned causes[] = {FETCH_PAGE_FAULT, LOAD_PAGE_FAULT, STORE_PAGE_FAULT};
    return raise_exception(hart, causes[purpose], address);
}

static bool pmp_matches(const struct ref_hart *hart, unsigned entry, uint64_t physical) {
    uint64_t word = physical >> 2;
    uint64_t grain = ones(10);
    switch (hart->pmpcfg[entry] & PMP_MODE) {
    case PMP_TOR:
        return word >= (entry ? hart->pmpaddr[entry - 1] & ~grain : 0) && word < (hart->pmpaddr[entry] & ~grain);
    case PMP_NAPOT: {
        uint64_t pattern = hart->pmpaddr[entry] | grain >> 1;
        uint64_t ignored = pattern ^ (pattern + 1);
        return (word | ignored) == (pattern | ignored);
    }
    default: return false;
    }
}

// The matching entry with the lowest number decides; it binds machine mode only if locked.
static bool pmp_allows(const struct ref_hart *hart, uint64_t physical, enum ref_purpose purpose,
                       enum privilege privilege) {
    static const unsigned needed[] = {PMP_X, PMP_R, PMP_W};
    for (unsigned entry = 0; entry < REF_PMP_ENTRIES; entry++) {
        if (!pmp_matches(hart, entry, physical)) continue;
        unsigned config = hart->pmpcfg[entry];
        return (privilege == MACHINE && !(config & PMP_LOCKED)) || (config & needed[purpose]);
    }
    return privilege == MACHINE;
}

static bool leaf_allows(const struct ref_hart *hart, uint64_t pte, enum ref_purpose purpose, enum privilege privilege) {
    bool supervisor_may = !(pte & PTE_U) || (purpose != FOR_FETCH && (hart->mstatus & STATUS_SUM));
    if (!(privilege == USER ? (pte & PTE_U) != 0 : supervisor_may) || !(pte & PTE_A)) return false;
    switch (purpose) {
    case FOR_FETCH: return (pte & PTE_X) != 0;
    case FOR_LOAD: return (pte & PTE_R) || ((pte & PTE_X) && (hart->mstatus & STATUS_MXR));
    default: return (pte & PTE_W) && (pte & PTE_D);
    }
}

// The privileged manual's "Virtual Address Translation Process", with Svade.
static bool walk(struct ref_hart *hart, uint64_t address, enum ref_purpose purpose, enum privilege privilege,
                 uint64_t *physical) {
    if (sext(address, 39) != address) return page_fault(hart, purpose, address);
    uint64_t table = zext(hart->satp, 44) * PAGE_BYTES;
    for (unsigned level = 3; level-- > 0;) {
        unsigned offset_bits = 12 + 9 * level;
        uint64_t entry = table + UINT64_C(8) * bits(address, offset_bits + 8, offset_bits);
        if (!ref_is_ram(entry) || !pmp_allows(hart, entry, FOR_LOAD, SUPERVISOR)) {
            return ref_access_fault(hart, purpose, address);
        }
        uint64_t pte = hart->environment->read_page_table(hart->context, (uint32_t)entry);
        if (!(pte & PTE_V) || (pte & (PTE_R | PTE_W)) == PTE_W || pte >> 54) break;

        table = (pte >> 10) * PAGE_BYTES;
        if (pte & (PTE_R | PTE_X)) {
            if (!leaf_allows(hart, pte, purpose, privilege) || zext(table, offset_bits) != 0) break;
            *physical = table | zext(address, offset_bits);
            return true;
        }
        if (pte & (PTE_D | PTE_A | PTE_U)) break;
    }
    return page_fault(hart, purpose, address);
}

bool ref_translate(struct ref_hart *hart, uint64_t address, enum ref_purpose purpose, uint32_t *physical) {
    enum privilege privilege = hart->privilege;
    if (purpose != FOR_FETCH && (hart->mstatus & STATUS_MPRV)) privilege = bits(hart->mstatus, 12, 11);

    uint64_t result = address;
    bool paged = privilege != MACHINE && hart->satp >> 60 == SATP_SV39;
    if (paged && !walk(hart, address, purpose, privilege, &result)) return false;

    bool exists = ref_is_ram(result) || (purpose != FOR_FETCH && is_device(result));
    if (!exists || !pmp_allows(hart, result, purpose, privilege)) return ref_access_fault(hart, purpose, address);
    *physical = (uint32_t)result;
    return true;
}
