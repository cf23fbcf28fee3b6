system_pkg.sv
probe_pkg.sv
fifo.sv
arbiter.sv
ram.sv
clock_gate.sv
event_counters.sv
