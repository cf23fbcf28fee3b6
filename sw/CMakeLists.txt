# The `runtime` target: libflynn.a, and flynn-cc, which compiles and links a program for this configuration.
find_program(RISCV_GCC riscv64-unknown-elf-gcc REQUIRED)
find_program(RISCV_CLANG clang-19 REQUIRED)
find_path(PICOLIBC include/picolibc.h PATHS /usr/lib/picolibc/riscv64-unknown-elf REQUIRED)
execute_process(COMMAND "${RISCV_GCC}" -march=rv64imafdc -mabi=lp64d -print-libgcc-file-name OUTPUT_VARIABLE LIBGCC
                OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)

# Zicond is left to CFLAGS, because QEMU 7.2 lacks it and the same ELF file should run there.
set(SCALAR_MARCH rv64gc_zba_zbb_zbs_zicbop)
set(MARCH ${SCALAR_MARCH})
file(READ "${FLYNN_GENERATED}/flynn/config.h" config)
if(NOT config MATCHES "FLYNN_LANES 0" AND config MATCHES "FLYNN_VLEN ([0-9]+)")
  string(APPEND MARCH _v_zvl${CMAKE_MATCH_1}b)
endif()

set(cc "${PROJECT_BINARY_DIR}/flynn-cc")
configure_file(flynn-cc.in "${cc}" @ONLY FILE_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ
               GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)

file(GLOB sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" runtime/*.[cS] lib/*.[cS])
foreach(source ${sources})
  string(REPLACE / _ object "${source}.o")
  # The runtime's C leaves the vector registers alone, so it can run in a trap or with VS off.
  set(flags ${FLYNN_C_WARNINGS} -ffunction-sections)
  if(source MATCHES "^runtime/.*c$")
    list(APPEND flags -march=${SCALAR_MARCH})
  endif()
  add_custom_command(OUTPUT ${object} DEPFILE ${object}.d DEPENDS ${source} "${cc}" VERBATIM
                     COMMAND "${cc}" -c ${flags} -MMD -MF ${object}.d "${CMAKE_CURRENT_SOURCE_DIR}/${source}" -o ${object}
                     COMMENT "Compiling sw/${source}")
  list(APPEND objects ${object})
endforeach()

set(library "${PROJECT_BINARY_DIR}/libflynn.a")
add_custom_command(OUTPUT "${library}" DEPENDS ${objects} VERBATIM
                   COMMAND rm -f libflynn.a
                   COMMAND llvm-ar-19 rcs libflynn.a ${objects}
                   COMMAND mv libflynn.a "${library}")
add_custom_command(OUTPUT "${PROJECT_BINARY_DIR}/flynn.ld" DEPENDS runtime/flynn.ld.in "${FLYNN_GENERATED}/flynn/config.h"
                   COMMAND "${cc}" -E -P -x c "${CMAKE_CURRENT_SOURCE_DIR}/runtime/flynn.ld.in" -o "${PROJECT_BINARY_DIR}/flynn.ld"
                   VERBATIM)
add_custom_target(runtime ALL DEPENDS "${library}" "${PROJECT_BINARY_DIR}/flynn.ld")
