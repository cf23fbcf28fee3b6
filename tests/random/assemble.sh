#!/bin/sh
# assemble.sh GENERATED PROGRAM.S PROGRAM.elf: GENERATED is the folder that holds flynn/config.h.
# The attributes name no extension, so that a model without a vector unit accepts a program that needs none.
set -eu
base=$(sed -n 's/^#define FLYNN_RAM_BASE //p' "$1/flynn/config.h")
exec clang-19 --target=riscv64-unknown-elf -march=rv64gcv_zba_zbb_zbs_zicond -mno-relax -mno-default-build-attributes \
    -nostdlib -fuse-ld=lld-19 -I"$(dirname "$0")" -I"$1" "-Wl,-N,-Ttext=$base" "$2" -o "$3"
