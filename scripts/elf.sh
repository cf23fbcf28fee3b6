#!/bin/bash
## Compile a program without running it, and print the path of its ELF file
# shellcheck source=scripts/lib/common.sh
source "$(dirname "$0")/lib/common.sh"
# shellcheck source=scripts/lib/programs.sh
source "$root/scripts/lib/programs.sh"

options "$program_keys" "$@"
resolve_configuration
find_program
compile_program
echo "$elf"
