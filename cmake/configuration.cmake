file(GLOB_RECURSE configuration_sources CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/config/*.cmake"
     "${PROJECT_SOURCE_DIR}/cmake/generate/*.cmake")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${configuration_sources})

# flynn_generate(<folder> [preset] [NAME=value...])
#
# Writes config_pkg.sv and flynn/config.h into the folder. An illegal configuration stops CMake.
function(flynn_generate folder)
  list(TRANSFORM ARGN PREPEND "CONFIG=" REGEX "^[^=]*$")
  list(TRANSFORM ARGN PREPEND -D)
  execute_process(COMMAND "${CMAKE_COMMAND}" "-DOUT=${folder}" ${ARGN} -P "${PROJECT_SOURCE_DIR}/cmake/generate.cmake"
                  OUTPUT_QUIET COMMAND_ERROR_IS_FATAL ANY)
endfunction()
