# The physical address map, after QEMU's `virt`. An access anywhere else faults.
#
# region(NAME RtlName base bytes); both are multiples of 4 KiB.
region(FINISHER Finisher 0x00100000 0x00001000)
region(CLINT    Clint    0x02000000 0x00010000)
region(PLIC     Plic     0x0c000000 0x00400000)
region(UART     Uart     0x10000000 0x00001000)
region(MATRIX   Matrix   0x11000000 0x00001000)
region(EXTERNAL External 0x40000000 0x10000000)
region(ACCELERATOR Accelerator 0x4fff0000 0x00010000)  # The end of EXTERNAL, for rtl/soc/accelerator.sv.
region(RAM      Ram      0x80000000 0x80000000)

# The FPGA board has only these parts of RAM and of the external window.
region(BOARD_RAM     BoardRam     0x80000000 0x00080000)
region(BOOT_ROM      BootRom      0xfffff000 0x00001000)
region(BOARD_WINDOW  BoardWindow  0x40000000 0x00080000)
region(BOARD_CONTROL BoardControl 0x41000000 0x00001000)
