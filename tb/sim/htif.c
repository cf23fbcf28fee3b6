#include "htif.h"

#include <errno.h>
#include <inttypes.h>

#include "ram.h"

// A command is a device in its top byte, then an operation, then a 48-bit payload.
enum { SYSTEM_CALL = 0x0000, CONSOLE_READ = 0x0100, CONSOLE_WRITE = 0x0101, PAYLOAD_BITS = 48 };

static uint64_t payload_of(uint64_t command) { return command & ((UINT64_C(1) << PAYLOAD_BITS) - 1); }

static void send_answer(struct htif *htif, uint64_t answer) {
    htif->answer = answer;
    if (htif->fromhost != 0) host_port_write(htif->port, &htif->second, htif->fromhost, &htif->answer, sizeof answer);
}

static enum htif_outcome exit_with(struct htif *htif, int64_t code) {
    htif->exit_code = code;
    htif->step = HTIF_IDLE;
    return HTIF_EXITS;
}

// A code that fits in 32 bits is C's int, which may be negative.
static int64_t code_of(uint64_t bits) { return bits <= UINT32_MAX ? (int32_t)bits : (int64_t)bits; }

static enum htif_outcome decode(struct htif *htif, struct failure *failure) {
    static const uint64_t taken = 0;
    const struct flynn_console *console = htif->syscalls->console;
    const uint64_t payload = payload_of(htif->command);
    const uint64_t operation = htif->command >> PAYLOAD_BITS;
    htif->step = HTIF_IDLE;
    if (htif->command == 0) return HTIF_CONTINUES;
    if (operation == SYSTEM_CALL && payload % 2 == 1) return exit_with(htif, code_of(payload / 2));

    host_port_write(htif->port, &htif->first, htif->tohost, &taken, sizeof taken);
    if (operation == CONSOLE_WRITE) {
        console->write(console->user, 1, &(uint8_t){(uint8_t)payload}, 1);
    } else if (operation == CONSOLE_READ) {
        htif->wanted_characters++;
    } else if (operation == SYSTEM_CALL && ram_contains(payload, sizeof htif->call)) {
        host_port_read(htif->port, &htif->second, payload, &htif->call, sizeof htif->call);
        htif->step = HTIF_FETCH_INPUT;
    } else {
        fail(failure, "the program wrote 0x%" PRIx64 " to tohost, which is %s", htif->command,
             operation == SYSTEM_CALL ? "a system call whose arguments are outside RAM" : "no command of HTIF's");
        return HTIF_FAILS;
    }
    return HTIF_CONTINUES;
}

static bool buffer_is_sound(const struct htif *htif) {
    return htif->buffer.count == 0 || ram_contains(htif->buffer.address, htif->buffer.count);
}

enum htif_outcome htif_serve(struct htif *htif, struct failure *failure) {
    if (htif->first.pending || htif->second.pending) return HTIF_CONTINUES;
    struct syscall_buffer *buffer = &htif->buffer;
    switch (htif->step) {
    case HTIF_IDLE:
        htif->rung = false;
        host_port_read(htif->port, &htif->first, htif->tohost, &htif->command, sizeof htif->command);
        htif->step = HTIF_DECODE;
        break;
    case HTIF_DECODE: return decode(htif, failure);
    case HTIF_FETCH_INPUT:
        if (htif->call.number == SYSCALL_EXIT) return exit_with(htif, (int64_t)htif->call.arguments[0]);
        *buffer = syscall_buffer(&htif->call);
        if (!buffer->filled && buffer_is_sound(htif))
            host_port_read(htif->port, &htif->first, buffer->address, htif->bytes, buffer->count);
        htif->step = HTIF_PERFORM;
        break;
    case HTIF_PERFORM:
        htif->result = -EFAULT;
        if (buffer_is_sound(htif)) {
            htif->result = syscall_perform(htif->syscalls, &htif->call, buffer, (uint8_t *)htif->bytes);
            if (buffer->filled) host_port_write(htif->port, &htif->first, buffer->address, htif->bytes, buffer->count);
        }
        host_port_write(htif->port, &htif->second, payload_of(htif->command), &htif->result, sizeof htif->result);
        htif->step = HTIF_ANSWER;
        break;
    case HTIF_ANSWER:
        send_answer(htif, 1);
        htif->step = HTIF_IDLE;
        break;
    }
    return HTIF_CONTINUES;
}

void htif_poll_console(struct htif *htif) {
    if (htif->wanted_characters == 0 || htif_has_work(htif) || htif->second.pending) return;
    const struct flynn_console *console = htif->syscalls->console;
    const int byte = console->read(console->user, false);
    if (byte < 0) return;
    htif->wanted_characters--;
    send_answer(htif, (uint64_t)CONSOLE_READ << PAYLOAD_BITS | 0x100 | (unsigned)byte);
}
