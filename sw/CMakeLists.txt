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

# flynn-cc finds all that it needs beside itself, here and when installed.
file(CREATE_LINK "${CMAKE_CURRENT_SOURCE_DIR}/include" "${CMAKE_CURRENT_BINARY_DIR}/include" SYMBOLIC)
set(cc "${PROJECT_BINARY_DIR}/flynn-cc")
configure_file(flynn-cc.in "${cc}" @ONLY FILE_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ
               GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)

file(GLOB sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" runtime/*.[cS] lib/*.[cS])
if(config MATCHES "FLYNN_ARRAY 0")
  list(FILTER sources EXCLUDE REGEX "^lib/matrix_")
endif()

# add_runtime(<target> <suffix> <source to leave out> [flag...]) makes libflynn<suffix>.a and flynn<suffix>.ld.
function(add_runtime target suffix other_platform)
  list(REMOVE_ITEM sources ${other_platform})
  foreach(source ${sources})
    string(REPLACE / _ object "${source}${suffix}.o")
    # The runtime's C leaves the vector registers alone, so it can run in a trap or with VS off.
    set(flags ${FLYNN_C_WARNINGS} -ffunction-sections ${ARGN})
    if(source MATCHES "^runtime/.*c$")
      list(APPEND flags -march=${SCALAR_MARCH})
    endif()
    add_custom_command(
      OUTPUT ${object} DEPFILE ${object}.d DEPENDS ${source} "${cc}" COMMENT "Compiling sw/${source}" VERBATIM
      COMMAND "${cc}" -c ${flags} -MMD -MF ${object}.d "${CMAKE_CURRENT_SOURCE_DIR}/${source}" -o ${object})
    list(APPEND objects ${object})
  endforeach()

  set(library "${PROJECT_BINARY_DIR}/libflynn${suffix}.a")
  set(script "${PROJECT_BINARY_DIR}/flynn${suffix}.ld")
  add_custom_command(OUTPUT "${library}" DEPENDS ${objects} VERBATIM
                     COMMAND rm -f ${target}.a
                     COMMAND llvm-ar-19 rcs ${target}.a ${objects}
                     COMMAND mv ${target}.a "${library}")
  add_custom_command(
    OUTPUT "${script}" DEPENDS runtime/flynn.ld.in runtime/runtime.h "${FLYNN_GENERATED}/flynn/config.h" VERBATIM
    COMMAND "${cc}" -E -P -x assembler-with-cpp ${ARGN} "${CMAKE_CURRENT_SOURCE_DIR}/runtime/flynn.ld.in"
            -o "${script}")
  add_custom_target(${target} ALL DEPENDS "${library}" "${script}")
endfunction()

add_runtime(runtime "" runtime/board.c)
add_runtime(runtime-board -board runtime/htif.c -DFLYNN_BOARD)
