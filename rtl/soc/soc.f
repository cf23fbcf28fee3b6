device_pkg.sv
clint.sv
plic.sv
uart.sv
accelerator.sv
devices.sv
flynn_top.sv
