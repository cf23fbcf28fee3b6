# What a testbench links, in order: Flynn's own archives, then the system's libraries.
set(flynn_sim_archives flynn_sim flynn_model verilated)
set(flynn_sim_system elf jansson fdt stdc++ pthread m)
# The checked model calls back into its library.
set(flynn_sim_checked_archives flynn_sim_checked flynn_model_checked flynn_sim_checked verilated_vcd verilated
    flynn_reference)
set(flynn_sim_checked_system ${flynn_sim_system} mpfr)
