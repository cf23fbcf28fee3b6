# shellcheck shell=bash
# Prints an example's rows. A row that fails does not stop the rest, but fails the script.
set -euo pipefail
differences=0
trap '(($? == 0 && differences == 0)) || exit 1' EXIT

# row TITLE EXPECTED MEASURED [CONDITION]: the two must be equal, or else meet a condition in jq's language.
row() {
    local verdict=
    if (($# > 3)); then jq -en "$4" >/dev/null; else [[ $2 == "$3" ]]; fi || verdict='  DIFFERS'
    [[ -z $verdict ]] || ((++differences))
    printf '%s: expected %s, measured %s%s\n' "$1" "$2" "$3" "$verdict"
}
