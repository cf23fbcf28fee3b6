# The random tester and the program behind `make trace`, around the memory system without its cores.
set(coherence_folder "${CMAKE_CURRENT_LIST_DIR}")

# coherence_bench(<name> <lines> <ways> <NAME=value>...) makes tester-<name> and trace-<name>, whose
# data caches have that many lines and ways.
function(coherence_bench name lines ways)
  set(bench coherence-${name})
  flynn_verilate(${bench}_rtl TOP coherence_bench CONFIG L1I_KIB=1 ${ARGN}
    PARAMETERS CacheLines=${lines} CacheWays=${ways} FLAGS --assert -DFLYNN_CHECKED -DFLYNN_JITTER
    RTL common/common.f noc/noc.f cache/home.f cache/l1.f "${coherence_folder}/bench.f")

  set(shared bench.c ledger.c stop.c model.cpp ../observers/transaction.c
             ../sim/failure.c ../sim/memory_port.c ../sim/ram.c ../sim/settings.c)
  set(tester tester_main.c oracle.c random_hart.c random_atomics.c random_rows.c guests.c)
  set(trace trace_main.c exercise.c ../observers/miss_classifier.c)
  foreach(list shared tester trace)
    list(TRANSFORM ${list} PREPEND "${coherence_folder}/")
  endforeach()
  add_library(${bench} STATIC EXCLUDE_FROM_ALL ${shared})
  target_include_directories(${bench} PUBLIC "${coherence_folder}/../include")
  target_compile_definitions(${bench} PUBLIC BENCH_LINES=${lines} BENCH_WAYS=${ways})
  target_link_libraries(${bench} PUBLIC ${bench}_rtl jansson)
  # The linker drops the wrappers of probes that only a core calls.
  target_compile_options(${bench}_rtl PRIVATE -ffunction-sections)
  target_link_options(${bench} PUBLIC -Wl,--gc-sections)
  # The bench's own <flynn/config.h> must come before the tree's.
  set(includes "$<TARGET_PROPERTY:${bench}_rtl,INTERFACE_INCLUDE_DIRECTORIES>")
  flynn_bench(tester-${name} SOURCES ${tester} LIBRARIES ${bench} INCLUDES ${includes})
  flynn_bench(trace-${name} SOURCES ${trace} LIBRARIES ${bench} INCLUDES ${includes})
endfunction()
