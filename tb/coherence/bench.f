bench_pkg.sv
hart.sv
../../rtl/soc/tile.sv
../../rtl/soc/cluster.sv
coherence_bench.sv
