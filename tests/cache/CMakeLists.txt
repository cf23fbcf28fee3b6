set(here "${CMAKE_CURRENT_SOURCE_DIR}")

# ---- Geometries, on the memory system without its core ----

include("${PROJECT_SOURCE_DIR}/tb/coherence/benches.cmake")

# Each is named <lines>-<ways>-<bytes in a line>.
function(use_geometries)
  foreach(name ${ARGN})
    string(REPLACE - ";" sizes ${name})
    list(POP_BACK sizes line_bytes)
    if(NOT TARGET trace-${name})
      coherence_bench(${name} ${sizes} LINE_BYTES=${line_bytes} TILES=1 LANES=0 ARRAY=0 NOC=bus L2_KIB=16)
    endif()
  endforeach()
  list(TRANSFORM ARGN PREPEND trace-)
  set(benches BENCHES ${ARGN} PARENT_SCOPE)
endfunction()

function(geometry_example name about)
  use_geometries(${ARGN})
  flynn_example(cache_${name} ABOUT "${about}" COMMAND "${here}/geometry.sh" ${name} ${benches})
endfunction()

geometry_example(address "Tag, index and offset bits of a 4 KiB direct-mapped cache" 64-1-64)
geometry_example(associativity "More ways remove conflict misses, and no others" 16-1-64 16-4-64 16-16-64)
geometry_example(replacement "LRU, FIFO and random replacement on the textbook's reference string" 16-4-64)
geometry_example(line_length "Longer lines help a stream and hurt scattered access" 32-4-32 16-4-64 8-4-128)

foreach(name 16-16-64 32-4-32 8-4-128)
  flynn_test(cache.random.${name} BENCH tester-${name} ARGS 50000 1 everything OUTPUT "with no violation$")
endforeach()

# ---- Programs on the whole system ----

function(program_example name about model)
  flynn_example(${name} ABOUT "${about}" COMMAND "${here}/programs.sh" ${name} MODELS "${model}")
endfunction()

program_example(access_time "Hit time + miss rate x miss penalty, through both levels, against a pointer chase" default)
program_example(blocking "Loop interchange and blocking cut a matrix product's misses" default)
program_example(miss_classes "A program for each class of miss, and padding against false sharing" "default CHECK=1")
program_example(ordering "Which pairs of accesses may swap under sc, tso, pso and rvwmo" default)

flynn_test(cache.overlap SOURCES overlap.c SET prefetch=off)
flynn_test(cache.counters COMMAND "${here}/programs.sh" counters MODELS default)
foreach(protocol mesi msi moesi)
  flynn_test(cache.races.${protocol} SOURCES races.c HARTS 4 CHECK SET protocol=${protocol} memory_jitter=on
             OPTIONS --max-cycles 500000 OUTPUT "^7 races passed$")
endforeach()

set(clean "^No forbidden outcome was seen$")
foreach(ordering rvwmo pso tso sc)
  flynn_test(cache.litmus.${ordering} PROGRAM litmus SET ordering=${ordering} ARGS ${ordering} 16 OUTPUT "${clean}"
             NOT_OUTPUT needs)
  foreach(protocol mesi msi moesi)
    flynn_soak(cache.litmus.${ordering}.${protocol} PROGRAM litmus CHECK
               SET ordering=${ordering} protocol=${protocol} memory_jitter=on ARGS ${ordering} 256 OUTPUT "${clean}")
  endforeach()
endforeach()
flynn_test(cache.litmus.lockstep PROGRAM litmus CHECK ARGS rvwmo 16 SB MP CoRR OUTPUT "${clean}")
flynn_test(cache.litmus.sees_reordering PROGRAM litmus SET ordering=tso ARGS sc 32 SB STATUS 1 OUTPUT "FORBIDDEN")
flynn_test(cache.litmus.unknown_test PROGRAM litmus ARGS sc 16 XY STATUS 2 OUTPUT "unknown test 'XY', choose from: SB")
flynn_test(cache.litmus.one_hart PROGRAM litmus HARTS 1 STATUS 2 OUTPUT "at least two harts")
