# ---- The unit alone, at every size ----

set(bench "${PROJECT_SOURCE_DIR}/tb/matrix")
file(GLOB sources CONFIGURE_DEPENDS "${bench}/*.c" "${bench}/*.cpp" "${PROJECT_SOURCE_DIR}/tb/reference/matrix_*.c"
     "${PROJECT_SOURCE_DIR}/sw/lib/matrix_*.c")
list(FILTER sources EXCLUDE REGEX "matrix_device\\.c$")

function(matrix_bench side line_bytes rounds)
  set(name matrix-${side})
  flynn_bench(${name} TOP matrix_bench CONFIG ARRAY=${side} LINE_BYTES=${line_bytes} FLAGS --unroll-count 7
    RTL common/common.f cache/coherence_pkg.sv cache/fabric_pkg.sv matrix/matrix.f "${bench}/matrix_bench.sv"
    SOURCES ${sources} DEFINES _GNU_SOURCE
    INCLUDES "${PROJECT_SOURCE_DIR}/sw/include" "${PROJECT_SOURCE_DIR}/tb/reference")
  foreach(trial products layers commands)
    flynn_test(matrix.${trial}.${side} BENCH ${name} ARGS ${trial} ${rounds} 1 OUTPUT "cases right")
    flynn_soak(matrix.${trial}.${side} BENCH ${name} ARGS ${trial} 1000 2 OUTPUT "cases right")
  endforeach()
  flynn_test(matrix.errors.${side} BENCH ${name} ARGS errors 1 1 OUTPUT "^48 cases right")
endfunction()

matrix_bench(4 32 40)
matrix_bench(8 64 30)
matrix_bench(16 64 30)
matrix_bench(32 128 10)

foreach(seed 2 3 4 5)
  flynn_test(matrix.power_up.${seed} BENCH matrix-4 ARGS errors 1 ${seed} OUTPUT "^48 cases right")
endforeach()
flynn_test(matrix.planted.lost BENCH matrix-4 ARGS products 0 1 lost STATUS 126 OUTPUT "has not written")
flynn_test(matrix.planted.corrupt BENCH matrix-4 ARGS products 0 1 corrupt STATUS 126 OUTPUT "wrote 0x.*, expected 0x")
flynn_test(matrix.planted.stray BENCH matrix-4 ARGS products 0 1 stray STATUS 126 OUTPUT "which no command names")

# ---- The CNN on the host ----

set(cnn "${PROJECT_SOURCE_DIR}/sw/programs/cnn")
foreach(tool model train)
  flynn_bench(cnn-${tool} INCLUDES "${cnn}" "${PROJECT_SOURCE_DIR}/sw/include"
    SOURCES "${PROJECT_SOURCE_DIR}/tb/cnn/${tool}.c" "${cnn}/network.c" "${PROJECT_SOURCE_DIR}/sw/lib/matrix_plain.c")
  target_compile_options(cnn-${tool} PRIVATE -O3 -march=native)
endforeach()
target_sources(cnn-train PRIVATE "${PROJECT_SOURCE_DIR}/tb/cnn/float_network.c")
target_compile_options(cnn-train PRIVATE -ffast-math)
target_link_options(cnn-train PRIVATE -ffast-math)

set(cnn_test COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/cnn.sh")
flynn_test(matrix.cnn.accuracy ${cnn_test} accuracy BENCHES cnn-model)
flynn_test(matrix.cnn.training ${cnn_test} training BENCHES cnn-model cnn-train)
flynn_test(matrix.cnn.logits ${cnn_test} logits 100 16 BENCHES cnn-model MODELS default OUTPUT "on 100 images")
flynn_test(matrix.cnn.lockstep ${cnn_test} logits 2 2 CHECK=1 BENCHES cnn-model MODELS "default CHECK=1")
flynn_soak(matrix.cnn.fpga ${cnn_test} logits 20 3 CONFIG=fpga BENCHES cnn-model MODELS fpga)

# ---- In the system ----

flynn_test(matrix.system SOURCES in_system.c CHECK SET memory_jitter=on OUTPUT "^4 harts shared")
flynn_test(matrix.gemm_i8 PROGRAM gemm_i8 CHECK ARGS 17 33 15 OUTPUT "^  array .*same result" NOT_OUTPUT DIFFERENT)
flynn_test(matrix.missing COMMAND "${PROJECT_SOURCE_DIR}/scripts/elf.sh" TEST=gemm_i8 CONFIG=cray STATUS 125
           OUTPUT "needs the matrix unit")
foreach(side 4 8 32)
  flynn_soak(matrix.system.${side} SOURCES in_system.c CHECK CONFIG TILES=2 LANES=0 ISSUE=1 ARRAY=${side})
endforeach()
flynn_example(convolution ABOUT "A convolution equals the matrix product of its im2col form" PROGRAM im2col
              OUTPUT "equals the product in every case")

set(rates MODELS default COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/rates.sh")
flynn_test(matrix.rates.small ${rates} 60 "gemm 64 64 64")
flynn_test(matrix.rates.large ${rates} 90 "gemm 192 192 192" "gemm 208 208 208")
flynn_test(matrix.rates.convolution ${rates} 80 "conv 1 14 32 32" "conv 1 14 64 64" "conv 2 9 64 32")
flynn_soak(matrix.rates ${rates} 90 "gemm 256 256 256" "gemm 272 208 528" "gemm 192 1040 192" "gemm 512 512 512")
