# Each program checks itself against scalar code. In lockstep it runs at sizes that leave partial
# strips; in the soak, at its usual size on other shapes of the vector unit.
function(vector_program name)
  set(verdicts OUTPUT "matches the scalar code" NOT_OUTPUT DIFFER)
  flynn_test(vector_programs.${name} PROGRAM ${name} CHECK ARGS ${ARGN} ${verdicts})
  flynn_test(vector_programs.${name}.cray PROGRAM ${name} CONFIG cray ARGS ${ARGN} ${verdicts})
  flynn_soak(vector_programs.${name}.narrow PROGRAM ${name} CONFIG cray VLEN=128 CHECK ${verdicts})
  flynn_soak(vector_programs.${name}.wide PROGRAM ${name} CONFIG cray LANES=8 VLEN=1024 CHECK ${verdicts})
endfunction()

vector_program(dot 1 99)
vector_program(spmv 37)
vector_program(stencil 1 35)
vector_program(fft 1 7)
vector_program(conv2d 67)
vector_program(strings 0 700)
vector_program(raid 261)
vector_program(dgemm 13)
vector_program(sgemm 13)

flynn_example(loops ABOUT "Which loops a compiler can vectorise, and what each gains" PROGRAM loops
              OUTPUT "expected: scalar. measured: scalar" "expected: vector. measured: vector")
flynn_test(vector_programs.loops PROGRAM loops CHECK ARGS 77 NOT_OUTPUT DIFFER)
flynn_example(vector_timing ABOUT "The cycles of each class of vector instruction" PROGRAM vector_timing
              OUTPUT "^. FP multiply, FMA +. +64 . +2 . +16 .$")

flynn_test(vector_programs.products SOURCES products.c OUTPUT "^28 products agree")
flynn_test(vector_programs.dgemm.16 PROGRAM dgemm ARGS 16 OUTPUT "^  [0-9]+ cycles, (6[.][4-9]|7[.])")
foreach(size 32 64)
  flynn_test(vector_programs.dgemm.${size} PROGRAM dgemm ARGS ${size} OUTPUT "^  [0-9]+ cycles, 7[.][2-9]")
endforeach()

set(faults SOURCES faults.c CFLAGS -march=rv64gc OUTPUT "^85 checks, 0 wrong")
flynn_test(vector_programs.faults CHECK ${faults})
flynn_test(vector_programs.faults.cray CONFIG cray ${faults})
flynn_soak(vector_programs.faults.narrow CONFIG cray VLEN=128 CHECK ${faults})
flynn_soak(vector_programs.faults.wide CONFIG cray LANES=8 VLEN=1024 CHECK ${faults})
