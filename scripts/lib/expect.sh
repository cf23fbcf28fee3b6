#!/bin/bash
# Runs a command, showing its output, and succeeds if it ends as expected.
#
#   expect.sh [--seconds N] [--status N] [--output REGEX]... [--not-output REGEX]... -- COMMAND...
set -u
seconds=300 expected=0 wanted=() unwanted=()
while [[ $1 != -- ]]; do
    case $1 in
    --seconds) seconds=$2 ;;
    --status) expected=$2 ;;
    --output) wanted+=("$2") ;;
    --not-output) unwanted+=("$2") ;;
    *) echo "expect.sh: unknown option $1" >&2 && exit 2 ;;
    esac
    shift 2
done
shift

fail() {
    echo "FAILED: $1"
    echo "command: ${command[*]@Q}"
    exit 1
} >&2

command=("$@")
log=$(mktemp)
trap 'rm -f "$log"' EXIT
# SIGKILL gives status 137, which cannot be taken for the simulator's own 124.
exec 3> >(tee "$log")
copier=$!
timeout --signal=KILL "$seconds" "$@" </dev/null >&3 2>&3 3>&- &
child=$!
exec 3>&-
trap 'kill -TERM $child; exit 130' INT TERM
wait $child
status=$?
wait $copier
((status != 137)) || fail "killed, or still running after $seconds seconds"
((status == expected)) || fail "status $status, expected $expected"
for pattern in "${wanted[@]}"; do grep -Eaq -e "$pattern" "$log" || fail "no line matches: $pattern"; done
for pattern in "${unwanted[@]}"; do ! grep -Eaq -e "$pattern" "$log" || fail "a line matches: $pattern"; done
