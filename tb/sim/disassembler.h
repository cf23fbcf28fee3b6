// LLVM's RISC-V disassembler. The library is large, so it is loaded only when it is first needed.
#ifndef TB_SIM_DISASSEMBLER_H
#define TB_SIM_DISASSEMBLER_H

#include <stddef.h>
#include <stdint.h>

// All zeros is ready for use.
struct disassembler {
    void *context;
    size_t (*decode)(void *context, uint8_t *bytes, uint64_t count, uint64_t pc, char *text, size_t size);
    void (*dispose)(void *context);
    char text[96];
};

void disassembler_release(struct disassembler *disassembler);
// Valid until the next call. What LLVM does not know comes back as `.insn` and its bits.
const char *disassembler_text(struct disassembler *disassembler, uint32_t instruction);

#endif
