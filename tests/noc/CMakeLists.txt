include("${PROJECT_SOURCE_DIR}/tb/noc/benches.cmake")
# `make noc` asks for one bench and no tests.
if(FLYNN_NOC)
  noc_bench(${FLYNN_NOC})
  return()
endif()

# Sets `benches` to those of the models, each given as <topology>-<ports>.
function(use_benches)
  foreach(model ${ARGN})
    string(REPLACE - ";" words ${model})
    noc_bench(${words})
  endforeach()
  list(TRANSFORM ARGN PREPEND noc-)
  set(benches BENCHES ${ARGN} PARENT_SCOPE)
endfunction()

function(noc_example name about)
  use_benches(${ARGN})
  flynn_example(network_${name} ABOUT "${about}" COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/examples.sh" ${name} ${benches})
endfunction()

noc_example(functions "Cube, shuffle, butterfly, bit reversal, shift and PM2I" omega-8 omega-16 shuffle-8)
noc_example(diameters "Degree and diameter of the direct and single-stage networks"
            hypercube-8 mesh-16 shuffle-8 illiac-64 ring-8 pm2i-8)
noc_example(routing "Routing by destination bits in Omega and the cube, and a broadcast" omega-8 cube-8)
noc_example(conflicts "Pairs of packets that collide in Omega and pass in the cube, and the reverse" omega-8 cube-8)
noc_example(permutations "How many of the 40,320 permutations of 8 ports pass" omega-8 cube-8 crossbar-8 bus-8)
noc_example(flip "The cube under stage control as a flip network" cube-16)

flynn_test(noc.performance COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/performance.sh" BENCHES noc-omega-16)
flynn_test(noc.refusals COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/command.sh" refusals BENCHES noc-omega-8)
flynn_soak(noc.wave COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/command.sh" wave PACKAGES gtkwave xvfb xauth)
use_benches(omega-8 omega-16 omega-64)
flynn_soak(noc.scaling COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/scaling.sh" ${benches} PACKAGES valgrind time)
flynn_soak(noc.plot COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/command.sh" plot)

foreach(model omega-16 cube-16 crossbar-8 bus-8 hypercube-8 mesh-16)
  flynn_test(noc.stress.${model} BENCH noc-${model} ARGS PACKETS=100000 OUTPUT "^100000 packets arrived")
  flynn_soak(noc.stress.${model} BENCH noc-${model} ARGS PACKETS=10000000 SEED=2 OUTPUT "^10000000 packets arrived")
endforeach()
foreach(topology omega cube crossbar bus hypercube mesh)
  foreach(ports 2 4 32 64)
    flynn_soak(noc.sizes.${topology}-${ports}
               COMMAND "${PROJECT_SOURCE_DIR}/scripts/noc.sh" NOC=${topology} PORTS=${ports} PACKETS=300000)
  endforeach()
endforeach()

flynn_bench(noc-scoreboard SOURCES scoreboard_test.c LIBRARIES noc_driver)
flynn_test(noc.scoreboard.sound BENCH noc-scoreboard)
foreach(fault lost duplicated corrupted reordered interleaved starved)
  flynn_test(noc.scoreboard.${fault} BENCH noc-scoreboard ARGS ${fault} STATUS 126 OUTPUT "^flynn: ${fault}")
endforeach()

foreach(unit omega array)
  flynn_verilate(ice40_${unit} TOP ice40_${unit} RTL "${PROJECT_SOURCE_DIR}/fpga/ice40/ice40.f")  # For `make lint`.
  flynn_soak(ice40.${unit} COMMAND "${PROJECT_SOURCE_DIR}/scripts/ice40.sh" UNIT=${unit} OUTPUT "MHz after routing")
endforeach()
