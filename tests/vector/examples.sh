#!/bin/bash
# The textbook's results on vector machines, and Flynn's own targets: each is measured on the RTL and checked.
set -euo pipefail

# run KEY=VALUE...: as `make sim`; leaves out.txt and stats.json.
run() {
    echo "\$ make sim $*"
    "$FLYNN_ROOT/scripts/sim.sh" "$@" "STATS=$PWD/stats.json" >out.txt 2>summary.txt ||
        { cat out.txt summary.txt && false; }
}

# holds CONDITION: in awk's arithmetic.
holds() { awk "BEGIN { exit !($1) }" || { echo "DIFFERS: expected $1" && false; }; }

# in_region NAME FILTER: what jq finds in the timed region of that name.
in_region() { jq -e --arg name "$1" ".regions[] | select(.name == \$name) | $2" stats.json; }

# fit SEQUENCE TITLE TEXTBOOK SLOPE CONSTANT: checks the line that the chaining program fitted.
fit() {
    local slope constant
    read -r _ slope _ _ constant _ < <(grep "^$1: " out.txt)
    printf '=> %s: textbook %s, measured %s N + %s, or %s cycles for 64 elements\n' "$2" "$3" "$slope" "$constant" \
        "$(sed -n "s/^$1 N=64: \([0-9]*\).*/\1/p" out.txt)"
    holds "$slope == $4 && $constant <= $5"
}

chaining() {
    echo "D = A * (B + C) with B and C in registers: load A, add, multiply."
    echo "The textbook's latencies are 6, 6 and 7, and a cycle into and out of each unit. Flynn's are 1, 3 and 4."
    run TEST=chaining CONFIG=cray SET=vector_overlap=off
    fit product "in series (3 N + c)" "3 N + 22" 3 14
    run TEST=chaining CONFIG=cray SET=chaining=off
    fit product "the load overlaps the add (2 N + c)" "2 N + 15" 2 9
    run TEST=chaining CONFIG=cray
    fit product "chained (N + c)" "N + 16" 1 10
    run TEST=chaining
    fit product "chained on four lanes (N / 4 + c)" "0.25 N + 16" 0.25 12
}

convoys() {
    echo "DAXPY on one lane as load X, multiply, load Y, add, store Y. A convoy costs one cycle an element."
    echo "The textbook's machine can run two loads at once. Flynn runs one, so chained it still needs two convoys."
    run TEST=chaining CONFIG=cray SET=chaining=off
    fit daxpy "unchained: [load X] [multiply, load Y] [add] [store]" "283 cycles" 4 14
    run TEST=chaining CONFIG=cray
    fit daxpy "chained: [load X, multiply] [load Y, add, store]" "100 cycles" 2 11
}

strips() {
    local right in_strips in_passes by_element
    echo "D = A * (B + C) on arrays longer than the 64 elements that a register group holds."
    run TEST=strips CONFIG=cray ARGS="1 63 64 65 129"
    right=$(grep -c '^strips.*matches' out.txt)
    echo "=> lengths that give the scalar loop's result: textbook 5, measured $right"
    run TEST=strips CONFIG=cray ARGS=500
    in_strips=$(in_region strips .cycles) in_passes=$(in_region passes .cycles)
    by_element=$(in_region "scalar strips" .cycles)
    echo "=> cycles: textbook strips < passes < one at a time, measured $in_strips < $in_passes < $by_element"
    holds "$right == 5 && $in_strips < $in_passes && $in_passes < $by_element"
}

daxpy() {
    local chained
    run TEST=daxpy ARGS="64 1024 8192"
    cat out.txt
    chained=$(in_region "daxpy n=64" .cycles)
    holds "$chained <= 70"
    holds "2 * 1024 / $(in_region "daxpy n=1024" .cycles) >= 3.2"
    holds "2 * 8192 / $(in_region "daxpy n=8192" .cycles) >= 2"
    run TEST=daxpy ARGS=64 SET=chaining=off
    holds "$(in_region "daxpy n=64" .cycles) >= $chained + 20"
}

# Without chaining, the multiply waits for all of X, the add for all of Y, and the store for all sums.
counters() {
    run TEST=chaining CONFIG=cray SET=chaining=off
    in_region "daxpy N=64" '.tiles[0].vector | debug
        | .instructions == 5 and .load_busy == 128 and .store_busy == 64 and .add_busy == 64 and .multiply_busy == 64
          and .cross_busy == 0 and .load_wait_operand == 0 and .multiply_wait_divide == 0
          and ([.multiply_wait_operand, .add_wait_operand] | all(. >= 64 and . <= 72))
          and .store_wait_operand >= 128'
}

"$1"
