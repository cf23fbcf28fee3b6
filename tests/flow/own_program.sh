#!/bin/bash
# A user's program runs from any folder, however it was saved, and only its output is on standard output.
# shellcheck source=tests/flow/common.sh
source "$FLYNN_ROOT/tests/flow/common.sh"

mkdir "my work's"
cd "my work's"
printf '\xef\xbb\xbf#include <stdio.h>\r\nint twice(int);\r\nint main(int argc, char **argv) {\r\n%s\r\n}' \
    'printf("%d %.2f [%s]\n", twice(SEVEN), argc / 4.0, argv[1]); return argc - 2;' >"main file.c"
printf '.globl twice\r\ntwice: add a0, a0, a0\r\nret' >twice.S
program=(CONFIG=cray "SRC='main file.c' twice.S" CFLAGS=-DSEVEN=7)

# shellcheck disable=SC2016  # It must arrive as written.
text='$(date) `x` ;*'
expect 0 '' flynn_make sim "${program[@]}" "ARGS='$text'" "STATS=$PWD/the stats.json"
[[ $(<out) == "14 0.50 [$text]" ]] || fail "standard output is: $(<out)"
holds "the stats.json" '.exit_code == 0 and .config.CONFIG == "cray"'
expect 1 '' flynn_make sim "${program[@]}" "ARGS=a b"
expect 124 'limit of 100 cycles' flynn_make sim "${program[@]}" MAX_CYCLES=100
expect 0 '' flynn_make sim "${program[@]}" ARGS=a STATS=beside.json
[[ -s beside.json ]] || fail "a relative STATS is not where the user stands"

# An edit is never missed, and a failed compile does not run the program before it.
sed -i 's/add a0, a0, a0/slli a0, a0, 2/' twice.S
expect 0 '^28 ' flynn_make sim "${program[@]}" ARGS=a
cp "$(flynn_make elf "${program[@]}")" "ready made.elf"
printf '\nnonsense\n' >>twice.S
expect 125 'cannot compile' flynn_make sim "${program[@]}" ARGS=a
expect 0 '^28 ' make -sC "$FLYNN_ROOT" sim CONFIG=cray "ELF=ready made.elf" ARGS=a

expect 0 '^1 of 1 passed' flynn_make suite CONFIG=cray DIR=. ARGS=a
expect 1 '^FAILED ready made.elf: status 1' flynn_make suite CONFIG=cray DIR=. "ARGS=a b"
