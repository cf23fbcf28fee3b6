# The targets flynn::sim and flynn::sim_checked, and flynn_add_program, for Flynn as installed in FLYNN_PREFIX.
include("${CMAKE_CURRENT_LIST_DIR}/libraries.cmake")

foreach(library sim sim_checked)
  list(TRANSFORM flynn_${library}_archives REPLACE ".+" "${FLYNN_PREFIX}/lib/flynn/lib\\0.a")
  add_library(flynn::${library} INTERFACE IMPORTED GLOBAL)
  target_include_directories(flynn::${library} INTERFACE "${FLYNN_PREFIX}/include")
  target_link_libraries(flynn::${library} INTERFACE ${flynn_${library}_archives} ${flynn_${library}_system})
endforeach()
foreach(command flynn flynn-cc)
  add_executable(flynn::${command} IMPORTED GLOBAL)
  set_target_properties(flynn::${command} PROPERTIES IMPORTED_LOCATION "${FLYNN_PREFIX}/bin/${command}")
endforeach()

# flynn_add_program(<name> SOURCES <file>... [FLAGS <flag>...]) builds <name>.elf to run on the model.
function(flynn_add_program name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;FLAGS")
  add_custom_target(${name} ALL BYPRODUCTS ${name}.elf WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}" VERBATIM
                    COMMAND flynn::flynn-cc ${arg_SOURCES} ${arg_FLAGS} -o "${CMAKE_CURRENT_BINARY_DIR}/${name}.elf")
endfunction()
