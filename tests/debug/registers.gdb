# What an ordinary session never asks of the debug module and its TAP, sent through OpenOCD's own commands.
monitor poll off
monitor proc same {what seen wanted} { if {$seen != $wanted} { error "$what is $seen, not $wanted" } }
monitor proc read {address} { return [string trim [capture "riscv dmi_read $address"]] }
monitor proc command_error {} { set status [read 0x16]; riscv dmi_write 0x16 0x700; return [expr {$status >> 8 & 7}] }

monitor riscv dmi_write 0x20 0x00000013; riscv dmi_write 0x21 0x00100073; riscv dmi_write 0x18 2
monitor same progbuf0 [read 0x20] 0x13; same progbuf1 [read 0x21] 0x100073; same abstractauto [read 0x18] 2
monitor riscv dmi_write 0x18 0
monitor same haltsum0 [read 0x40] 1

# Access Memory is not supported, and nothing runs on a hart that is not halted: here, one that does not exist.
monitor riscv dmi_write 0x17 0x02000000; same cmderr [command_error] 2
monitor riscv dmi_write 0x10 0x00070001; riscv dmi_write 0x17 0x00321008; same cmderr [command_error] 4
monitor riscv dmi_write 0x10 0x00000001; riscv dmi_write 0x17 0x00321008; same cmderr [command_error] 0

# While a command waits for a load from memory, its data and its hart stay as they are.
monitor riscv dmi_write 0x20 0x00043483; riscv dmi_write 0x21 0x00048493
monitor riscv dmi_write 0x04 0x90000000; riscv dmi_write 0x05 0; riscv dmi_write 0x17 0x00371008
monitor riscv dmi_write 0x04 1; riscv dmi_write 0x10 0x00070001; runtest 4000
monitor same cmderr [command_error] 1; same data0 [read 0x04] 0x90000000; same dmcontrol [read 0x10] 0x1

# A reset is reported until it is acknowledged.
monitor proc have_reset {} { return [expr {[read 0x11] >> 18 & 3}] }
monitor same havereset [have_reset] 0
monitor riscv dmi_write 0x10 0x80000003; riscv dmi_write 0x10 0x80000001; runtest 400; same havereset [have_reset] 3
monitor riscv dmi_write 0x10 0x90000001; same havereset [have_reset] 0

# An unknown instruction selects the bypass register, which delays its input by one bit.
monitor irscan flynn.cpu 0x1f -endstate IRPAUSE; runtest 1; same bypass 0x[drscan flynn.cpu 8 0x35] 0x6a
monitor irscan flynn.cpu 0x11
monitor poll on
echo session complete\n
