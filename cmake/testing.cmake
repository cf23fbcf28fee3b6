# What the folders of tests/ use to register unit benches, tests, soak jobs and examples.
#
# Each of the last three becomes a job: a script in the tree's jobs/ folder that can be run alone,
# and a CTest test, labelled with its kind, whose fixtures build the benches and models it needs.

# flynn_bench(<name> SOURCES <file>... [LIBRARIES ...] [DEFINES ...] [INCLUDES ...] <as flynn_verilate>)
#
# An executable around RTL with its assertions on. Without TOP it is a plain host program.
function(flynn_bench name)
  set(verilate_keys TOP RTL CONFIG PARAMETERS FLAGS OPTIMISE PARTS)
  cmake_parse_arguments(PARSE_ARGV 1 arg "TRACE" "" "SOURCES;LIBRARIES;DEFINES;INCLUDES;${verilate_keys}")
  add_executable(${name} ${arg_SOURCES})
  target_compile_definitions(${name} PRIVATE ${arg_DEFINES})
  target_include_directories(${name} PRIVATE . ${arg_INCLUDES})
  target_link_libraries(${name} PRIVATE ${arg_LIBRARIES} m)
  if(NOT arg_TOP)
    target_include_directories(${name} PRIVATE "${FLYNN_GENERATED}")
    return()
  endif()
  list(APPEND arg_FLAGS --assert)
  foreach(key ${verilate_keys})
    if(arg_${key})
      list(APPEND forwarded ${key} ${arg_${key}})
    endif()
  endforeach()
  if(arg_TRACE)
    list(APPEND forwarded TRACE)
  endif()
  flynn_verilate(${name}_rtl ${forwarded})
  target_link_libraries(${name} PRIVATE ${name}_rtl)
endfunction()

# Appends the words, quoted for the shell, to the string `result`.
function(append_quoted result)
  foreach(word IN LISTS ARGN)
    string(REPLACE "'" "'\\''" word "${word}")
    string(APPEND ${result} " '${word}'")
  endforeach()
  set(${result} "${${result}}" PARENT_SCOPE)
endfunction()

# Makes the current job wait for the command, which runs once however many jobs need it.
macro(require_build fixture)
  get_property(known GLOBAL PROPERTY build.${fixture})
  if(NOT known)
    set_property(GLOBAL PROPERTY build.${fixture} ON)
    add_test(NAME build.${fixture} COMMAND ${ARGN})
    set_tests_properties(build.${fixture} PROPERTIES FIXTURES_SETUP ${fixture} TIMEOUT 3600)
  endif()
  list(APPEND fixtures ${fixture})
  append_quoted(builds ${ARGN})
  string(APPEND builds " || exit\n")
endmacro()

function(add_job kind name)
  cmake_parse_arguments(PARSE_ARGV 2 arg "CHECK" "PROGRAM;BENCH;HARTS;STATUS;TIMEOUT;ABOUT"
                        "SOURCES;CFLAGS;CONFIG;SET;OPTIONS;ARGS;COMMAND;BENCHES;MODELS;PACKAGES;OUTPUT;NOT_OUTPUT")
  if(arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "${name}: unknown arguments ${arg_UNPARSED_ARGUMENTS}")
  endif()
  set(scripts "${PROJECT_SOURCE_DIR}/scripts")
  set(job "${PROJECT_BINARY_DIR}/jobs/${kind}/${name}")

  if(arg_BENCH)
    list(APPEND arg_BENCHES ${arg_BENCH})
    append_quoted(command "${PROJECT_BINARY_DIR}/${arg_BENCH}" ${arg_ARGS})
  elseif(arg_COMMAND)
    append_quoted(command ${arg_COMMAND} ${arg_ARGS})
  else()
    string(JOIN " " model ${arg_CONFIG})
    if(arg_CHECK)
      string(APPEND model " CHECK=1")
    endif()
    list(APPEND arg_MODELS "${model} ")
    separate_arguments(model)
    list(TRANSFORM model PREPEND "CONFIG=" REGEX "^[^=]*$")
    list(TRANSFORM arg_SOURCES PREPEND "${CMAKE_CURRENT_SOURCE_DIR}/" REGEX "^[^/]")
    if(arg_SOURCES)
      list(PREPEND arg_CFLAGS ${FLYNN_C_WARNINGS})
    endif()
    foreach(key SOURCES CFLAGS OPTIONS ARGS)
      append_quoted(${key}_text ${arg_${key}})
    endforeach()
    list(JOIN arg_SET " " settings)
    append_quoted(command "${scripts}/sim.sh" ${model} "TEST=${arg_PROGRAM}" "SRC=${SOURCES_text}"
                  "CFLAGS=${CFLAGS_text}" "SET=${settings}" "HARTS=${arg_HARTS}" "OPTIONS=${OPTIONS_text}"
                  "ARGS=${ARGS_text}")
  endif()

  if(arg_PACKAGES)
    string(JOIN "+" packages ${arg_PACKAGES})
    require_build(packages.${packages} "${scripts}/lib/call.sh" need ${arg_PACKAGES})
  endif()
  foreach(bench ${arg_BENCHES})
    require_build(${bench} "${scripts}/lib/call.sh" build_targets "${PROJECT_BINARY_DIR}" ${bench})
  endforeach()
  foreach(model ${arg_MODELS})
    separate_arguments(model)
    if(NOT model MATCHES "^[a-z]")
      list(PREPEND model default)
    endif()
    string(JOIN "-" label ${model})
    list(TRANSFORM model PREPEND "CONFIG=" AT 0)
    require_build(${label} "${scripts}/model.sh" ${model})
  endforeach()

  if(NOT arg_TIMEOUT)
    set(limits_test 300)
    set(limits_example 900)
    set(limits_soak 86400)
    set(arg_TIMEOUT ${limits_${kind}})
  endif()
  append_quoted(expect "${scripts}/lib/expect.sh" --seconds ${arg_TIMEOUT})
  if(DEFINED arg_STATUS)
    append_quoted(expect --status ${arg_STATUS})
  endif()
  foreach(pattern IN LISTS arg_OUTPUT)
    append_quoted(expect --output "${pattern}")
  endforeach()
  foreach(pattern IN LISTS arg_NOT_OUTPUT)
    append_quoted(expect --not-output "${pattern}")
  endforeach()
  append_quoted(root "FLYNN_ROOT=${PROJECT_SOURCE_DIR}" "FLYNN_BENCHES=${PROJECT_BINARY_DIR}")
  append_quoted(scratch "${PROJECT_BINARY_DIR}/scratch/${kind}/${name}")

  # CTest's fixtures have done the builds already.
  file(GENERATE OUTPUT "${job}" CONTENT "#!/bin/sh
## ${arg_ABOUT}
export${root}
if [ \"$1\" != --built ]; then
${builds} :
fi
mkdir -p${scratch} && cd${scratch} && exec${expect} --${command}
" FILE_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE)
  if(NOT kind STREQUAL test)
    string(PREPEND name ${kind}.)
  endif()
  add_test(NAME ${name} COMMAND "${job}" --built)
  set_tests_properties(${name} PROPERTIES LABELS "${kind};${example_label}" FIXTURES_REQUIRED "${fixtures}")
endfunction()

# flynn_test(<name> <what> [ARGS ...] [STATUS n] [OUTPUT regex...] [NOT_OUTPUT regex...] [TIMEOUT s]
#            [PACKAGES <Debian package>...])
#
# <what> is one of
#   PROGRAM <name in sw/programs> or SOURCES <file>..., run as by `make sim`, with
#     [CONFIG [preset] [NAME=value...]] [SET key=value...] [HARTS n] [CHECK] [CFLAGS ...] [OPTIONS ...]
#   BENCH <bench>
#   COMMAND <word>... [BENCHES <bench>...] [MODELS "preset [NAME=value...] [CHECK=1]"...]
#
# The job passes if it ends with STATUS (0) and each extended regular expression of OUTPUT matches a
# line of its standard output or error. It runs in a scratch folder of its own, with the checkout in
# $FLYNN_ROOT and the benches in $FLYNN_BENCHES.
function(flynn_test name)
  add_job(test ${ARGV})
endfunction()

# flynn_soak(<name> <as flynn_test>): a job of `make soak`.
function(flynn_soak name)
  add_job(soak ${ARGV})
endfunction()

# flynn_example(<name> ABOUT <one line> [SOAK] <as flynn_test>)
#
# `make example NAME=<name>` shows its output. It is also a job of `make test`, or of `make soak`.
function(flynn_example name)
  set(example_label test)
  if(SOAK IN_LIST ARGV)
    list(REMOVE_ITEM ARGV SOAK)
    set(example_label soak)
  endif()
  add_job(example ${ARGV})
endfunction()

function(flynn_add_suites)
  file(REMOVE_RECURSE "${PROJECT_BINARY_DIR}/jobs" "${PROJECT_BINARY_DIR}/lint")
  list(TRANSFORM ARGN REPLACE "(.+)" "${PROJECT_SOURCE_DIR}/tests/\\1/CMakeLists.txt")
  file(GLOB suites CONFIGURE_DEPENDS ${ARGN})
  foreach(suite ${suites})
    cmake_path(GET suite PARENT_PATH folder)
    add_subdirectory("${folder}")
  endforeach()
endfunction()
