include("${PROJECT_SOURCE_DIR}/tb/coherence/benches.cmake")
# `make trace` asks for one bench and no tests.
if(FLYNN_TRACE)
  coherence_bench(classroom ${FLYNN_TRACE})
  return()
endif()
set(here "${CMAKE_CURRENT_SOURCE_DIR}")

# ---- The random tester ----

set(tiny_l2 L2_KIB=4 L2_WAYS=2)
coherence_bench(classroom 4 1)
coherence_bench(tiny 8 2 ${tiny_l2})

# ---- The Murphi model ----

flynn_bench(table-printer TOP table_printer SOURCES table_printer.cpp OPTIMISE -O0
            RTL common/system_pkg.sv cache/coherence_pkg.sv table_printer.sv)
set(murphi BENCHES table-printer PACKAGES rumur COMMAND "${here}/protocol.sh")
flynn_test(coherence.murphi ${murphi} 2 OUTPUT "No error found")
flynn_soak(coherence.murphi.three_caches ${murphi} 3 OUTPUT "No error found")
flynn_test(coherence.murphi.sees_changed_table ${murphi} 2 tables.m "s/step(OWNED, SUPPLY)/step(SHARED, WRITE_BACK)/"
           STATUS 1 OUTPUT "cache_step.PROTOCOL_MOESI, OWNED, ON_SHARE. differs from the RTL")
flynn_soak(coherence.murphi.sees_lost_upgrade ${murphi} 2 protocol.m "s/grant_kind(kind, listed)/grant_kind(kind, true)/"
           STATUS 1 OUTPUT "PERMIT comes only to a cache that has the line")
