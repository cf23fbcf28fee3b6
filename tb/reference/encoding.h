// The numbers that the ISA assigns, and its instruction formats.
#ifndef TB_REFERENCE_ENCODING_H
#define TB_REFERENCE_ENCODING_H

#include "bits.h"

enum opcode {
    LOAD = 0x03,
    LOAD_FP = 0x07,
    CUSTOM_0 = 0x0b,
    MISC_MEM = 0x0f,
    OP_IMM = 0x13,
    AUIPC = 0x17,
    OP_IMM_32 = 0x1b,
    STORE = 0x23,
    STORE_FP = 0x27,
    AMO = 0x2f,
    OP = 0x33,
    LUI = 0x37,
    OP_32 = 0x3b,
    MADD = 0x43,
    MSUB = 0x47,
    NMSUB = 0x4b,
    NMADD = 0x4f,
    OP_FP = 0x53,
    OP_V = 0x57,
    BRANCH = 0x63,
    JALR = 0x67,
    JAL = 0x6f,
    SYSTEM = 0x73,
};

enum { ECALL = 0x00000073, EBREAK = 0x00100073, SRET = 0x10200073, MRET = 0x30200073, WFI = 0x10500073 };
enum { SFENCE_VMA = 0x12000073, SFENCE_VMA_OPERANDS = 0x01ff8000 };

// funct5 of the AMO opcode.
enum {
    AMO_ADD = 0,
    AMO_SWAP = 1,
    AMO_LR = 2,
    AMO_SC = 3,
    AMO_XOR = 4,
    AMO_OR = 8,
    AMO_AND = 12,
    AMO_MIN = 16,
    AMO_MAX = 20,
    AMO_MINU = 24,
    AMO_MAXU = 28,
};

enum privilege { USER = 0, SUPERVISOR = 1, MACHINE = 3 };

enum exception {
    FETCH_ACCESS_FAULT = 1,
    ILLEGAL_INSTRUCTION = 2,
    BREAKPOINT = 3,
    LOAD_MISALIGNED = 4,
    LOAD_ACCESS_FAULT = 5,
    STORE_MISALIGNED = 6,
    STORE_ACCESS_FAULT = 7,
    USER_ECALL = 8,
    FETCH_PAGE_FAULT = 12,
    LOAD_PAGE_FAULT = 13,
    STORE_PAGE_FAULT = 15,
};

// Bit numbers in mip and mie, and the codes of interrupts in mcause.
enum interrupt { SSI = 1, MSI = 3, STI = 5, MTI = 7, SEI = 9, MEI = 11 };
enum { INTERRUPT_LINES = 1 << MSI | 1 << MTI | 1 << MEI | 1 << SEI };  // Those that devices raise.
#define CAUSE_INTERRUPT (UINT64_C(1) << 63)

enum csr {
    CSR_FFLAGS = 0x001,
    CSR_FRM = 0x002,
    CSR_FCSR = 0x003,
    CSR_VSTART = 0x008,
    CSR_VXSAT = 0x009,
    CSR_VXRM = 0x00a,
    CSR_VCSR = 0x00f,
    CSR_SSTATUS = 0x100,
    CSR_SIE = 0x104,
    CSR_STVEC = 0x105,
    CSR_SCOUNTEREN = 0x106,
    CSR_SENVCFG = 0x10a,
    CSR_SSCRATCH = 0x140,
    CSR_SEPC = 0x141,
    CSR_SCAUSE = 0x142,
    CSR_STVAL = 0x143,
    CSR_SIP = 0x144,
    CSR_SATP = 0x180,
    CSR_MSTATUS = 0x300,
    CSR_MISA = 0x301,
    CSR_MEDELEG = 0x302,
    CSR_MIDELEG = 0x303,
    CSR_MIE = 0x304,
    CSR_MTVEC = 0x305,
    CSR_MCOUNTEREN = 0x306,
    CSR_MENVCFG = 0x30a,
    CSR_MCOUNTINHIBIT = 0x320,
    CSR_MHPMEVENT3 = 0x323,
    CSR_MSCRATCH = 0x340,
    CSR_MEPC = 0x341,
    CSR_MCAUSE = 0x342,
    CSR_MTVAL = 0x343,
    CSR_MIP = 0x344,
    CSR_PMPCFG0 = 0x3a0,
    CSR_PMPADDR0 = 0x3b0,
    CSR_TSELECT = 0x7a0,
    CSR_MCYCLE = 0xb00,
    CSR_MINSTRET = 0xb02,
    CSR_MHPMCOUNTER3 = 0xb03,
    CSR_CYCLE = 0xc00,
    CSR_TIME = 0xc01,
    CSR_INSTRET = 0xc02,
    CSR_VL = 0xc20,
    CSR_VTYPE = 0xc21,
    CSR_VLENB = 0xc22,
    CSR_MVENDORID = 0xf11,
    CSR_MARCHID = 0xf12,
    CSR_MIMPID = 0xf13,
    CSR_MHARTID = 0xf14,
    CSR_MCONFIGPTR = 0xf15,
};

enum {
    STATUS_SIE = 1 << 1,
    STATUS_MIE = 1 << 3,
    STATUS_SPIE = 1 << 5,
    STATUS_MPIE = 1 << 7,
    STATUS_SPP = 1 << 8,
    STATUS_VS = 3 << 9,
    STATUS_MPP = 3 << 11,
    STATUS_FS = 3 << 13,
    STATUS_MPRV = 1 << 17,
    STATUS_SUM = 1 << 18,
    STATUS_MXR = 1 << 19,
    STATUS_TVM = 1 << 20,
    STATUS_TW = 1 << 21,
    STATUS_TSR = 1 << 22,
};

enum { PTE_V = 1, PTE_R = 2, PTE_W = 4, PTE_X = 8, PTE_U = 16, PTE_G = 32, PTE_A = 64, PTE_D = 128 };
enum { PMP_R = 1, PMP_W = 2, PMP_X = 4, PMP_TOR = 8, PMP_NA4 = 16, PMP_NAPOT = 24, PMP_MODE = 24, PMP_LOCKED = 128 };
enum { PAGE_BYTES = 4096, SATP_SV39 = 8 };

#define VTYPE_ILLEGAL (UINT64_C(1) << 63)

// funct3 of the OP-V opcode.
enum { OPIVV, OPFVV, OPMVV, OPIVI, OPIVX, OPFVF, OPMVX, OPCFG };

// Loads and stores of the FP opcodes are vector accesses unless their width is a scalar format's.
static inline bool is_vector(uint32_t i) {
    bool access = opcode_of(i) == LOAD_FP || opcode_of(i) == STORE_FP;
    return opcode_of(i) == OP_V || (access && (funct3_of(i) == 0 || funct3_of(i) >= 5));
}

static inline bool is_vset(uint32_t i) { return opcode_of(i) == OP_V && funct3_of(i) == OPCFG; }

static inline uint64_t i_immediate(uint32_t i) { return sext(bits(i, 31, 20), 12); }
static inline uint64_t s_immediate(uint32_t i) { return sext(bits(i, 31, 25) << 5 | bits(i, 11, 7), 12); }
static inline uint64_t u_immediate(uint32_t i) { return sext(i & 0xfffff000, 32); }

static inline uint64_t b_immediate(uint32_t i) {
    return sext(bits(i, 31, 31) << 12 | bits(i, 7, 7) << 11 | bits(i, 30, 25) << 5 | bits(i, 11, 8) << 1, 13);
}

static inline uint64_t j_immediate(uint32_t i) {
    return sext(bits(i, 31, 31) << 20 | bits(i, 19, 12) << 12 | bits(i, 20, 20) << 11 | bits(i, 30, 21) << 1, 21);
}

static inline uint32_t r_type(unsigned opcode, unsigned funct3, unsigned funct7, unsigned rd, unsigned rs1,
                              unsigned rs2) {
    return funct7 << 25 | rs2 << 20 | rs1 << 15 | funct3 << 12 | rd << 7 | opcode;
}

static inline uint32_t i_type(unsigned opcode, unsigned funct3, unsigned rd, unsigned rs1, uint64_t immediate) {
    return r_type(opcode, funct3, bits(immediate, 11, 5), rd, rs1, bits(immediate, 4, 0));
}

static inline uint32_t s_type(unsigned opcode, unsigned funct3, unsigned rs1, unsigned rs2, uint64_t offset) {
    return r_type(opcode, funct3, bits(offset, 11, 5), bits(offset, 4, 0), rs1, rs2);
}

static inline uint32_t b_type(unsigned funct3, unsigned rs1, unsigned rs2, uint64_t offset) {
    return r_type(BRANCH, funct3, bits(offset, 12, 12) << 6 | bits(offset, 10, 5),
                  bits(offset, 4, 1) << 1 | bits(offset, 11, 11), rs1, rs2);
}

static inline uint32_t u_type(unsigned opcode, unsigned rd, uint64_t immediate) {
    return bits(immediate, 31, 12) << 12 | rd << 7 | opcode;
}

static inline uint32_t j_type(unsigned rd, uint64_t offset) {
    return bits(offset, 20, 20) << 31 | bits(offset, 10, 1) << 21 | bits(offset, 11, 11) << 20 |
           bits(offset, 19, 12) << 12 | rd << 7 | JAL;
}

#endif
