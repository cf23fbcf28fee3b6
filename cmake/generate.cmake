# Checks one configuration and prints its name, its preset and its overrides.
# With OUT, also turns config/ into config_pkg.sv and flynn/config.h there, and lists the system's RTL
# in sources.txt. -DSET_<setting>=value changes a setting's default.
#
#   cmake [-DOUT=dir] [-DCONFIG=preset] [-DTILES=2 ...] -P cmake/generate.cmake
cmake_minimum_required(VERSION 3.25)
set(config_dir "${CMAKE_CURRENT_LIST_DIR}/../config")

include("${CMAKE_CURRENT_LIST_DIR}/generate/parameters.cmake")
execute_process(COMMAND echo ${name} ${CONFIG} ${overrides})
if(OUT)
  include("${CMAKE_CURRENT_LIST_DIR}/generate/sources.cmake")
  include("${CMAKE_CURRENT_LIST_DIR}/read_rtl.cmake")
  flynn_read_rtl(files "${CMAKE_CURRENT_LIST_DIR}/../rtl/flynn.f")
  list(JOIN files "\n" files)
  file(WRITE "${OUT}/sources.txt" "${OUT}/config_pkg.sv\n${files}\n")
endif()
