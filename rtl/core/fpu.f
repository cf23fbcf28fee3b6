fpu_pkg.sv
fpu.sv
