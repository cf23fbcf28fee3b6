# A build tree holds either one configuration of the system (build/<name>: its models, commands and
# bare-metal runtime) or, with FLYNN_SUITES, the tests and unit benches (build/tests).
cmake_minimum_required(VERSION 3.25)
set(CMAKE_C_COMPILER clang-19 CACHE STRING "Host C compiler")
set(CMAKE_CXX_COMPILER clang++-19 CACHE STRING "Host C++ compiler")
project(flynn VERSION 0.1.0 LANGUAGES C CXX)

set(CONFIG default CACHE STRING "A preset of config/parameters.cmake")
set(FLYNN_OVERRIDES "" CACHE STRING "Parameters that differ from the preset, such as TILES=2;LANES=0")
set(FLYNN_SUITES "" CACHE STRING "Folders of tests/ to register, or *")
set(FLYNN_RTL "" CACHE PATH "A folder of RTL files that replace those of the same name, or add to them")
option(FLYNN_QUICK "Compile models without optimisation" OFF)

include(cmake/host.cmake)
include(cmake/configuration.cmake)
include(cmake/verilate.cmake)

set(FLYNN_GENERATED "${PROJECT_BINARY_DIR}/gen")
flynn_generate("${FLYNN_GENERATED}" ${CONFIG} ${FLYNN_OVERRIDES})

if(FLYNN_SUITES)
  enable_testing()
  include(cmake/testing.cmake)
  flynn_add_suites(${FLYNN_SUITES})
else()
  include(cmake/models.cmake)
  add_subdirectory(sw)
  add_subdirectory(fpga/synthesis)
  if(EXISTS "${PROJECT_SOURCE_DIR}/tb/CMakeLists.txt")
    add_subdirectory(tb)
  endif()
endif()
