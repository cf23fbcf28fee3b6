# The serial line runs fast here, and the clock is divided by two, so that the tests are short.
foreach(config scalar fpga)
  flynn_bench(board-${config} TOP nexys_video CONFIG ${config} RTL flynn.f "${PROJECT_SOURCE_DIR}/fpga/board/board.f"
              PARAMETERS DividerBits=1 BitCycles=16 DEFINES DIVIDER_BITS=1 BIT_CYCLES=16
              SOURCES board_main.c board_model.cpp)
  flynn_bench(pins-${config} TOP pin_bench CONFIG ${config} RTL flynn.f pin_bench.sv SOURCES pin_bench.cpp
              OPTIMISE -O0 FLAGS -DSETTINGS=config_pkg::DefaultSettings)
endforeach()

set(script COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/board.sh")
flynn_test(board.reset ${script} scalar reset BENCHES board-scalar)
flynn_test(board.loader ${script} scalar loader BENCHES board-scalar)
flynn_soak(board.programs ${script} fpga programs BENCHES board-fpga)

set(sim COMMAND "${PROJECT_SOURCE_DIR}/scripts/sim.sh")
flynn_test(board.platform ${sim} TEST=locks PLATFORM=board MODELS default OUTPUT "^ticket +counted 40 of 40")
flynn_test(board.refuses_htif
           COMMAND sh -c "\"$0/image.sh\" \"ELF=$(\"$0/elf.sh\" TEST=hello CONFIG=scalar)\" CONFIG=scalar"
           "${PROJECT_SOURCE_DIR}/scripts" STATUS 125 OUTPUT "not linked for the board")

set(other_forms PACKAGES iverilog COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/other_forms.sh")
flynn_soak(board.export ${other_forms} export scalar 1 BENCHES pins-scalar)
flynn_soak(board.netlist ${other_forms} netlist fpga 1 2 3 BENCHES pins-fpga)

# ---- What a real memory and a real reset do ----

flynn_test(board.memory_jitter PROGRAM daxpy HARTS 4 CHECK ARGS 300 SET memory_jitter=on)
foreach(period 1 40)
  flynn_test(board.memory_error.${period} PROGRAM hello CHECK SET memory_error=${period} memory_jitter=on STATUS 126
             OUTPUT "memory answered with an error for the line at 0x[89a-f]")
endforeach()
set(restarts COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/restarts.sh")
flynn_test(board.restarts ${restarts} 4 hello false_sharing MODELS default)
file(GLOB programs RELATIVE "${PROJECT_SOURCE_DIR}/sw/programs" "${PROJECT_SOURCE_DIR}/sw/programs/*")
list(FILTER programs EXCLUDE REGEX "\\.h$")
list(TRANSFORM programs REPLACE "\\..*" "")
list(REMOVE_DUPLICATES programs)
foreach(program ${programs})
  flynn_soak(board.restarts.${program} ${restarts} 10 ${program} MODELS default)
endforeach()
