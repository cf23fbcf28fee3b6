# The pins and clocks of nexys_video.sv. The pins are those of Digilent's master constraints for the board.
set_property CONFIG_VOLTAGE 3.3 [current_design]
set_property CFGBVS VCCO [current_design]

set_property PACKAGE_PIN R4   [get_ports board_clk]
set_property PACKAGE_PIN G4   [get_ports reset_n]
set_property PACKAGE_PIN E22  [get_ports loader_switch]
set_property PACKAGE_PIN V18  [get_ports serial_in]
set_property PACKAGE_PIN AA19 [get_ports serial_out]
set_property PACKAGE_PIN T14  [get_ports {led[0]}]
set_property PACKAGE_PIN T15  [get_ports {led[1]}]
set_property PACKAGE_PIN T16  [get_ports {led[2]}]
set_property PACKAGE_PIN U16  [get_ports {led[3]}]
set_property PACKAGE_PIN V15  [get_ports {led[4]}]
set_property PACKAGE_PIN W16  [get_ports {led[5]}]
set_property PACKAGE_PIN W15  [get_ports {led[6]}]
set_property PACKAGE_PIN Y13  [get_ports {led[7]}]

# Pins 1 to 4 of Pmod JA.
set_property PACKAGE_PIN AB22 [get_ports jtag_tck]
set_property PACKAGE_PIN AB21 [get_ports jtag_tms]
set_property PACKAGE_PIN AB20 [get_ports jtag_tdi]
set_property PACKAGE_PIN AB18 [get_ports jtag_tdo]
set_property PULLUP true [get_ports {jtag_tck jtag_tms jtag_tdi}]

set_property IOSTANDARD LVCMOS33 [get_ports {board_clk serial_* jtag_*}]
set_property IOSTANDARD LVCMOS25 [get_ports {led[*]}]
set_property IOSTANDARD LVCMOS15 [get_ports reset_n]
set_property IOSTANDARD LVCMOS12 [get_ports loader_switch]

create_clock -name board_clk -period 10 [get_ports board_clk]
create_generated_clock -name clk -source [get_ports board_clk] -divide_by 4 [get_pins {divider_q_reg[1]/Q}]

# Every input goes through a synchroniser, and no output is sampled by a related clock.
set_false_path -from [get_ports {reset_n loader_switch serial_in jtag_tck jtag_tms jtag_tdi}]
set_false_path -to [get_ports {serial_out led[*] jtag_tdo}]
