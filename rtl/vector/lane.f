lane_pkg.sv
lane_decode_pkg.sv
