noc_pkg.sv
switch_queues.sv
switch_control.sv
network.sv
recirculating_network.sv
flip_network.sv
