coherence_pkg.sv
axi_pkg.sv
