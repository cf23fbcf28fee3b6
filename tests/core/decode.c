// Reserved encodings trap with their own bits in mtval; hints and fences with spare fields run.
#include "attempt.h"

static struct outcome run_encoding(uint32_t bits) {
    place_code(pages[0], bits);
    place_code(pages[0] + ((bits & 3) == 3 ? 4 : 2), 0x00000073);
    return attempt(USER, (uintptr_t)pages[0], (uintptr_t)pages[1], 0);
}

void run_tests(void) {
    static const uint32_t harmless[] = {
        0x0ff5058f,  // fence with rs1 and rd
        0xfff0000f,  // fence with a reserved mode
        0x8330000f,  // fence.tso
        0x0100000f,  // pause
        0x0000000f,  // fence of nothing
        0xfff5158f,  // fence.i with every spare field
        0x00106013,  // prefetch.i or .r of address 0
        0x00306013,  // prefetch.w of address 0
        0x0005,      // c.nop with an immediate
        0x4005,      // c.li to x0
        0x8006,      // c.mv to x0
        0x0502,      // c.slli by 0
    };
    static const uint32_t reserved[] = {
        0x0000,     0x0004,                  // c.addi4spn of 0
        0x8000,                              // quadrant 0, funct3 4
        0x2001,                              // c.addiw to x0
        0x6101,     0x6501,                  // c.addi16sp and c.lui of 0
        0x9c41,     0x9c61,                  // the two beside c.addw
        0x4002,     0x6002,                  // c.lwsp and c.ldsp to x0
        0x8002,                              // c.jr x0
        0xffffffff, 0x0000001f, 0x0000003f,  // longer than 32 bits
        0x0000000b, 0x0000002b,              // custom
        0x00057503, 0x00a54023,              // load and store widths
        0x00002063, 0x00003063, 0x00001067,  // branch conditions, jalr's funct3
        0x0000200f, 0x00004073,              // misc-mem and system funct3
        0x00000173, 0x00008073, 0x00200073,  // ecall with rd or rs1; uret
        0x0205151b, 0x04051513, 0x60351513,  // slliw by 32; shifts' upper bits
        0x04b50533, 0x02b5153b, 0x00b5253b,  // funct7; mulhw; sltw
        0x10b5252f, 0x00b5052f, 0x28b5252f,  // lr with rs2; byte AMO; amocas
        0x00005053, 0x00006053, 0x06000053,  // rounding modes 5 and 6; quad precision
        0x00051007, 0x58100053,              // flh; fsqrt with rs2
    };
    for (size_t i = 0; i < sizeof harmless / sizeof *harmless; i++)
        EXPECT(run_encoding(harmless[i]).cause << 32 | harmless[i], (uint64_t)ECALL << 32 | harmless[i]);
    for (size_t i = 0; i < sizeof reserved / sizeof *reserved; i++) {
        struct outcome outcome = run_encoding(reserved[i]);
        EXPECT(outcome.cause << 32 | outcome.value, (uint64_t)ILLEGAL << 32 | reserved[i]);
        EXPECT(outcome.pc, pages[0]);
    }

    // A dynamic rounding mode is judged by the newest frm.
    TRAPS(USER, CODE("fsrmi 5\n fadd.s ft0, ft0, ft0, dyn"), 0, 0, ILLEGAL, 0x00007053);
    RUNS(USER, CODE("fadd.s ft0, ft0, ft0, rne\n fsrmi 0\n fadd.s ft0, ft0, ft0, dyn"), 0, 0);

    // A single that is not NaN-boxed reads as the canonical NaN, but moves and stores take it as it is.
    EXPECT(RUNS(USER, CODE("fmv.d.x ft0, a0\n fsgnj.s ft0, ft0, ft0\n fmv.x.d a0, ft0"), 0x3f800000, 0),
           0xffffffff7fc00000);
    EXPECT(
        RUNS(USER, CODE("fmv.d.x ft0, a0\n fsw ft0, 0(a1)\n flw ft0, 0(a1)\n fmv.x.d a0, ft0"), 0x3f800000, pages[1]),
        0xffffffff3f800000);
}
