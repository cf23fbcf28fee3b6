#!/bin/bash
## The same run, with a web page of where its cycles went; prints the page's path: OUT=page.html
# shellcheck source=scripts/lib/common.sh
source "$(dirname "$0")/lib/common.sh"
# shellcheck source=scripts/lib/programs.sh
source "$root/scripts/lib/programs.sh"

options "$program_keys $run_keys OUT" "$@"
require_writable "$OUT"
resolve_configuration
find_program
need gnuplot-nox
scratch=$(mktemp -d)
trap 'rm -rf "$scratch" "${page-}.$$"' EXIT
STATS=${STATS:-$scratch/statistics.json}
simulator_options --profile
compile_program
# Only the checked model classes misses.
build_system flynn-checked flynn-report
mkdir -p "$tree/reports"
page=${OUT:-$tree/reports/$(basename "$elf" .elf).html}
title=${TEST:-$(basename "${SRC:-$ELF}")}

status=0
trap : INT
"$tree/flynn-checked" run "${extra[@]}" "$elf" -- "${arguments[@]}" >&2 || status=$?
((status != 125)) || exit $status
"$tree/flynn-report" "$STATS" "$title" >"$page.$$"
mv "$page.$$" "$page"
realpath "$page"
exit $status
