set(here "${CMAKE_CURRENT_SOURCE_DIR}")
set(scripts "${PROJECT_SOURCE_DIR}/scripts")
set(examples "${PROJECT_SOURCE_DIR}/examples")
set(checked "default CHECK=1")

# The command.
foreach(script bad_input endings files)
  flynn_test(command.${script} COMMAND "${here}/${script}.sh" MODELS cray)
endforeach()

# The platform.
flynn_test(platform.devices SOURCES devices.c HARTS 2 CHECK OUTPUT "^through the UART$" "^devices work$")
flynn_test(platform.gating COMMAND "${here}/gating.sh" MODELS default)
flynn_test(platform.u_boot COMMAND "${here}/u_boot.sh" CONFIG=cray MODELS cray PACKAGES opensbi u-boot-qemu TIMEOUT 600)
flynn_soak(u_boot_in_lockstep COMMAND "${here}/u_boot.sh" CHECK=1 MODELS ${checked} PACKAGES opensbi u-boot-qemu)
flynn_example(interrupts ABOUT "Interrupts against polling: latency, and the work left over" PROGRAM interrupts
              CONFIG cray OUTPUT "^an interrupt leaves time for [2-9]")

# The library.
set(api COMMAND "${scripts}/testbench.sh" "TB=${here}/api_test.c" "SRC=${here}/api_program.c" TBFLAGS=-lcmocka)
flynn_test(api.plain ${api} CONFIG=cray MODELS cray)
flynn_test(api.checked ${api} CHECK=1 MODELS ${checked})
flynn_test(api.example COMMAND "${scripts}/testbench.sh" CONFIG=cray "TB=${examples}/testbench/testbench.c"
           "SRC=${examples}/testbench/squares.c" MODELS cray OUTPUT "^sum 385 after")
flynn_test(api.systemc COMMAND "${here}/systemc.sh" MODELS cray)
flynn_test(api.extension COMMAND "${here}/extension.sh" TIMEOUT 900)

# Waveforms, traces and the report.
flynn_test(views.waves COMMAND "${here}/waves.sh" MODELS ${checked} PACKAGES gtkwave)
flynn_test(views.layouts COMMAND "${here}/layouts.sh" MODELS ${checked} PACKAGES gtkwave xvfb xauth)
flynn_test(views.traces COMMAND "${here}/traces.sh" MODELS ${checked})
flynn_test(views.report COMMAND "${here}/report.sh" MODELS ${checked} PACKAGES gnuplot-nox)

# Sanitizers and fuzzers.
set(tb "${PROJECT_SOURCE_DIR}/tb")
set(elf_sources sim/program.c sim/ram.c)
set(options_sources command/options.c sim/settings.c)
set(htif_sources ${elf_sources} sim/htif.c sim/syscalls.c sim/host_port.c)
set(fuzzing -g -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all)
foreach(input elf options htif)
  list(TRANSFORM ${input}_sources PREPEND "${tb}/" OUTPUT_VARIABLE sources)
  flynn_bench(fuzz_${input} SOURCES fuzz_${input}.c ${sources} "${tb}/sim/failure.c" DEFINES _GNU_SOURCE
              INCLUDES "${tb}" "${tb}/include" LIBRARIES elf jansson ${fuzzing})
  target_compile_options(fuzz_${input} PRIVATE ${fuzzing})
  flynn_soak(fuzz_${input} COMMAND "${here}/fuzz.sh" ${input} BENCHES fuzz_${input} PACKAGES libclang-rt-19-dev)
endforeach()
flynn_soak(sanitizers COMMAND "${here}/sanitize.sh" MODELS cray ${checked} PACKAGES libclang-rt-19-dev gtkwave)
flynn_example(overheads SOAK ABOUT "What statistics, lockstep, stepping and SystemC cost the simulator"
              COMMAND "${here}/overheads.sh" MODELS default ${checked} PACKAGES valgrind time)
