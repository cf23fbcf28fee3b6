# The two models of the whole system: a plain one, and a twin with assertions, probes and tracing.
set(model TOP flynn_top RTL flynn.f)

add_executable(localise EXCLUDE_FROM_ALL tb/tuning/localise.c tb/tuning/liveness.c tb/tuning/members.c)
target_compile_definitions(localise PRIVATE _GNU_SOURCE)

flynn_verilate(flynn_model ${model} TUNED OPTIMISE -O2 PARTS 2)

flynn_verilate(flynn_model_checked ${model} TRACE PARTS 2 FLAGS --assert -DFLYNN_CHECKED)
target_compile_definitions(flynn_model_checked INTERFACE FLYNN_CHECKED)

# A model is mostly bit fields, for which BMI2 has instructions. The C library's loader knows if the host has them.
set(FLYNN_HOST_ISA ${CMAKE_SYSTEM_PROCESSOR})
execute_process(COMMAND /lib64/ld-linux-x86-64.so.2 --help OUTPUT_VARIABLE loader_help ERROR_QUIET)
if(loader_help MATCHES "x86-64-v3 .supported")
  set(FLYNN_HOST_ISA x86-64-v3)
  set(host_options -march=x86-64-v3)
endif()
foreach(target flynn_model flynn_model_checked)
  target_compile_options(${target} PRIVATE "-include${PROJECT_SOURCE_DIR}/tb/tuning/packed_triggers.h" ${host_options})
endforeach()
# A user's RTL may make clocks of its own.
if(NOT FLYNN_RTL AND NOT FLYNN_COVERAGE AND NOT FLYNN_QUICK)
  target_compile_definitions(flynn_model INTERFACE FLYNN_SINGLE_PASS)
endif()
if(NOT FLYNN_QUICK AND NOT FLYNN_COVERAGE)
  include("${CMAKE_CURRENT_LIST_DIR}/profile.cmake")
endif()

add_executable(stepper EXCLUDE_FROM_ALL tests/speed/stepper.c)
target_link_libraries(stepper PRIVATE flynn_sim)
