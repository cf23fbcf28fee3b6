hart.sv
tile.sv
cluster.sv
