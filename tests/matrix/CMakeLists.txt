# ---- The unit alone, at every size ----

set(bench "${PROJECT_SOURCE_DIR}/tb/matrix")
file(GLOB sources CONFIGURE_DEPENDS "${bench}/*.c" "${bench}/*.cpp" "${PROJECT_SOURCE_DIR}/tb/reference/matrix_*.c"
     "${PROJECT_SOURCE_DIR}/sw/lib/matrix_*.c")
list(FILTER sources EXCLUDE REGEX "matrix_device\\.c$")

function(matrix_bench side line_bytes rounds)
  set(name matrix-${side})
  flynn_bench(${name} TOP matrix_bench CONFIG ARRAY=${side} LINE_BYTES=${line_bytes} FLAGS --unroll-count 7
    RTL common/common.f cache/coherence_pkg.sv cache/fabric_pkg.sv matrix/matrix.f "${bench}/matrix_bench.sv"
    SOURCES ${sources} DEFINES _GNU_SOURCE INCLUDES "${PROJECT_SOURCE_DIR}/sw/include" "${PROJECT_SOURCE_DIR}/tb/reference")
  foreach(trial products layers commands)
    flynn_test(matrix.${trial}.${side} BENCH ${name} ARGS ${trial} ${rounds} 1 OUTPUT "cases right")
    flynn_soak(matrix.${trial}.${side} BENCH ${name} ARGS ${trial} 2000 2 OUTPUT "cases right")
  endforeach()
  flynn_test(matrix.errors.${side} BENCH ${name} ARGS errors 1 1 OUTPUT "^48 cases right")
endfunction()

matrix_bench(4 32 40)
matrix_bench(8 64 30)
matrix_bench(16 64 30)
matrix_bench(32 128 10)

flynn_test(matrix.planted.lost BENCH matrix-4 ARGS products 0 1 lost STATUS 126 OUTPUT "is idle, but .* has not written")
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
