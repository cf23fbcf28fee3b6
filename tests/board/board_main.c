// Uses the board at its pins, as a person at a terminal would, and prints what comes from the serial line.
//
// Usage: board SEED STEP...
// A step is await=TEXT, send=FILE, type=TEXT, switch=0 or 1, press, leds, or jtag, which reads the ID code and resets.
#include "board_model.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { PATIENCE_CYCLES = 2000000, FRAME_BITS = 10 };

struct terminal {
    struct board_pins pins;
    unsigned frame_cycles, shift;
    size_t count, searched;
    char text[1 << 16];
};

static void tick(struct terminal *terminal) {
    board_tick(&terminal->pins);
    if (terminal->frame_cycles == 0 && terminal->pins.serial_out) return;
    if (terminal->frame_cycles++ % BIT_CYCLES != BIT_CYCLES / 2) return;
    terminal->shift = terminal->shift >> 1 | (unsigned)terminal->pins.serial_out << (FRAME_BITS - 1);
    if (terminal->frame_cycles / BIT_CYCLES < FRAME_BITS - 1) return;

    const char received = (char)(terminal->shift >> 1);
    const bool framed = terminal->pins.serial_out && !(terminal->shift & 1);
    terminal->frame_cycles = 0;
    if (!framed || received == '\r' || terminal->count + 1 == sizeof terminal->text) return;
    terminal->text[terminal->count++] = received;
    putchar(received);
}

static void pause_for(struct terminal *terminal, unsigned cycles) {
    while (cycles-- > 0) tick(terminal);
}

// The sender's clock runs 1 part in 80 fast, and it leaves no gaps.
static void send_byte(struct terminal *terminal, uint8_t byte) {
    const unsigned frame = 1U << (FRAME_BITS - 1) | byte << 1;
    for (unsigned time = 0; time / (80 * BIT_CYCLES) < FRAME_BITS; time += 81) {
        terminal->pins.serial_in = frame >> time / (80 * BIT_CYCLES) & 1;
        tick(terminal);
    }
}

static bool send_file(struct terminal *terminal, const char *path) {
    FILE *file = fopen(path, "rb");
    if (file == NULL) return false;
    for (int byte; (byte = getc(file)) != EOF;) send_byte(terminal, byte);
    return fclose(file) == 0;
}

static bool await(struct terminal *terminal, const char *text) {
    for (unsigned cycles = 0; cycles < PATIENCE_CYCLES; cycles += BIT_CYCLES) {
        const char *found = strstr(terminal->text + terminal->searched, text);
        if (found != NULL && strchr(found, '\n') != NULL) {
            terminal->searched = found + strlen(text) - terminal->text;
            return true;
        }
        pause_for(terminal, BIT_CYCLES);
    }
    return false;
}

// Clocks `count` bits of TMS and TDI, low bit first, at an eighth of Flynn's clock. Returns those of TDO.
static uint64_t clock_jtag(struct terminal *terminal, unsigned count, uint64_t tms, uint64_t tdi) {
    uint64_t tdo = 0;
    for (unsigned i = 0; i < count; i++) {
        terminal->pins.jtag_tck = false;
        terminal->pins.jtag_tms = tms >> i & 1;
        terminal->pins.jtag_tdi = tdi >> i & 1;
        pause_for(terminal, 4);
        tdo |= (uint64_t)terminal->pins.jtag_tdo << i;
        terminal->pins.jtag_tck = true;
        pause_for(terminal, 4);
    }
    return tdo;
}

// From Run-Test/Idle, through the instruction or the data register, and back.
static uint64_t scan(struct terminal *terminal, bool instruction, unsigned count, uint64_t bits) {
    clock_jtag(terminal, 3 + instruction, instruction ? 3 : 1, 0);
    const uint64_t old = clock_jtag(terminal, count, UINT64_C(1) << (count - 1), bits);
    clock_jtag(terminal, 8, 1, 0);
    return old;
}

static void use_jtag(struct terminal *terminal) {
    enum { DMI = 0x11, DMI_BITS = 41, WRITE = 2, DMCONTROL = 0x10, DMACTIVE = 1, NDMRESET = 2 };
    clock_jtag(terminal, 6, 0x1f, 0);
    printf("idcode %08x\n", (unsigned)scan(terminal, false, 32, 0));
    scan(terminal, true, 5, DMI);
    for (unsigned i = 0; i < 3; i++)
        scan(terminal, false, DMI_BITS, (uint64_t)DMCONTROL << 34 | (DMACTIVE | (i == 1) * NDMRESET) << 2 | WRITE);
}

static bool take_step(struct terminal *terminal, const char *step) {
    const char *value = strchr(step, '=') != NULL ? strchr(step, '=') + 1 : "";
    if (strncmp(step, "await=", 6) == 0) return await(terminal, value);
    if (strncmp(step, "send=", 5) == 0) return send_file(terminal, value);
    if (strncmp(step, "type=", 5) == 0) {
        while (*value != '\0') send_byte(terminal, *value++);
        send_byte(terminal, '\r');
    } else if (strncmp(step, "switch=", 7) == 0) {
        terminal->pins.loader_switch = *value == '1';
    } else if (strcmp(step, "jtag") == 0) {
        use_jtag(terminal);
    } else if (strcmp(step, "press") == 0) {
        // A button bounces, both ways.
        for (unsigned bounce = 1; bounce <= 8; bounce++) {
            terminal->pins.reset_n = bounce % 2 == 0;
            pause_for(terminal, bounce == 5 ? 500 : 1 + 9 * bounce);
        }
    } else {
        printf("leds %02x\n", terminal->pins.led);
        return strcmp(step, "leds") == 0;
    }
    return true;
}

int main(int argc, char **argv) {
    static struct terminal terminal = {.pins = {.reset_n = true, .serial_in = true}};
    board_power_up(argc > 1 ? atoi(argv[1]) : 1);
    for (int i = 0; i < 8; i++) board_tick(&terminal.pins);
    for (int i = 2; i < argc; i++) {
        if (take_step(&terminal, argv[i])) continue;
        printf("\nthe step '%s' failed\n", argv[i]);
        return EXIT_FAILURE;
    }
    return EXIT_SUCCESS;
}
