# Flynn inside another CMake project. It is built apart, with its own compiler and flags, and
# installed into that project's build tree, which then sees the targets of an installed Flynn.
set(FLYNN_OPTIONS "" CACHE STRING "Options of Flynn's `make install`, such as CONFIG=cray;LANES=2")
set(FLYNN_PREFIX "${CMAKE_CURRENT_BINARY_DIR}/prefix")
file(MAKE_DIRECTORY "${FLYNN_PREFIX}/include")
include("${CMAKE_CURRENT_LIST_DIR}/targets.cmake")

set(archives ${flynn_sim_archives} ${flynn_sim_checked_archives})
list(REMOVE_DUPLICATES archives)
add_custom_target(flynn ALL BYPRODUCTS ${archives} USES_TERMINAL VERBATIM
                  COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/scripts/install.sh" "PREFIX=${FLYNN_PREFIX}" ${FLYNN_OPTIONS})
foreach(target sim sim_checked flynn flynn-cc)
  add_dependencies(flynn::${target} flynn)
endforeach()
