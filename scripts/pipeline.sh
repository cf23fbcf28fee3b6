#!/bin/bash
## Draw a few bare instructions on the textbook pipeline, with warm caches: SRC=snippet.s [KANATA=file]
##   It starts from CONFIG=cray SET="late_alu=off predictor=none". With TEST= or ELF=, it draws a program's
##   timed regions instead: REGION=name FROM=cycle CYCLES=200
# shellcheck source=scripts/lib/common.sh
source "$(dirname "$0")/lib/common.sh"
# shellcheck source=scripts/lib/programs.sh
source "$root/scripts/lib/programs.sh"

options "$program_keys $run_keys KANATA REGION FROM CYCLES" "$@"
for key in FROM CYCLES; do require_number $key; done
require_writable "$KANATA"
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# Assembly without a main is a snippet.
snippet=''
if [[ ${SRC,,} == *.s ]]; then snippet=$(find_input "$SRC") || exit; fi
if [[ $snippet ]] && ! grep -qs '^[[:space:]]*main:' "$snippet"; then
    [[ -f $snippet ]] || refuse "SRC must name a file of instructions, not $SRC"
    CONFIG=${CONFIG:-cray} SET="late_alu=off predictor=none $SET" MAX_CYCLES=${MAX_CYCLES:-100000}
    resolve_configuration
    build_system runtime
    {
        cat "$root/sw/snippet/before.s"
        printf '# 1 "%s"\n' "$(basename "$snippet" | tr -d '"\\\n')"
        sed '1s/^\xef\xbb\xbf//' "$snippet"
        echo
        cat "$root/sw/snippet/after.s"
    } >"$scratch/snippet.s"
    "$tree/flynn-cc" "$scratch/snippet.s" -o "$scratch/snippet.elf" >&2 || refuse "cannot assemble $SRC"
    SRC='' ELF=$scratch/snippet.elf
fi
resolve_configuration
find_program
prepare_run --quiet --pipeline "$scratch/diagram" "--region=$REGION" --from "${FROM:-0}" --for "${CYCLES:-200}" \
    ${KANATA:+--kanata "$KANATA"}

status=0
"${run[@]}" >&2 || status=$?
[[ ! -e $scratch/diagram ]] || sed 's/ *$//' "$scratch/diagram"
((status != 0)) || [[ -s $scratch/diagram ]] || refuse "no instruction ran in that window"
exit $status
