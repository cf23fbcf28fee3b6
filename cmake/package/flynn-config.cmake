# What find_package(flynn) reads.
if(NOT TARGET flynn::sim)
  get_filename_component(FLYNN_PREFIX "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)
  include("${CMAKE_CURRENT_LIST_DIR}/targets.cmake")
endif()
