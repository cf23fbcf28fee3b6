// What the files of the runtime share with each other.
#ifndef SW_RUNTIME_RUNTIME_H
#define SW_RUNTIME_RUNTIME_H

#include <flynn/config.h>

#define MSTATUS_VS_INITIAL 0x0200
#define MSTATUS_VS 0x0600
#define MSTATUS_FS_INITIAL 0x2000
#define MSTATUS_FS 0x6000

#define TRAP_FRAME_BYTES 288

// Each hart has 2^STACK_SHIFT bytes for its stacks and thread-local variables.
#ifdef FLYNN_BOARD
#define HAS_HOST 0
#define STACK_SHIFT 16
#define TRAP_STACK_BYTES 0x3000
#else
#define HAS_HOST flynn_self.on_flynn
#define STACK_SHIFT 23
#define TRAP_STACK_BYTES 0x10000
#endif

#ifndef __ASSEMBLER__
#include <flynn/runtime.h>

// Numbers of the host's system-call proxy. All but the last two are Linux's.
enum host_call {
    HOST_OPENAT = 56,
    HOST_CLOSE = 57,
    HOST_LSEEK = 62,
    HOST_READ = 63,
    HOST_WRITE = 64,
    HOST_GETMAINVARS = 2011,
    HOST_SYMBOL = 2012,
};

// Returns the result, or Linux's -errno. Only Flynn's testbench answers: elsewhere it is -ENOSYS.
int64_t flynn_host_call(enum host_call call, uint64_t a0, uint64_t a1, uint64_t a2, uint64_t a3, uint64_t a4);
void flynn_host_putchar(char c);
_Noreturn void flynn_host_exit(int code);

// On a board, a reset starts the program again without loading it again.
void flynn_restore_data(void);

// Sends what this hart has printed since its last newline.
void flynn_console_flush(void);

// Where harts other than 0 wait for work.
_Noreturn void flynn_worker(void);
#endif

#endif
