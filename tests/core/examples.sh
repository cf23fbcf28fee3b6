#!/bin/bash
# The textbook's results on pipelines: each row is measured on the RTL and checked.
set -euo pipefail

# run PROGRAM SETTINGS: leaves out.txt and stats.json.
run() {
    echo "\$ make sim TEST=$1 SET=\"$2\""
    "$FLYNN_ROOT/scripts/sim.sh" "TEST=$1" "SET=$2" "STATS=$PWD/stats.json" >out.txt 2>summary.txt ||
        { cat out.txt summary.txt && false; }
}

# row TITLE TEXTBOOK MEASURED [COMPARISON]
row() {
    printf '=> %s: textbook %s, measured %s\n' "$1" "${4:+$4 }$2" "$3"
    awk -v measured="$3" "BEGIN { exit !(measured != \"\" && measured ${4:-==} $2) }"
}

last_of() { awk -v title="$1" 'index($0, title) == 1 { print $NF }' out.txt; }

forwarding() {
    run hazards "dual_issue=off late_alu=off"
    row "stalls between dependent ALU instructions" 0 "$(last_of "dependent ALU")"
    row "stalls between a load and its use" 1 "$(last_of "load, then use")"
    run hazards "dual_issue=off late_alu=off forwarding=off"
    row "stalls between dependent ALU instructions (written in WB, read in ID)" 2 "$(last_of "dependent ALU")"
    run hazards "dual_issue=off"
    row "stalls between a load and its use, with an ALU in MEM" 0 "$(last_of "load, then use")"
}

prediction() {
    local predictor misses
    run branches "dual_issue=off predictor=none"
    row "misses per visit to a loop of 10 trips (every taken branch: 9, and 1 of the visiting loop)" 10 \
        "$(last_of "loop branch")"
    while read -r predictor misses; do
        run branches "dual_issue=off predictor=$predictor"
        row "misses per visit to a loop of 10 trips" "$misses" "$(last_of "loop branch")"
    done <<<$'static 1\nbht1 2\nbht2 1\ngshare 0'
    row "cycles for 6 instructions that end in a predicted taken branch" 6 "$(last_of "cycles per trip")"
    row "misses per call and return" 0 "$(last_of "call and return")"
}

dual_issue() {
    run unroll "dual_issue=on"
    row "cycles per instruction of x[i] += s, unrolled and scheduled" 1 "$(last_of scheduled)" "<"
    run unroll "dual_issue=off"
    row "the same with single issue" 1 "$(last_of scheduled)" ">="
}

stall_breakdown() {
    run demand_paging "dual_issue=on"
    local causes='with_entries(select(.key | test("^(commit|stall_.*|sleep)$")))'
    jq -r ".regions[0].harts[0] | $causes | to_entries[] | \"\(.value)\t\(.key)\"" stats.json
    row "the sum of the causes (the region's cycles)" "$(jq '.regions[0].cycles' stats.json)" \
        "$(jq ".regions[0].harts[0] | $causes | add" stats.json)"
}

"$1"
