// libFuzzer on HTIF. The input is the start of RAM, whose first words are also written to tohost in turn.
// It runs in a folder with `a/b/shared` in it, and fuzz.sh looks for anything written beside that.
#include <assert.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "sim/htif.h"

enum { COMMANDS = 4, OPENAT = 56, TOHOST_OFFSET = 0x10000 };

static void drop(void *user, int stream, const void *bytes, size_t count) {
    (void)user, (void)bytes;
    assert((stream == 1 || stream == 2) && count <= SYSCALL_BUFFER_BYTES);
}

static int type(void *user, bool wait) {
    (void)user;
    return wait ? '\n' : 'k';
}

static void complete_transfers(struct host_port *port, struct ram *ram) {
    for (struct transfer *transfer = port->queue; transfer != NULL; transfer = transfer->next) {
        assert(ram_contains(transfer->address, transfer->count));
        if (transfer->from != NULL) ram_write(ram, transfer->address, transfer->from, transfer->count);
        if (transfer->into != NULL) ram_read(ram, transfer->address, transfer->into, transfer->count);
        transfer->pending = false;
    }
    port->queue = NULL;
}

// Even if the guard under test were broken, no path may lead out of the test's own folder.
static bool could_leave_test(const struct htif *htif) {
    const char *path = (const char *)htif->bytes;
    unsigned climbs = 0;
    if (htif->step != HTIF_PERFORM || htif->call.number != OPENAT) return false;
    for (size_t i = 0; i + 1 < htif->buffer.count && path[i] != '\0'; i++)
        climbs += path[i] == '.' && path[i + 1] == '.';
    return path[0] == '/' || climbs > 2;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const struct flynn_console console = {NULL, drop, type};
    static struct failure failure;
    static struct htif htif;
    static struct ram ram;
    static struct host_port port;
    static struct syscalls syscalls;
    static const struct program program;
    syscalls_init(&syscalls, &console, &program);
    if (!syscalls_share_folder(&syscalls, "a/b/shared", &failure) ||
        !syscalls_set_arguments(&syscalls, 2, (const char *[]){"name", "argument"}, &failure))
        abort();
    memset(&htif, 0, offsetof(struct htif, bytes));
    htif.port = &port;
    htif.syscalls = &syscalls;
    htif.tohost = FLYNN_RAM_BASE + TOHOST_OFFSET;
    htif.fromhost = htif.tohost + sizeof(uint64_t);
    ram_write(&ram, FLYNN_RAM_BASE, data, size);

    bool going = true;
    for (size_t i = 0; going && i < MIN(COMMANDS, size / sizeof(uint64_t)); i++) {
        ram_write(&ram, htif.tohost, data + i * sizeof(uint64_t), sizeof(uint64_t));
        for (htif.rung = true; going && htif_has_work(&htif); complete_transfers(&port, &ram))
            going = !could_leave_test(&htif) && htif_serve(&htif, &failure) == HTIF_CONTINUES;
        htif_poll_console(&htif);
        complete_transfers(&port, &ram);
    }
    syscalls_release(&syscalls);
    ram_release(&ram);
    memset(&ram, 0, sizeof ram);
    return 0;
}
