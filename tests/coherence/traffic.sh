#!/bin/bash
# traffic.sh NAME: runs a program on four harts, and compares the coherence messages of its timed regions.
set -euo pipefail

# run PROGRAM [OPTION...]
run() {
    "$FLYNN_ROOT/scripts/sim.sh" "TEST=$1" HARTS=4 "STATS=$PWD/stats.json" "${@:2}"
    jq '.regions | map({(.name): {cycles, messages: [.tiles[].messages[]] | add}}) | add' stats.json >regions.json
    jq -r 'to_entries[] | "\(.key): \(.value.messages) messages in \(.value.cycles) cycles"' regions.json
}

# claim TEXT CONDITION [FILE]
claim() { jq -e "$2" "${3:-regions.json}" >/dev/null && echo "holds: $1" || ! echo "DIFFERS: $1"; }

case $1 in
locks)
    run locks
    for lock in test-and-test-and-set ticket; do
        claim "$lock, which spins on a read, makes under a third of the traffic of exchange" \
            "3 * .[\"$lock\"].messages < .exchange.messages"
    done
    ;;
false_sharing)
    run false_sharing ARGS=200 CHECK=1
    claim "padding removes nine tenths of the messages" '10 * .padded.messages < .packed.messages'
    claim "and half the time" '2 * .padded.cycles < .packed.cycles'
    claim "the most contended line is named" '.contended_lines[0] | .symbols == "packed" and .caches == 4' stats.json
    ;;
esac
