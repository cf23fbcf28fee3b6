debug_pkg.sv
jtag_transport.sv
debug_module.sv
debug_port.sv
