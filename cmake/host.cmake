# How host C and C++ are compiled.
set(CMAKE_C_STANDARD 11)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")

set(FLYNN_C_WARNINGS -Wall -Wextra -Wstrict-prototypes -Werror)
add_compile_options(-O2 ${FLYNN_C_WARNINGS})
add_link_options(-fuse-ld=lld-19)

# Paths are hashed relative to the checkout, so that checkouts share one cache. Verilated sources
# are seconds old when they are compiled, which ccache would otherwise distrust.
find_program(CCACHE ccache REQUIRED)
set(CMAKE_C_COMPILER_LAUNCHER env "CCACHE_BASEDIR=${PROJECT_SOURCE_DIR}" CCACHE_NOHASHDIR=1
    "CCACHE_SLOPPINESS=include_file_mtime,include_file_ctime" "${CCACHE}")
set(CMAKE_CXX_COMPILER_LAUNCHER ${CMAKE_C_COMPILER_LAUNCHER})
