include("${PROJECT_SOURCE_DIR}/tb/coherence/benches.cmake")
# `make trace` asks for one bench and no tests.
if(FLYNN_TRACE)
  coherence_bench(classroom ${FLYNN_TRACE})
  return()
endif()
set(here "${CMAKE_CURRENT_SOURCE_DIR}")

# ---- The random tester ----

set(tiny_l2 L2_KIB=4 L2_WAYS=4)
coherence_bench(classroom 4 1)
coherence_bench(tiny 8 2 ${tiny_l2})

set(passed " operations in .* with no violation$")
set(mesi "ordering=rvwmo replacement=lru")
set(msi "ordering=tso replacement=fifo")
set(moesi "ordering=rvwmo replacement=random")
foreach(protocol mesi msi moesi)
  foreach(bench classroom tiny)
    flynn_test(coherence.random.${bench}.${protocol} BENCH tester-${bench}
               ARGS 100000 1 everything "protocol=${protocol} ${${protocol}}" OUTPUT "${passed}")
  endforeach()
endforeach()
foreach(ordering pso sc)
  flynn_test(coherence.random.${ordering} BENCH tester-tiny ARGS 50000 2 everything ordering=${ordering}
             OUTPUT "${passed}")
endforeach()
foreach(directory limited none)
  coherence_bench(${directory} 4 2 ${tiny_l2} DIRECTORY=${directory} LANES=0 ARRAY=0)
  flynn_test(coherence.random.${directory} BENCH tester-${directory} ARGS 50000 3 everything protocol=moesi
             OUTPUT "${passed}")
endforeach()
flynn_test(coherence.clock_gating COMMAND "${here}/clock_gating.sh" BENCHES tester-tiny)

# Each brings about one race, which must happen at least ten times.
function(race name focus operations count)
  flynn_test(coherence.race.${name} BENCH tester-tiny ARGS ${operations} 1 ${focus}
             OUTPUT "^${count}: [0-9]{2,}$" "${passed}")
endfunction()
race(reservations reservations 20000 "fewest successful SCs of any hart")
race(crossed_evictions evictions 150000 "L1 and L2 evictions that crossed")
race(overtaken_write_backs write_backs 150000 "write-backs overtaken by a probe")
race(lost_upgrades upgrades 150000 "upgrades that lost a race")
race(device_beside_refill devices 150000 "device loads beside a refill")

flynn_soak(coherence.planted COMMAND "${here}/planted.sh")

# Twelve benches and three protocols make 102 million operations.
function(soak noc directory millions lines ways)
  set(name ${noc}-${directory})
  coherence_bench(${name} ${lines} ${ways} NOC=${noc} DIRECTORY=${directory} ${ARGN})
  string(LENGTH ${name} seed)
  foreach(protocol mesi msi moesi)
    flynn_soak(coherence.random.${name}.${protocol} BENCH tester-${name}
               ARGS ${millions}000000 ${seed} everything "protocol=${protocol} ${${protocol}}" OUTPUT "${passed}")
  endforeach()
endfunction()
soak(omega    full    6 8  4 ${tiny_l2})
soak(omega    limited 1 8  2 ${tiny_l2} TILES=8 LANES=2)
soak(omega    none    2 4  1 ${tiny_l2})
soak(cube     full    1 4  2 ${tiny_l2} TILES=16 LANES=0 ARRAY=0)
soak(cube     limited 2 4  4 ${tiny_l2})
soak(cube     none    4 16 2 L2_KIB=4 L2_WAYS=1 TILES=2)
soak(crossbar full    4 8  2 L2_KIB=4 L2_WAYS=2 TILES=2 LINE_BYTES=32)
soak(crossbar limited 2 4  2 ${tiny_l2} LINE_BYTES=128 LANES=8)
soak(crossbar none    2 8  8 ${tiny_l2})
soak(bus      full    6 4  2 ${tiny_l2} TILES=1 LANES=0 ARRAY=0)
soak(bus      limited 2 8  1 ${tiny_l2} LANES=1)
soak(bus      none    2 8  2 ${tiny_l2})

# ---- The Murphi model ----

flynn_bench(table-printer TOP table_printer SOURCES table_printer.cpp OPTIMISE -O0
            RTL common/system_pkg.sv cache/coherence_pkg.sv table_printer.sv)
set(murphi BENCHES table-printer PACKAGES rumur COMMAND "${here}/protocol.sh")
flynn_test(coherence.murphi ${murphi} 2 OUTPUT "No error found")
flynn_soak(coherence.murphi.three_caches ${murphi} 3 OUTPUT "No error found")
flynn_test(coherence.murphi.sees_changed_table ${murphi} 2 tables.m "s/step(OWNED, SUPPLY)/step(SHARED, WRITE_BACK)/"
           STATUS 1 OUTPUT "cache_step.PROTOCOL_MOESI, OWNED, ON_SHARE. differs from the RTL")
flynn_soak(coherence.murphi.sees_lost_upgrade ${murphi} 2 protocol.m
           "s/grant_kind(kind, listed)/grant_kind(kind, true)/" STATUS 1 OUTPUT "PERMIT comes only to a cache that has the line")

# ---- Exercises ----

function(exercise_example name about)
  flynn_example(coherence_${name} ABOUT "${about}" COMMAND "${here}/examples.sh" ${name} BENCHES trace-classroom)
endfunction()
exercise_example(directory "Every row of the directory's table, under MSI and MOESI")
exercise_example(three_caches "A read, an upgrade and a displacing write on three caches")
exercise_example(exclusive "Under MESI a write to an Exclusive line sends no message")
exercise_example(miss_classes "Tag, index, offset and one miss of each class, on caches of four lines")
flynn_test(coherence.exercise COMMAND "${here}/exercise.sh" BENCHES trace-classroom)
flynn_soak(coherence.make_trace COMMAND "${PROJECT_SOURCE_DIR}/scripts/trace.sh" "OPS=C1 W 20 5 C0 R 20" WAYS=4 TILES=2
           LINE_BYTES=32 NOC=bus DIRECTORY=none OUTPUT "^2. C0 reads 0020 -> 0005: tag 1, index 0, offset 0")

# ---- Programs on the whole system ----

flynn_example(locks ABOUT "Four locks: spinning on a read makes far less traffic than spinning on an exchange"
              COMMAND "${here}/traffic.sh" locks MODELS default)
flynn_example(false_sharing ABOUT "Counters that share a line, against counters with a line each"
              COMMAND "${here}/traffic.sh" false_sharing MODELS "default CHECK=1")
flynn_example(amdahl ABOUT "Speed-up on p harts with a serial share s" PROGRAM amdahl
              OUTPUT "^ +10% +4 +3.08 +[23]" NOT_OUTPUT " off$")
flynn_example(l2_latency ABOUT "The cost of an L2 hit in the tile's own home and in the others" SOURCES l2_latency.c
              SET prefetch=off)
flynn_example(sixteen_harts ABOUT "A compute-bound loop on sixteen harts" SOAK PROGRAM amdahl CONFIG large ARGS 64000 0
              OUTPUT "^ +0% +16 +16.00 +1[3-6]\\.")

foreach(protocol mesi msi moesi)
  flynn_test(coherence.reservations.${protocol} SOURCES reservations.c HARTS 4 CHECK SET protocol=${protocol}
             OUTPUT "^100 100 100 100 400 $")
endforeach()
flynn_test(coherence.memory_counts COMMAND "${here}/memory_counts.sh" MODELS cray)
flynn_test(coherence.summary PROGRAM daxpy HARTS 4 ARGS 256 OUTPUT "coherence: [0-9]+ messages" "invalidate [1-9]")
flynn_test(coherence.watch PROGRAM false_sharing CHECK ARGS 2 OPTIONS --watch packed
           OUTPUT "H[0-3] -> C[0-3]  INVALIDATE" "WRITE_BACK, now Invalid" "directory: Modified .C3.")
flynn_example(parallel_dgemm ABOUT "A 128 by 128 matrix product on one hart and on four" PROGRAM parallel_dgemm
              OUTPUT "on 4: (3\\.[6-9]|4\\.)")
flynn_test(coherence.daxpy_from_l2 PROGRAM daxpy ARGS 8192 OUTPUT "cycles, [2-4]\\.[0-9]+ FLOP/cycle")
