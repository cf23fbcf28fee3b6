# The benches behind `make noc`: one for each topology and number of ports.
set(noc_folder "${CMAKE_CURRENT_LIST_DIR}")

add_library(noc_driver STATIC EXCLUDE_FROM_ALL)
foreach(part options pattern scoreboard traffic routing drawing textbook distances)
  target_sources(noc_driver PRIVATE "${noc_folder}/${part}.c")
endforeach()
target_include_directories(noc_driver PUBLIC "${noc_folder}")
target_link_libraries(noc_driver PUBLIC jansson)

# noc_bench(<topology> <ports> [wave]) makes noc-<topology>-<ports>[-wave], unless it exists.
function(noc_bench topology ports)
  string(JOIN - name noc ${ARGV})
  if(TARGET ${name})
    return()
  endif()
  # In the order of noc_pkg's enums.
  set(network omega cube crossbar bus hypercube mesh)
  set(single_stage pm2i shuffle illiac ring)
  set(family single_stage)
  if(topology IN_LIST network)
    set(family network)
  endif()
  list(FIND ${family} ${topology} kind)
  if(ARGN)
    set(waves TRACE DEFINES NOC_WAVES FLAGS -DNOC_WAVES)
  endif()
  flynn_bench(${name} TOP ${family}_bench PARAMETERS Ports=${ports} Kind=${kind}
    RTL common/fifo.sv common/arbiter.sv noc/noc.f "${noc_folder}/sharing.vlt" "${noc_folder}/${family}_bench.sv"
    SOURCES "${noc_folder}/${family}_main.c" "${noc_folder}/${family}_model.cpp" LIBRARIES noc_driver
    DEFINES "NOC_NAME=\"${topology}\"" NOC_PORTS=${ports} FLAGS --unroll-count 15 ${waves})
endfunction()
