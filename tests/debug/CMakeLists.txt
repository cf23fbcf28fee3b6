# The debug module, driven by OpenOCD and GDB as a user would.
function(debug_test name options)
  flynn_test(debug_${name} COMMAND "${PROJECT_SOURCE_DIR}/scripts/debug.sh" "SRC=${CMAKE_CURRENT_SOURCE_DIR}/debuggee.c"
    ${options} "SCRIPT=${CMAKE_CURRENT_SOURCE_DIR}/${name}.gdb" MODELS default PACKAGES openocd gdb-multiarch
    OUTPUT "^session complete$" ${ARGN})
endfunction()

debug_test(one_hart HARTS=1)
debug_test(registers SET=memory_latency=4000)
debug_test(four_harts HARTS=4 "^result: 12884901903 4.5 77$" "^v3 0x0+2a0+2a"
           "^Cannot access memory at address 0x1000$" "^Section .data.* matched.$")

flynn_test(debug_refuses_lockstep PROGRAM hello CHECK OPTIONS --jtag 0 STATUS 125 OUTPUT "JTAG excludes lockstep")
