#!/bin/bash
# Unpacks an archive in an empty folder, and uses it as a newcomer would.
#
#   use_package.sh [ARCHIVE]      by default, that of `default`
# shellcheck source=tests/flow/common.sh
source "$FLYNN_ROOT/tests/flow/common.sh"

mkdir unpacked
tar -xf "${1:-$(flynn_make package)}" -C unpacked --strip-components=1
! grep -rIF "$FLYNN_ROOT" unpacked || fail "the archive refers to the checkout"
PATH=$PWD/unpacked/bin:$PATH
export PKG_CONFIG_PATH=$PWD/unpacked/lib/pkgconfig
examples=unpacked/share/flynn/examples

flynn-cc "$FLYNN_ROOT/sw/programs/daxpy.c" -o daxpy.elf
expect 0 'matches the scalar loop' flynn run --check daxpy.elf -- 64

flynn-cc $examples/testbench/squares.c -o squares.elf
for library in flynn-sim flynn-sim-checked; do
    pkgconf --cflags --libs $library | xargs clang-19 $examples/testbench/testbench.c -o testbench
    expect 0 '^sum 385' ./testbench squares.elf
done

flynn-cc $examples/systemc/stamp.c -o stamp.elf
{ pkgconf --cflags --libs flynn-sim && echo -lsystemc; } | xargs clang++-19 $examples/systemc/main.cpp -o platform
expect 0 '^ended at' ./platform stamp.elf

cmake -G Ninja -S $examples/testbench -B project -DCMAKE_C_COMPILER=clang-19 "-DCMAKE_PREFIX_PATH=$PWD/unpacked"
cmake --build project
expect 0 '^sum 385' project/testbench project/squares.elf
