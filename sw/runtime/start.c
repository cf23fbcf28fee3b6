// From a stack to main(): thread-local variables, the number of harts, constructors and arguments.
#include "runtime.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { STARTED_HARTS = FLYNN_FINISHER_BASE + 8, ARGUMENT_BYTES = 1 << 16 };
static const uint64_t flynn_mimpid = 0x466c796e6e;

extern const char flynn_tls_image[], flynn_tls_image_end[], flynn_tls_end[];
void __libc_init_array(void);
int main(int argc, char **argv);

_Thread_local struct flynn_self flynn_self;

// picolibc calls these around main() unless their address is 0, which is out of reach from RAM.
void _init(void) {}
void _fini(void) {}

// Counts the nodes named cpu@N: each is the big-endian token 1 followed by its name.
static unsigned count_cpus(const uint32_t *tree) {
    const uint32_t *word = tree + __builtin_bswap32(tree[2]) / 4;
    const uint32_t *end = word + __builtin_bswap32(tree[9]) / 4 - 1;
    unsigned count = 0;
    for (; word < end; word++) count += __builtin_bswap32(word[0]) == 1 && memcmp(word + 1, "cpu@", 4) == 0;
    return count < FLYNN_TILES ? count : FLYNN_TILES;
}

static int run_main(void) {
    static struct {
        int64_t argc;
        char *argv[ARGUMENT_BYTES / sizeof(char *)];
    } block;
    static char *no_arguments[] = {"program", NULL};
    if (!HAS_HOST) return main(1, no_arguments);
    if (flynn_host_call(HOST_GETMAINVARS, (uintptr_t)&block, sizeof block, 0, 0, 0) < 0) {
        fputs("the program's arguments take more than 64 KiB\n", stderr);
        return 125;
    }
    return main((int)block.argc, block.argv);
}

_Noreturn void flynn_start(unsigned hart, const uint32_t *device_tree) {
    char *tls = __builtin_thread_pointer();
    memset(tls, 0, (uintptr_t)flynn_tls_end - (uintptr_t)flynn_tls_image);
    memcpy(tls, flynn_tls_image, (uintptr_t)flynn_tls_image_end - (uintptr_t)flynn_tls_image);

    flynn_self.hart = hart;
    flynn_self.on_flynn = FLYNN_READ_CSR(mimpid) == flynn_mimpid;
    flynn_self.harts = flynn_self.on_flynn ? *(volatile uint32_t *)STARTED_HARTS : count_cpus(device_tree);
    if (hart != 0) flynn_worker();

#ifdef FLYNN_BOARD
    flynn_restore_data();
#endif
    __libc_init_array();
    exit(run_main());
}
