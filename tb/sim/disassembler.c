#include "disassembler.h"

#include <dlfcn.h>
#include <inttypes.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>

static const char features[] = "+m,+a,+f,+d,+c,+v,+zba,+zbb,+zbs,+zicond,+zicbop,+zicsr,+zifencei";

// LLVM's table of targets belongs to the process.
static void *llvm;
static pthread_once_t llvm_once = PTHREAD_ONCE_INIT;

static void load_llvm(void) {
    static const char *const steps[] = {"LLVMInitializeRISCVTargetInfo", "LLVMInitializeRISCVTargetMC",
                                        "LLVMInitializeRISCVDisassembler"};
    llvm = dlopen("libLLVM.so.19.1", RTLD_LAZY | RTLD_LOCAL);
    for (size_t i = 0; llvm != NULL && i < sizeof steps / sizeof *steps; i++) ((void (*)(void))dlsym(llvm, steps[i]))();
}

// The types are those of <llvm-c/Disassembler.h>, which only LLVM's large development package has.
static void connect_to_llvm(struct disassembler *disassembler) {
    pthread_once(&llvm_once, load_llvm);
    if (llvm == NULL) return;
    void *(*create)(const char *triple, const char *cpu, const char *features, void *info, int tag, void *get_operand,
                    void *look_up_symbol) = dlsym(llvm, "LLVMCreateDisasmCPUFeatures");
    disassembler->context = create("riscv64", "", features, NULL, 0, NULL, NULL);
    disassembler->decode = dlsym(llvm, "LLVMDisasmInstruction");
    disassembler->dispose = dlsym(llvm, "LLVMDisasmDispose");
}

void disassembler_release(struct disassembler *disassembler) {
    if (disassembler->context != NULL) disassembler->dispose(disassembler->context);
}

const char *disassembler_text(struct disassembler *disassembler, uint32_t instruction) {
    char *text = disassembler->text;
    const unsigned bytes = instruction % 4 == 3 ? 4 : 2;
    if (disassembler->context == NULL) connect_to_llvm(disassembler);
    if (disassembler->context == NULL || disassembler->decode(disassembler->context, (uint8_t *)&instruction, bytes, 0,
                                                              text, sizeof disassembler->text) == 0)
        snprintf(text, sizeof disassembler->text, ".insn 0x%0*" PRIx32, 2 * bytes,
                 bytes == 4 ? instruction : (uint16_t)instruction);
    for (char *tab = text; (tab = strchr(tab, '\t')) != NULL;) *tab = ' ';
    return text + strspn(text, " ");
}
