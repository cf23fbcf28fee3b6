device_pkg.sv
clint.sv
plic.sv
uart.sv
devices.sv
flynn_top.sv
