include("${PROJECT_SOURCE_DIR}/tb/reference/library.cmake")
flynn_bench(arithmetic TOP arithmetic_bench
  RTL common/system_pkg.sv common/fp.f core/fpu.f vector/lane.f arithmetic_bench.sv
  SOURCES main.c operands.c scalar.c lane.c model.cpp LIBRARIES flynn_reference)

function(arithmetic_part part brief long)
  flynn_test(arithmetic.${part} BENCH arithmetic ARGS ${part} ${brief} 1 OUTPUT "^${brief} cases agree")
  flynn_soak(arithmetic.${part} BENCH arithmetic ARGS ${part} ${long} 2 OUTPUT "^${long} cases agree")
endfunction()

arithmetic_part(fpu           1000000 60000000)
arithmetic_part(lane-floats   500000  40000000)
arithmetic_part(lane-integers 500000  20000000)
arithmetic_part(divider       100000  5000000)

flynn_test(arithmetic.faults SOURCES faults.c CHECK OUTPUT "^30 of 30 cases are right")
