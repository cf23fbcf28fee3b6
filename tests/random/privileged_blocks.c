// Blocks that use CSRs and system instructions, and that change mode, delegation, paging and PMP.
#include "generator.h"

#include <flynn/config.h>
#include <inttypes.h>

static unsigned arena_address(const struct generator *g) { return FLYNN_RAM_BASE + AT_ARENAS + ARENA_BYTES * g->hart; }

// Only bits that leave the program able to go on are changed.
void csr_block(struct generator *g) {
    unsigned operand = pin_register(g);
    for (unsigned count = 1 + below(g, 4); count > 0; count--) {
        unsigned reach = g->portable ? 2 : g->privilege == USER ? 6 : g->privilege == SUPERVISOR ? 10 : 14;
        switch (below(g, one_in(g, 16) && !g->portable ? 14 : reach)) {
        case 0: emit(g, "csrr{w|s|c}i $d, fflags, $5"); break;
        case 1: emit(g, "csrrwi $d, frm, {0|1|2|3|4}; csrr $d, fcsr"); break;
        case 2: emit(g, "csrr $d, {instret|instret|cycle|time|hpmcounter3|hpmcounter31}"); break;
        case 3: emit(g, "csrr $d, %#x", one_in(g, 2) ? below(g, 4096) : (below(g, 16) << 8 | below(g, 72))); break;
        case 4: emit_floating(g); break;
        case 5:
            if (one_in(g, 4)) emit(g, "csrrw $d, fcsr, $s");
            break;
        case 6: emit(g, "csrr{w|s|c} $d, {sscratch|sepc|scause|stval}, $s"); break;
        case 7: emit(g, "li x%u, {1 << 18|1 << 19|2}; csrr{s|c} $d, sstatus, x%u", operand, operand); break;
        case 8: emit(g, "csrr{s|s|c}i $d, {sip|sie|sstatus}, 2"); break;
        case 9: emit(g, "li x%u, {0x2000|0x4000|0x200|0x400}; csrr{s|s|c} $d, sstatus, x%u", operand, operand); break;
        case 10: emit(g, "csrr{s|c}i $d, mstatus, 8"); break;
        case 11: emit(g, "li x%u, {0x2|0x20|0x200|0x222}; csrrs $d, {mip|mie}, x%u", operand, operand); break;
        case 12: emit(g, "csrr{w|s|c} $d, {mscratch|minstret|mcause|mtval}, $s"); break;
        default: emit(g, "csrr $d, {mstatus|minstret|mip|mepc}");
        }
        if (one_in(g, 2)) emit_integer(g);
    }
    if (g->privilege != USER && !g->portable) emit(g, "csrr $d, sstatus");
}

// Makes FS and VS clean, and looks at them again after one instruction.
void dirtying_block(struct generator *g) {
    if (g->privilege == USER) return;
    unsigned field = pin_register(g);
    if (g->vlen) emit(g, "vsetivli x0, $2, e{32|64}, m1, tu, mu");
    for (unsigned count = 0; count < 4; count++) {
        emit(g, "li x%u, 0x6600; csrs sstatus, x%u; li x%u, 0x2200; csrc sstatus, x%u", field, field, field, field);
        switch (below(g, g->vlen ? 8 : 4)) {
        case 0: emit(g, "{feq|flt}.{s|d} $d, $S, $S"); break;
        case 1: emit(g, "fcvt.w.{s|d} $d, $S"); break;
        case 2: emit(g, "csrr{w|s|c}i $d, {fflags|frm|fcsr}, $1"); break;
        case 3: emit_floating(g); break;
        case 4:
        case 5: emit(g, "csrr{w|s|c}i $d, {vxrm|vxsat|vcsr}, $1"); break;
        case 6: emit(g, "{vmfeq|vmflt|vfadd|vsadd}.vv v$5, v$5, v$5"); break;
        default: emit(g, "{vmv.x.s|vcpop.m} $d, v$5");
        }
        emit(g, "csrr $d, sstatus");
    }
}

// Raises and enables an interrupt, in any order. The last step must bring it on at once.
void enabling_block(struct generator *g) {
    if (g->privilege == USER) return;
    char mode = g->privilege == MACHINE ? 'm' : 's';
    static const char *const registers[] = {"status", "ie", "ip"};
    unsigned first = below(g, 3);
    for (unsigned step = 0; step < 6; step++) {
        unsigned which = (first + step) % 3;
        emit(g, "csrr%ci $d, %c%s, %u", step < 3 ? 'c' : 's', mode, registers[which],
             which == 0 && mode == 'm' ? STATUS_MIE : 2);
    }
    emit(g, "csrrw $d, sscratch, $s");
}

void system_block(struct generator *g) {
    if (one_in(g, 2)) emit(g, "{div|mul|add} $d, $s, $s");
    if (g->portable)
        emit(g, "{fence|fence.i|unimp}");
    else if (g->privilege != MACHINE && one_in(g, 4))
        emit(g, "%s", g->privilege == USER ? "{mret|sret}" : "mret");
    else
        emit(g, "{ebreak|.4byte 0x100073|fence.i|sfence.vma|sfence.vma x0, gp|sfence.vma gp|unimp|wfi}");
    emit_integer(g);
}

// Writes anything to a CSR, and reads what it kept while putting back the old value.
static void probe_csr(struct generator *g) {
    static const struct {
        unsigned first, count;
    } ranges[] = {{CSR_FFLAGS, 15}, {CSR_SSTATUS, 11},  {CSR_SSCRATCH, 5},       {CSR_SATP, 1},
                  {CSR_MSTATUS, 1}, {CSR_MSTATUS, 11},  {CSR_MCOUNTINHIBIT, 32}, {CSR_MSCRATCH, 5},
                  {CSR_PMPCFG0, 5}, {CSR_PMPADDR0, 20}, {CSR_TSELECT, 3},        {CSR_MCYCLE, 4}};
    unsigned range = below(g, sizeof ranges / sizeof *ranges);
    unsigned number = ranges[range].first + below(g, ranges[range].count);
    uint64_t value = random_value(g, one_in(g, 2) ? POOL_BITS : POOL_INTEGERS);
    uint64_t ignored = 0;
    if (!ref_read_csr(&(struct ref_hart){.vlen = g->vlen}, number, &ignored)) return;
    if (ranges[range].first == CSR_PMPCFG0) value &= UINT64_C(0x7f7f7f7f7f7f7f7f);

    uint32_t pinned = g->pinned;
    unsigned saved = pin_register(g);
    emit(g, "li x%u, %#" PRIx64 "; csrr{w|w|s|c} x%u, %#x, x%u", saved, value, saved, number, saved);
    emit(g, "csrrw $d, %#x, x%u", number, saved);
    g->pinned = pinned;
}

// Entries 0 to 7 lie within the arena. Entry 15 allows everything.
static void change_pmp(struct generator *g) {
    uint64_t configuration = 0;
    for (unsigned entry = 0; entry < 8 && !one_in(g, 3); entry++) {
        unsigned page = below(g, 20);
        emit(g, "li t0, %#x; csrw pmpaddr%u, t0",
             (arena_address(g) + 4096 * page) / 4 + (one_in(g, 2) ? 0x1ff : below(g, 1024)), entry);
        uint64_t config = one_in(g, 2) ? PMP_R | PMP_W | PMP_X : below(g, 8);
        config |= entry > 0 && one_in(g, 4) ? PMP_TOR : one_in(g, 4) ? PMP_NA4 * below(g, 2) : PMP_NAPOT;
        configuration |= (config | (one_in(g, 48) ? PMP_LOCKED : 0)) << 8 * entry;
    }
    emit(g, "li t0, %#" PRIx64 "; csrw pmpcfg0, t0", configuration);
}

static uint64_t random_entry(struct generator *g, unsigned page, bool user, unsigned odds) {
    uint64_t flags = PTE_V | PTE_R | PTE_W | PTE_X | PTE_A | PTE_D | (user ? PTE_U : 0);
    if (one_in(g, odds)) {
        flags ^= 1U << below(g, 8);
        if (one_in(g, 3)) flags &= ~(uint64_t)(PTE_R | PTE_W);
        if (one_in(g, 2)) flags |= PTE_LAZY;
        if (one_in(g, 8) && !g->portable) flags |= UINT64_C(1) << (40 + below(g, 24));
    }
    // QEMU sets A and D by itself.
    return (arena_address(g) + 4096 * page) >> 2 | flags | (g->portable ? PTE_A | PTE_D : 0);
}

static void change_window(struct generator *g, bool user) {
    unsigned odds = 2U << below(g, 4);
    unsigned scramble = below(g, ARENA_DATA_PAGES);
    emit(g, "li t1, %#x", FLYNN_RAM_BASE + AT_WINDOW_LEAF + 8 * (ARENA_BYTES / 4096) * g->hart);
    for (unsigned page = 0; page <= ARENA_EDGE / 4096; page++) {
        // Now and then two pages share a frame.
        unsigned frame = page >= ARENA_DATA_PAGES ? page : one_in(g, 8) ? below(g, ARENA_DATA_PAGES) : page ^ scramble;
        emit(g, "li t0, %#" PRIx64 "; sd t0, %u(t1)", random_entry(g, frame, user, odds), 8 * page);
    }
}

// Lower modes could not return from a delegated trap if sret trapped.
static void change_traps(struct generator *g, bool may_delegate) {
    unsigned delegated = may_delegate && one_in(g, 2) ? below(g, 1 << 16) & ~(1U << (USER_ECALL + SUPERVISOR)) : 0;
    emit(g, "li t0, %#x; csrw medeleg, t0", delegated);
    emit(g, "lla t0, machine_vectors + {0|1}; csrw mtvec, t0; lla t0, supervisor_vectors + {0|1}; csrw stvec, t0");
    if (g->portable) return;
    emit(g, "li t0, %#x; csrw mideleg, t0", may_delegate ? below(g, 1 << 12) : 0);
    emit(g, "li t0, %#x; csrw mie, t0", below(g, 1 << 12) | 1 << MTI);
    emit(g, "li t0, {-1|-1|0|2|5}; csrw {m|s}counteren, t0; csrwi mcountinhibit, {0|0|0|4}");
}

static uint64_t random_status(struct generator *g) {
    enum { FS_INITIAL = 1 << 13, VS_INITIAL = 1 << 9 };
    uint64_t status = random_bits(g) & (STATUS_SUM | STATUS_MXR);
    if (g->portable) return status | STATUS_FS | STATUS_VS;
    status |= random_bits(g) & (STATUS_SIE | STATUS_SPIE);
    if (one_in(g, 4)) status |= random_bits(g) & (STATUS_TVM | STATUS_TW | STATUS_TSR);
    if (!one_in(g, 4)) status |= STATUS_MPIE;
    if (one_in(g, 6)) status |= STATUS_MPRV;
    if (!one_in(g, 24)) status |= (uint64_t)FS_INITIAL * (1 + below(g, 3));
    if (!one_in(g, 24)) status |= (uint64_t)VS_INITIAL * (1 + below(g, 3));
    return status;
}

void environment_block(struct generator *g) {
    static const enum privilege modes[] = {USER, SUPERVISOR, MACHINE};
    // QEMU is no judge of a vector access that faults.
    g->privilege = g->portable && g->vlen ? MACHINE : modes[below(g, 3)];
    uint64_t status = random_status(g);
    bool paging = !one_in(g, 3);
    // mret leaves user mode in MPP, for MPRV to use.
    g->paged = paging && (g->privilege != MACHINE || (status & STATUS_MPRV));

    emit(g, "li t0, %#x; csrs mstatus, t0; csrwi frm, {0|1|2|3|4}", STATUS_FS | STATUS_VS);
    if (!g->portable) {
        for (unsigned count = below(g, 4); count > 0; count--) probe_csr(g);
        change_pmp(g);
    }
    change_traps(g, !(status & STATUS_TSR));
    if (g->paged) change_window(g, g->privilege != SUPERVISOR || ((status & STATUS_SUM) && one_in(g, 2)));
    uint64_t root = below(g, 3);
    uint64_t satp = (uint64_t)SATP_SV39 << 60 | root << 44 | ((FLYNN_RAM_BASE + AT_ROOTS) / 4096 + root);
    emit(g, "li t0, %#" PRIx64 "; csrw satp, t0; sfence.vma", paging ? satp : 0);
    emit(g, "li gp, %#" PRIx64, g->paged ? (uint64_t)WINDOW + ARENA_BYTES * g->hart : arena_address(g));

    bool by_sret = g->privilege != MACHINE && one_in(g, 3);
    status |= by_sret ? (g->privilege == SUPERVISOR ? STATUS_SPP : 0) | STATUS_MPP : (uint64_t)g->privilege << 11;
    emit(g, "li t0, %#x; add x29, x29, t0", paging && g->privilege == USER ? USER_OFFSET : 0);
    emit(g, "csrw %cepc, x29; li t0, %#" PRIx64 "; csrw mstatus, t0; %cret", by_sret ? 's' : 'm', status,
         by_sret ? 's' : 'm');
}
