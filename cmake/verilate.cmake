# Turns RTL into static libraries. Verilator's own CMake package verilates while configuring and
# compiles each small file apart, which takes several times as long.
include("${CMAKE_CURRENT_LIST_DIR}/read_rtl.cmake")
find_program(VERILATOR verilator REQUIRED)
execute_process(COMMAND "${VERILATOR}" --getenv VERILATOR_ROOT OUTPUT_VARIABLE VERILATOR_ROOT
                OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)

if(FLYNN_RTL)
  file(GLOB watched_rtl CONFIGURE_DEPENDS "${FLYNN_RTL}/*")
endif()

function(add_verilator_runtime target)
  list(TRANSFORM ARGN PREPEND "${VERILATOR_ROOT}/include/")
  add_library(${target} STATIC EXCLUDE_FROM_ALL ${ARGN})
  target_include_directories(${target} SYSTEM PUBLIC "${VERILATOR_ROOT}/include" "${VERILATOR_ROOT}/include/vltstd")
  target_compile_options(${target} PRIVATE -w -O1)
endfunction()

add_verilator_runtime(verilated verilated.cpp verilated_threads.cpp verilated_dpi.cpp)
add_verilator_runtime(verilated_vcd verilated_vcd_c.cpp)
if(FLYNN_COVERAGE)
  target_sources(verilated PRIVATE "${VERILATOR_ROOT}/include/verilated_cov.cpp")
endif()
target_link_libraries(verilated PUBLIC pthread)
target_link_libraries(verilated_vcd PUBLIC verilated)

# flynn_verilate(<target> TOP <module> RTL <file>... [CONFIG [preset] [NAME=value...]]
#                [PARAMETERS Name=value...] [FLAGS <verilator flag>...] [TRACE|TUNED] [OPTIMISE -On] [PARTS n])
#
# Makes a static library of the class V<module>, whose users also see <flynn/config.h>. RTL names
# .sv, .vlt and .f files in order, relative to the current folder or to rtl/; config_pkg.sv comes
# first by itself. PARTS is the number of compiler runs that share the code of each cycle. TUNED applies
# tb/tuning/localise.c, after which only ports and public variables can be seen.
function(flynn_verilate target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "TRACE;TUNED" "TOP;OPTIMISE;PARTS" "RTL;CONFIG;PARAMETERS;FLAGS")
  set(folder "${PROJECT_BINARY_DIR}/verilated/${target}")
  set(generated "${FLYNN_GENERATED}")
  if(arg_CONFIG)
    set(generated "${folder}/gen")
    flynn_generate("${generated}" ${arg_CONFIG})
  endif()
  if(FLYNN_QUICK)
    set(arg_OPTIMISE -O0)
  elseif(NOT arg_OPTIMISE)
    set(arg_OPTIMISE -O1)
  endif()
  if(NOT arg_PARTS)
    set(arg_PARTS 1)
  endif()

  set(sources "${generated}/config_pkg.sv")
  foreach(file ${arg_RTL})
    cmake_path(ABSOLUTE_PATH file OUTPUT_VARIABLE path)
    if(NOT EXISTS "${path}")
      set(path "${PROJECT_SOURCE_DIR}/rtl/${file}")
    endif()
    flynn_read_rtl(sources "${path}")
  endforeach()
  list(REMOVE_DUPLICATES sources)
  # Relative names keep the checkout's place, and any spaces in it, out of the generated code.
  foreach(path "${folder}" ${sources})
    cmake_path(RELATIVE_PATH path BASE_DIRECTORY "${PROJECT_SOURCE_DIR}")
    list(APPEND relative "${path}")
  endforeach()

  list(TRANSFORM arg_PARAMETERS PREPEND -G)
  set(runtime verilated)
  if(arg_TRACE)
    list(APPEND arg_FLAGS --trace --trace-structs)
    set(runtime verilated_vcd)
  endif()
  foreach(part RANGE 1 ${arg_PARTS})
    list(APPEND fast "${folder}/fast_${part}.cpp")
  endforeach()

  # `make lint` reads one list of arguments for each top module of the benches.
  list(SUBLIST relative 1 -1 lint_sources)
  string(JOIN "\n" lint_arguments --top-module ${arg_TOP} ${arg_PARAMETERS} ${arg_FLAGS} ${lint_sources})
  file(WRITE "${PROJECT_BINARY_DIR}/lint/${arg_TOP}" "${lint_arguments}\n")

  list(GET relative 0 relative_folder)
  if(FLYNN_COVERAGE)
    # Verilator 5.006 splits a count from the call that decides it. A random power-up would reach lines by chance.
    list(APPEND arg_FLAGS --coverage-line -fno-split --x-initial 0)
    # A point need only say that it was reached, which is many times quicker than an atomic count.
    set(rewrite COMMAND sed -i -e "/ CONSTRUCTORS/i coverage_writer writer{_vm_contextp__}$<SEMICOLON>"
        "${folder}/V${arg_TOP}__Syms.h"
        COMMAND find "${folder}" -name "*.cpp" -exec sed -i "s/fetch_add(1,/store(1,/" {} +)
    set(prelude "-include${PROJECT_SOURCE_DIR}/tb/tuning/coverage_writer.h")
  elseif(arg_TUNED AND NOT FLYNN_QUICK)
    # A variable that two halves of a split function share could not be local.
    list(APPEND arg_FLAGS --output-split-cfuncs 1000000)
    set(rewrite COMMAND localise "${relative_folder}/V${arg_TOP}"
                COMMAND sh -c "sed -nf tb/tuning/single_pass.sed \"$0\"/*root__DepSet*[0-9].cpp >\"$0/passes.inc\""
                        "${relative_folder}")
    set(tuner localise "${PROJECT_SOURCE_DIR}/tb/tuning/single_pass.sed")
  endif()

  if(FLYNN_RTL)
    list(APPEND prelude "-include${PROJECT_SOURCE_DIR}/tb/tuning/planted_fault.h")
  endif()

  # Files of an earlier run would be taken for this one's.
  add_custom_command(
    OUTPUT ${fast} "${folder}/slow.cpp" "${folder}/V${arg_TOP}.h"
    COMMAND find "${folder}" -maxdepth 1 -name "*.cpp" -delete
    COMMAND "${VERILATOR}" --cc --top-module ${arg_TOP} -O3 -fno-dfg --x-initial unique --no-skip-identical
            --no-MMD -Wno-fatal -Wno-lint -Wno-style ${arg_PARAMETERS} ${arg_FLAGS} --Mdir ${relative}
    ${rewrite}
    COMMAND "${CMAKE_COMMAND}" "-DFOLDER=${folder}" -DPREFIX=V${arg_TOP} -DPARTS=${arg_PARTS}
            -P cmake/join_verilated.cmake
    DEPENDS ${sources} ${tuner} "${PROJECT_SOURCE_DIR}/cmake/join_verilated.cmake"
    WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
    COMMENT "Verilating ${target}"
    VERBATIM)

  add_library(${target} STATIC EXCLUDE_FROM_ALL ${fast} "${folder}/slow.cpp")
  set_source_files_properties(${fast} PROPERTIES COMPILE_OPTIONS "${arg_OPTIMISE}")
  set_source_files_properties("${folder}/slow.cpp" PROPERTIES COMPILE_OPTIONS -O0)
  target_compile_options(${target} PRIVATE -w -fbracket-depth=4096 ${prelude})
  target_include_directories(${target} SYSTEM PUBLIC "${folder}")
  target_include_directories(${target} PUBLIC "${generated}")
  target_link_libraries(${target} PUBLIC ${runtime})
endfunction()
