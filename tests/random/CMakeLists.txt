# Random programs, run in lockstep and compared with QEMU, and the tests of lockstep itself.
include("${PROJECT_SOURCE_DIR}/tb/reference/library.cmake")
set(sim "${PROJECT_SOURCE_DIR}/tb/sim")

flynn_bench(random_program LIBRARIES flynn_reference
  SOURCES random_program.c generator.c values.c combinations.c compute_blocks.c memory_blocks.c privileged_blocks.c
          encoding_block.c vector_blocks.c)
flynn_bench(reference_run SOURCES reference_run.c combinations.c ${sim}/program.c ${sim}/ram.c ${sim}/failure.c
  INCLUDES "${sim}" "${PROJECT_SOURCE_DIR}/tb/include" DEFINES _GNU_SOURCE LIBRARIES flynn_reference elf)
flynn_bench(lockstep_test SOURCES lockstep_test.c DEFINES _GNU_SOURCE LIBRARIES flynn_reference cmocka)

flynn_test(lockstep_verdicts BENCH lockstep_test)

# random_job(test|soak <name> "<preset> [NAME=value...]" <options of make random>... [OUTPUT regex])
function(random_job kind name model)
  separate_arguments(configuration UNIX_COMMAND "CONFIG=${model}")
  cmake_language(CALL flynn_${kind} random_${name} COMMAND "${PROJECT_SOURCE_DIR}/scripts/random.sh" ${configuration}
    ${ARGN} BENCHES random_program reference_run MODELS "${model} CHECK=1" OUTPUT " [1-9][0-9]* instructions .* agree")
endfunction()

random_job(test scalar      default KIND=scalar COUNT=24)
random_job(test sharing     default KIND=sharing COUNT=5)
random_job(test vector      default KIND=vector COUNT=16 OUTPUT "^[0-9]{1,3} combinations")
random_job(test scalar_qemu default KIND=scalar COUNT=4 QEMU=1)
random_job(test vector_qemu default KIND=vector COUNT=3 QEMU=1)

# Over 100 million scalar instructions, and 10 million vector instructions across lane counts and VLENs.
set(small "LINE_BYTES=32 L1I_KIB=8 L1D_KIB=1 L1D_WAYS=2 L2_KIB=16 L2_WAYS=2 TLB_ENTRIES=4")
random_job(soak scalar_single scalar KIND=scalar SEED=1000 COUNT=210 PASSES=30)
random_job(soak scalar_dual   default KIND=scalar SEED=2000 COUNT=70 PASSES=30)
random_job(soak sharing       default KIND=sharing SEED=3000 COUNT=20)
random_job(soak sharing_small "large TILES=4 ${small}" KIND=sharing SEED=4000 COUNT=20)
random_job(soak vector_2x128  "cray LANES=2 VLEN=128 ${small}" KIND=vector SEED=5000 COUNT=200 PASSES=20
           OUTPUT "^0 combinations")
random_job(soak vector_4x512  default KIND=vector SEED=6000 COUNT=50 PASSES=20)
random_job(soak vector_1x512  cray KIND=vector SEED=7000 COUNT=30 PASSES=20)
random_job(soak vector_8x2048 "cray LANES=8 VLEN=2048 LINE_BYTES=128" KIND=vector SEED=8000 COUNT=20 PASSES=20)
random_job(soak scalar_qemu   default KIND=scalar SEED=100 COUNT=20 QEMU=1)
random_job(soak vector_qemu   default KIND=vector SEED=100 COUNT=20 QEMU=1)

flynn_soak(random_reach COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/faults.sh" 60 BENCHES random_program
  MODELS "default CHECK=1" OUTPUT "^found by " "^0 faults missed$")
