// The device tree of the configuration, with the harts that run. Its bindings are those of QEMU's `virt`.
#include <inttypes.h>
#include <libfdt.h>
#include <stdlib.h>

#include "state.h"

enum { TREE_BYTES = 1 << 15, BOOTARGS_BYTES = 4096 };
enum { PLIC_HANDLE = 1, FINISHER_HANDLE = 2, FIRST_HART_HANDLE = 3 };
enum { MACHINE_SOFTWARE = 3, MACHINE_TIMER = 7, SUPERVISOR_EXTERNAL = 9, MACHINE_EXTERNAL = 11 };
enum { UART_SOURCE = 10, MATRIX_SOURCE = 11 };  // As in rtl/soc/device_pkg.sv.

// A property that is a list of strings, written as one literal with NULs between.
#define PUT_STRINGS(tree, name, literal) fdt_property(tree, name, literal, sizeof literal)

static void put_flag(void *tree, const char *name) { fdt_property(tree, name, "", 0); }

static void put_cell_counts(void *tree, uint32_t address, uint32_t size) {
    fdt_property_u32(tree, "#address-cells", address);
    fdt_property_u32(tree, "#size-cells", size);
}

static void begin_at(void *tree, const char *kind, uint64_t address) {
    char name[48];
    snprintf(name, sizeof name, "%s@%" PRIx64, kind, address);
    fdt_begin_node(tree, name);
}

static void begin_device(void *tree, const char *kind, uint64_t base, uint64_t bytes) {
    const fdt64_t range[] = {cpu_to_fdt64(base), cpu_to_fdt64(bytes)};
    begin_at(tree, kind, base);
    fdt_property(tree, "reg", range, sizeof range);
}

static void put_controller(void *tree, uint32_t handle) {
    put_flag(tree, "interrupt-controller");
    fdt_property_u32(tree, "#interrupt-cells", 1);
    fdt_property_u32(tree, "#address-cells", 0);
    fdt_property_u32(tree, "phandle", handle);
}

static void put_lines_to_harts(void *tree, unsigned harts, uint32_t first, uint32_t second) {
    fdt32_t cells[FLYNN_TILES][4];
    for (unsigned hart = 0; hart < harts; hart++) {
        cells[hart][0] = cells[hart][2] = cpu_to_fdt32(FIRST_HART_HANDLE + hart);
        cells[hart][1] = cpu_to_fdt32(first);
        cells[hart][3] = cpu_to_fdt32(second);
    }
    fdt_property(tree, "interrupts-extended", cells, (int)(harts * sizeof *cells));
}

static void put_source(void *tree, uint32_t source) {
    fdt_property_u32(tree, "interrupt-parent", PLIC_HANDLE);
    fdt_property_u32(tree, "interrupts", source);
}

static void put_harts(void *tree, const struct flynn_sim *sim) {
    char isa[128];
    snprintf(isa, sizeof isa, "rv64imafdc%s_zicbop_zicntr_zicond_zicsr_zifencei_zihpm_zba_zbb_zbs",
             FLYNN_LANES ? "v" : "");
    fdt_begin_node(tree, "cpus");
    put_cell_counts(tree, 1, 0);
    fdt_property_u32(tree, "timebase-frequency", sim->settings.timebase_hz);
    for (unsigned hart = 0; hart < sim->harts; hart++) {
        begin_at(tree, "cpu", hart);
        PUT_STRINGS(tree, "device_type", "cpu");
        PUT_STRINGS(tree, "compatible", "riscv");
        PUT_STRINGS(tree, "status", "okay");
        PUT_STRINGS(tree, "mmu-type", "riscv,sv39");
        fdt_property_string(tree, "riscv,isa", isa);
        fdt_property_u32(tree, "reg", hart);
        fdt_begin_node(tree, "interrupt-controller");
        PUT_STRINGS(tree, "compatible", "riscv,cpu-intc");
        put_controller(tree, FIRST_HART_HANDLE + hart);
        fdt_end_node(tree);
        fdt_end_node(tree);
    }
    fdt_end_node(tree);
}

static void put_devices(void *tree, unsigned harts) {
    fdt_begin_node(tree, "soc");
    put_cell_counts(tree, 2, 2);
    PUT_STRINGS(tree, "compatible", "simple-bus");
    put_flag(tree, "ranges");

    begin_device(tree, "test", FLYNN_FINISHER_BASE, FLYNN_FINISHER_BYTES);
    PUT_STRINGS(tree, "compatible", "sifive,test1\0sifive,test0\0syscon");
    fdt_property_u32(tree, "phandle", FINISHER_HANDLE);
    fdt_end_node(tree);

    begin_device(tree, "clint", FLYNN_CLINT_BASE, FLYNN_CLINT_BYTES);
    PUT_STRINGS(tree, "compatible", "sifive,clint0\0riscv,clint0");
    put_lines_to_harts(tree, harts, MACHINE_SOFTWARE, MACHINE_TIMER);
    fdt_end_node(tree);

    begin_device(tree, "plic", FLYNN_PLIC_BASE, FLYNN_PLIC_BYTES);
    PUT_STRINGS(tree, "compatible", "sifive,plic-1.0.0\0riscv,plic0");
    fdt_property_u32(tree, "riscv,ndev", MATRIX_SOURCE);
    put_controller(tree, PLIC_HANDLE);
    put_lines_to_harts(tree, harts, MACHINE_EXTERNAL, SUPERVISOR_EXTERNAL);
    fdt_end_node(tree);

    begin_device(tree, "serial", FLYNN_UART_BASE, FLYNN_UART_BYTES);
    PUT_STRINGS(tree, "compatible", "ns16550a");
    fdt_property_u32(tree, "clock-frequency", 3686400);
    put_source(tree, UART_SOURCE);
    fdt_end_node(tree);

    if (FLYNN_ARRAY > 0) {
        begin_device(tree, "matrix", FLYNN_MATRIX_BASE, FLYNN_MATRIX_BYTES);
        PUT_STRINGS(tree, "compatible", "flynn,matrix");
        put_source(tree, MATRIX_SOURCE);
        fdt_end_node(tree);
    }
    fdt_end_node(tree);
}

static void put_power_off(void *tree) {
    fdt_begin_node(tree, "poweroff");
    PUT_STRINGS(tree, "compatible", "syscon-poweroff");
    fdt_property_u32(tree, "regmap", FINISHER_HANDLE);
    fdt_property_u32(tree, "offset", 0);
    fdt_property_u32(tree, "value", 0x5555);
    fdt_end_node(tree);
}

// Arguments too long for a kernel's command line are for a program that asks HTIF for them.
static void put_chosen(void *tree, const struct syscalls *syscalls) {
    char text[BOOTARGS_BYTES];
    fdt_begin_node(tree, "chosen");
    snprintf(text, sizeof text, "/soc/serial@%x", FLYNN_UART_BASE);
    fdt_property_string(tree, "stdout-path", text);
    const size_t name_bytes = syscalls->argument_count > 0 ? strlen(syscalls->arguments) + 1 : 0;
    const size_t bytes = syscalls->argument_bytes - name_bytes;
    if (bytes > 0 && bytes <= sizeof text) {
        memcpy(text, syscalls->arguments + name_bytes, bytes);
        for (size_t i = 0; i + 1 < bytes; i++) text[i] = text[i] != '\0' ? text[i] : ' ';
        fdt_property_string(tree, "bootargs", text);
    }
    fdt_end_node(tree);
}

// The buffer holds the largest tree twice over, so only the last call's result is looked at.
static bool build(void *tree, const struct flynn_sim *sim) {
    fdt_create(tree, TREE_BYTES);
    fdt_finish_reservemap(tree);
    fdt_begin_node(tree, "");
    put_cell_counts(tree, 2, 2);
    PUT_STRINGS(tree, "compatible", "flynn,virt");
    PUT_STRINGS(tree, "model", "Flynn " FLYNN_PRESET);
    put_chosen(tree, &sim->syscalls);
    put_harts(tree, sim);
    begin_device(tree, "memory", FLYNN_RAM_BASE, FLYNN_RAM_BYTES);
    PUT_STRINGS(tree, "device_type", "memory");
    fdt_end_node(tree);
    put_power_off(tree);
    put_devices(tree, sim->harts);
    fdt_end_node(tree);
    return fdt_finish(tree) == 0;
}

bool device_tree_place(struct flynn_sim *sim) {
    uint64_t tree[TREE_BYTES / sizeof(uint64_t)];
    if (!build(tree, sim)) return fail(&sim->failure, "the device tree does not fit in %d bytes", TREE_BYTES);
    if (!program_claim(&sim->program, "the device tree", DEVICE_TREE_ADDRESS, fdt_totalsize(tree), &sim->failure))
        return false;
    ram_write(&sim->ram, DEVICE_TREE_ADDRESS, tree, fdt_totalsize(tree));
    return true;
}
