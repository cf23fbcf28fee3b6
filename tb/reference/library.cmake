# The target `flynn_reference`: the reference model and lockstep, as a static library.
include_guard(GLOBAL)

file(GLOB reference_sources CONFIGURE_DEPENDS "${CMAKE_CURRENT_LIST_DIR}/*.c")
add_library(flynn_reference STATIC EXCLUDE_FROM_ALL ${reference_sources})
set_target_properties(flynn_reference PROPERTIES POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden)
target_include_directories(flynn_reference PUBLIC "${CMAKE_CURRENT_LIST_DIR}" "${FLYNN_GENERATED}")
target_link_libraries(flynn_reference PUBLIC mpfr m)
