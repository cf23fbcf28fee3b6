# The library behind <flynn/sim.h> and the command on top of it, once around each of the two models.
file(GLOB sim_sources CONFIGURE_DEPENDS sim/*.c sim/*.cpp)
list(FILTER sim_sources EXCLUDE REGEX "/plain\\.c$")
file(GLOB checked_sources CONFIGURE_DEPENDS sim/checked/*.c observers/*.c)
file(GLOB command_sources CONFIGURE_DEPENDS command/*.c)
list(FILTER command_sources EXCLUDE REGEX "/main\\.c$")

target_compile_options(verilated PRIVATE -include "${CMAKE_CURRENT_SOURCE_DIR}/sim/model_print.h")

add_library(flynn_command OBJECT EXCLUDE_FROM_ALL ${command_sources})
target_include_directories(flynn_command PRIVATE include)
target_compile_definitions(flynn_command PRIVATE _GNU_SOURCE "FLYNN_VERSION=\"${PROJECT_VERSION}\"")

add_library(flynn_systemc OBJECT EXCLUDE_FROM_ALL systemc/command.cpp)
target_include_directories(flynn_systemc PRIVATE . include "${FLYNN_GENERATED}")
target_link_libraries(flynn_systemc PUBLIC systemc)

include(reference/library.cmake)

# Also writes <library>.flags, with which a compiler builds a testbench once <library>_whole is built.
function(add_simulator library suffix)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "" "SOURCES;ARCHIVES;LIBRARIES")
  list(APPEND arg_LIBRARIES elf jansson fdt m)
  add_library(${library} STATIC EXCLUDE_FROM_ALL ${sim_sources} ${arg_SOURCES})
  target_include_directories(${library} PUBLIC include "${FLYNN_GENERATED}" PRIVATE .)
  target_compile_definitions(${library} PRIVATE _GNU_SOURCE)
  target_link_libraries(${library} PRIVATE ${arg_ARCHIVES} ${arg_LIBRARIES})

  add_executable(flynn${suffix} EXCLUDE_FROM_ALL command/main.c)
  target_link_libraries(flynn${suffix} PRIVATE flynn_command ${library})
  add_executable(flynn-systemc${suffix} EXCLUDE_FROM_ALL)
  target_link_libraries(flynn-systemc${suffix} PRIVATE flynn_systemc flynn_command ${library})

  add_custom_target(${library}_whole DEPENDS ${library} ${arg_ARCHIVES})
  list(TRANSFORM arg_ARCHIVES REPLACE ".+" "\"$<TARGET_FILE:\\0>\"")
  list(TRANSFORM arg_LIBRARIES PREPEND -l)
  string(JOIN "\n" flags "\"-I${CMAKE_CURRENT_SOURCE_DIR}/include\"" "\"-I${FLYNN_GENERATED}\""
         "\"$<TARGET_FILE:${library}>\"" ${arg_ARCHIVES} ${arg_LIBRARIES} -lstdc++ "")
  file(GENERATE OUTPUT "${PROJECT_BINARY_DIR}/${library}.flags" CONTENT "${flags}")
endfunction()

add_simulator(flynn_sim "" SOURCES sim/plain.c ARCHIVES flynn_model verilated)
if(TARGET flynn_model_training)
  add_simulator(flynn_sim_training -training SOURCES sim/plain.c ARCHIVES flynn_model_training verilated)
endif()
add_simulator(flynn_sim_checked -checked SOURCES ${checked_sources}
              ARCHIVES flynn_model_checked verilated_vcd verilated flynn_reference LIBRARIES mpfr)

# The tools behind `make wave` and `make report`, which read only what a run has written.
add_executable(flynn-layout EXCLUDE_FROM_ALL views/layout.c views/vcd.c views/enums.c views/common.c sim/disassembler.c)
add_executable(flynn-report EXCLUDE_FROM_ALL views/report.c views/chart.c views/common.c)
foreach(tool flynn-layout flynn-report)
  target_include_directories(${tool} PRIVATE .)
  target_compile_definitions(${tool} PRIVATE _GNU_SOURCE)
  target_link_libraries(${tool} PRIVATE jansson m)
endforeach()
