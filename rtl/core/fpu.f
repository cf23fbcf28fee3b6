fpu_pkg.sv
