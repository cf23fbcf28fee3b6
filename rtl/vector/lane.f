lane_pkg.sv
lane_decode_pkg.sv
lane_simd_pkg.sv
lane_integer_pkg.sv
lane_float_pkg.sv
lane_add.sv
lane_multiply.sv
lane_divide.sv
