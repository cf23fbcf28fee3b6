include("${PROJECT_SOURCE_DIR}/tb/reference/library.cmake")

# The unit alone, in lockstep with the reference model. Arguments: lanes, VLEN, and the instructions
# that `make test` and `make soak` run.
function(vector_bench lanes vlen brief long)
  set(name vector-${lanes}x${vlen})
  flynn_bench(${name} TOP vector_bench CONFIG cray LANES=${lanes} VLEN=${vlen} FLAGS -DFLYNN_CHECKED
              RTL common/common.f common/fp.f vector/vector.f vector_bench.sv
              SOURCES main.c stimulus.c model.cpp LIBRARIES flynn_reference)
  # Drops the calls to those probes that this unit does not use.
  target_compile_options(${name}_rtl PRIVATE -ffunction-sections)
  target_link_options(${name} PRIVATE -Wl,--gc-sections)
  if(brief)
    flynn_test(vector.random.${lanes}x${vlen} BENCH ${name} ARGS ${brief} 1 OUTPUT "^${brief} instructions agree")
  endif()
  flynn_soak(vector.random.${lanes}x${vlen} BENCH ${name} ARGS ${long} 2 OUTPUT "^${long} instructions agree")
endfunction()

vector_bench(2 256  200000 3000000)
vector_bench(1 128  0      3000000)
vector_bench(2 128  0      2000000)
vector_bench(4 512  0      1000000)
vector_bench(8 512  0      500000)
vector_bench(1 512  0      300000)
vector_bench(8 1024 0      200000)
vector_bench(4 2048 0      100000)

set(examples "${CMAKE_CURRENT_SOURCE_DIR}/examples.sh")
flynn_example(chaining ABOUT "A load, an add and a multiply: in series, overlapped and chained"
              COMMAND "${examples}" chaining MODELS cray default)
flynn_example(convoys ABOUT "DAXPY's convoys on one lane, unchained and chained"
              COMMAND "${examples}" convoys MODELS cray)
flynn_example(strip_mining ABOUT "Strips in registers against passes through memory and single elements"
              COMMAND "${examples}" strips MODELS cray)
flynn_test(vector.daxpy COMMAND "${examples}" daxpy MODELS default)
flynn_test(vector.counters COMMAND "${examples}" counters MODELS cray)
foreach(preset default cray)
  flynn_test(vector.sums.${preset} SOURCES sums.c CONFIG ${preset}
             OUTPUT "^0 sums changed with timing; the order matters")
endforeach()
