# This testbench as a project of its own. It uses an installed Flynn, or builds the one at FLYNN_URL.
cmake_minimum_required(VERSION 3.25)
project(testbench C)

if(FLYNN_URL)
  include(FetchContent)
  FetchContent_Declare(flynn GIT_REPOSITORY "${FLYNN_URL}" GIT_TAG origin/HEAD)
  FetchContent_MakeAvailable(flynn)
else()
  find_package(flynn REQUIRED)
endif()

add_executable(testbench testbench.c)
target_link_libraries(testbench PRIVATE flynn::sim)
flynn_add_program(squares SOURCES squares.c)
