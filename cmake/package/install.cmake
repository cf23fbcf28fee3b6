# What `make install` and `make package` ship of one configuration. The result can be moved anywhere.
include("${CMAKE_CURRENT_LIST_DIR}/libraries.cmake")
include(CMakePackageConfigHelpers)
set(commands flynn flynn-checked flynn-layout flynn-report)
add_custom_target(installable DEPENDS ${commands} runtime)

# flynn-cc and waves/view.sh look for things beside themselves, so lib/flynn is laid out as a build tree.
foreach(command ${commands})
  install(PROGRAMS $<TARGET_FILE:${command}> DESTINATION lib/flynn)
endforeach()
install(PROGRAMS "${PROJECT_BINARY_DIR}/flynn-cc" DESTINATION lib/flynn)
install(FILES "${PROJECT_BINARY_DIR}/libflynn.a" "${PROJECT_BINARY_DIR}/flynn.ld" DESTINATION lib/flynn)
install(DIRECTORY sw/include DESTINATION lib/flynn/sw)
install(DIRECTORY "${FLYNN_GENERATED}" DESTINATION lib/flynn PATTERN sources.txt EXCLUDE)
foreach(command flynn flynn-checked flynn-cc)
  file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/package/bin")
  file(CREATE_LINK ../lib/flynn/${command} "${PROJECT_BINARY_DIR}/package/bin/${command}" SYMBOLIC)
endforeach()
install(DIRECTORY "${PROJECT_BINARY_DIR}/package/bin" DESTINATION .)

install(DIRECTORY tb/include/flynn "${FLYNN_GENERATED}/flynn" DESTINATION include)
install(DIRECTORY rtl waves examples DESTINATION share/flynn USE_SOURCE_PERMISSIONS)

foreach(library sim sim_checked)
  foreach(archive ${flynn_${library}_archives})
    install(FILES $<TARGET_FILE:${archive}> DESTINATION lib/flynn)
  endforeach()
  list(TRANSFORM flynn_${library}_archives PREPEND -l OUTPUT_VARIABLE archives)
  list(TRANSFORM flynn_${library}_system PREPEND -l OUTPUT_VARIABLE system)
  # pkg-config drops a repeated library.
  string(JOIN " " libraries -Wl,--start-group ${archives} -Wl,--end-group ${system})
  string(REPLACE _ - name flynn-${library})
  configure_file("${CMAKE_CURRENT_LIST_DIR}/flynn.pc.in" package/${name}.pc @ONLY)
  install(FILES "${PROJECT_BINARY_DIR}/package/${name}.pc" DESTINATION lib/pkgconfig)
endforeach()

write_basic_package_version_file(package/flynn-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES cmake/package/flynn-config.cmake cmake/package/targets.cmake cmake/package/libraries.cmake
        "${PROJECT_BINARY_DIR}/package/flynn-config-version.cmake" DESTINATION lib/cmake/flynn)

cmake_path(GET PROJECT_BINARY_DIR FILENAME configuration)
set(CPACK_GENERATOR TGZ)
set(CPACK_PACKAGE_FILE_NAME flynn-${PROJECT_VERSION}-${configuration}-${FLYNN_HOST_ISA})
include(CPack)
