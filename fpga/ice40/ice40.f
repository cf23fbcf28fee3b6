../../rtl/common/fifo.sv
../../rtl/common/arbiter.sv
-F ../../rtl/noc/noc.f
../../rtl/matrix/systolic_array.sv
two_pins.sv
ice40_omega.sv
ice40_array.sv
