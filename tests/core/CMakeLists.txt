foreach(name csrs decode translation protection precision)
  set(program SOURCES ${name}.c attempt.c OUTPUT "checks, 0 failed$")
  flynn_test(core.${name} ${program} CHECK SET memory_jitter=on)
  flynn_test(core.${name}.single_issue ${program} CONFIG cray)
endforeach()

flynn_test(core.demand_paging PROGRAM demand_paging CHECK OUTPUT "^3 frames: 9 page faults" "^4 frames: 10 page faults")
flynn_test(core.workloads PROGRAM workloads OUTPUT "^together .* (1\\.2[5-9]|1\\.[3-9][0-9]) a cycle")

function(pipeline_example name about)
  flynn_example(${name} ABOUT "${about}" COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/examples.sh" ${name} MODELS default PACKAGES jq)
endfunction()

pipeline_example(forwarding "Stalls between dependent instructions, with and without forwarding")
pipeline_example(prediction "What each branch predictor misses on a loop")
pipeline_example(dual_issue "An unrolled, scheduled loop below one cycle per instruction")
pipeline_example(stall_breakdown "The causes of cycles add up to the cycle count")
flynn_example(precise_traps ABOUT "Of two faulting instructions in flight, the older one traps" SOURCES precision.c attempt.c)

flynn_soak(core.linux COMMAND "${PROJECT_SOURCE_DIR}/scripts/linux.sh" MAX_CYCLES=100000000 OUTPUT "threads on 4 harts agree")
