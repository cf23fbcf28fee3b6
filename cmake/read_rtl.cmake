# Reads the lists of RTL files. A file in the folder FLYNN_RTL stands in for the one of its name,
# unless that is a bench's.

# Appends to the list `result` the sources that `path` names: itself, or those of a .f file.
# The system's own list, flynn.f, ends with whatever else is in FLYNN_RTL.
function(flynn_read_rtl result path)
  cmake_path(NORMAL_PATH path)
  cmake_path(GET path PARENT_PATH folder)
  cmake_path(GET path FILENAME name)
  if(FLYNN_RTL AND EXISTS "${FLYNN_RTL}/${name}" AND NOT folder MATCHES "/(tb|tests)/[a-z_]+$")
    cmake_path(APPEND FLYNN_RTL "${name}" OUTPUT_VARIABLE path)
  endif()
  if(path MATCHES "\\.f$" AND EXISTS "${path}")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${path}")
    file(STRINGS "${path}" lines REGEX "^[^/#]")
    foreach(line ${lines})
      string(REGEX REPLACE "^-F +| *//.*" "" line "${line}")
      flynn_read_rtl(${result} "${folder}/${line}")
    endforeach()
  else()
    list(APPEND ${result} "${path}")
  endif()
  if(FLYNN_RTL AND name STREQUAL "flynn.f")
    file(GLOB added "${FLYNN_RTL}/*.sv" "${FLYNN_RTL}/*.v")
    list(APPEND ${result} ${added})
    list(REMOVE_DUPLICATES ${result})
  endif()
  set(${result} "${${result}}" PARENT_SCOPE)
endfunction()
