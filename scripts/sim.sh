#!/bin/bash
## Build and run a program: TEST=daxpy, SRC="a.c b.S" CFLAGS=..., or ELF=path
##   CONFIG=cray TILES=2 ...   SET="chaining=off"   HARTS=4 ARGS="..." CHECK=1 WAVE=1 STATS=file.json SIM=systemc
# shellcheck source=scripts/lib/common.sh
source "$(dirname "$0")/lib/common.sh"
# shellcheck source=scripts/lib/programs.sh
source "$root/scripts/lib/programs.sh"

options "$program_keys $run_keys WAVE SIM" "$@"
resolve_configuration
find_program
wave=()
if is_on WAVE; then
    mkdir -p "$tree/waves"
    wave=(--wave "$tree/waves/$(basename "$elf" .elf).vcd")
fi
prepare_run "${wave[@]}"
exec "${run[@]}"
