# The library behind <flynn/sim.h> and the command on top of it, once around each of the two models.
file(GLOB sim_sources CONFIGURE_DEPENDS sim/*.c sim/*.cpp)
list(FILTER sim_sources EXCLUDE REGEX "/plain\\.c$")
file(GLOB checked_sources CONFIGURE_DEPENDS sim/checked/*.c observers/*.c)
file(GLOB command_sources CONFIGURE_DEPENDS command/*.c)

target_compile_options(verilated PRIVATE -include "${CMAKE_CURRENT_SOURCE_DIR}/sim/model_print.h")

add_library(flynn_command OBJECT EXCLUDE_FROM_ALL ${command_sources})
target_include_directories(flynn_command PRIVATE include)
target_compile_definitions(flynn_command PRIVATE _GNU_SOURCE "FLYNN_VERSION=\"${PROJECT_VERSION}\"")

function(add_simulator library command model)
  add_library(${library} STATIC EXCLUDE_FROM_ALL ${sim_sources} ${ARGN})
  target_include_directories(${library} PUBLIC include "${FLYNN_GENERATED}" PRIVATE .)
  target_compile_definitions(${library} PRIVATE _GNU_SOURCE)
  target_link_libraries(${library} PRIVATE ${model} elf jansson fdt m)
  add_executable(${command} EXCLUDE_FROM_ALL)
  target_link_libraries(${command} PRIVATE flynn_command ${library})
endfunction()

add_simulator(flynn_sim flynn flynn_model sim/plain.c)
add_simulator(flynn_sim_checked flynn-checked flynn_model_checked ${checked_sources})
include(reference/library.cmake OPTIONAL)
target_link_libraries(flynn_sim_checked PRIVATE flynn_reference)

# The tools behind `make wave` and `make report`, which read only what a run has written.
add_executable(flynn-layout EXCLUDE_FROM_ALL views/layout.c views/vcd.c views/enums.c views/common.c sim/disassembler.c)
add_executable(flynn-report EXCLUDE_FROM_ALL views/report.c views/chart.c views/common.c)
foreach(tool flynn-layout flynn-report)
  target_include_directories(${tool} PRIVATE .)
  target_compile_definitions(${tool} PRIVATE _GNU_SOURCE)
  target_link_libraries(${tool} PRIVATE jansson m)
endforeach()
