#!/bin/bash
## Build your own C or SystemC testbench and run it with a program's path: TB=bench.c TEST=daxpy CHECK=1 TBFLAGS=...
# shellcheck source=scripts/lib/common.sh
source "$(dirname "$0")/lib/common.sh"
# shellcheck source=scripts/lib/programs.sh
source "$root/scripts/lib/programs.sh"

options "$program_keys TB TBFLAGS ARGS CHECK" "$@"
[[ $TB ]] || refuse "name a testbench with TB=, such as examples/testbench/testbench.c"
bench=$(find_input "$TB") || exit
split_words flags "$TBFLAGS"
split_words arguments "$ARGS"
resolve_configuration
if [[ $TEST$SRC$ELF ]]; then
    find_program
    compile_program
    arguments=("$elf" "${arguments[@]}")
fi

compiler=(clang-19)
if [[ $bench != *.c ]]; then
    need libsystemc-dev
    compiler=(clang++-19 -std=gnu++17)
    flags+=(-lsystemc)
fi
library=flynn_sim
if is_on CHECK; then library=flynn_sim_checked; fi
build_system "$library"_whole
mkdir -p "$tree/testbenches"
binary=$tree/testbenches/$(basename "${bench%.*}")-$(cksum <<<"$bench $library $TBFLAGS" | cut -d' ' -f1)
"${compiler[@]}" -O1 -g -Wall -fuse-ld=lld-19 "$bench" "@$tree/$library.flags" "${flags[@]}" -o "$binary.$$" >&2 ||
    refuse "cannot compile $TB"
mv "$binary.$$" "$binary"
exec "$binary" "${arguments[@]}"
