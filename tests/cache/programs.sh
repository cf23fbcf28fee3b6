#!/bin/bash
# programs.sh NAME: runs programs on the whole system, and holds their statistics against what should happen.
here=$(dirname "$0")
# shellcheck source=tests/cache/rows.sh
source "$here/rows.sh"

run() { "$FLYNN_ROOT/scripts/sim.sh" "STATS=$PWD/stats.json" "$@" 2>summary.txt || ! cat summary.txt >&2; }

# of REGION EXPRESSION: in which l1(.counter) and l2(.counter) are sums over the tiles.
of() {
    jq --arg name "$1" "def l1(f): [.tiles[].l1d | f] | add; def l2(f): [.tiles[].l2 | f] | add;
        .regions[] | select(.name == \$name) | $2 | . * 1000 | round / 1000" stats.json
}

compute() { jq -n "$1 | . * 1000 | round / 1000"; }

# near TITLE EXPECTED MEASURED: to 3%.
near() { row "$1" "$2" "$3" "($2 - $3 | fabs) <= 0.03 * $2"; }

access_time() {
    local hit l2_penalty memory_penalty l1_rate l2_rate
    run TEST=pointer_chase SET=prefetch=off
    hit=$(of L1 '.cycles / l1(.loads)')
    l2_penalty=$(of L2 ".cycles / l1(.loads) - $hit")
    memory_penalty=$(of memory ".cycles / l1(.loads) - $hit - $l2_penalty")
    l1_rate=$(of mixed 'l1(.read_misses) / l1(.loads)')
    l2_rate=$(of mixed 'l2(.misses) / (l2(.misses) + l2(.hits))')
    near 'L1 miss rate of the mixed ring (96 of 160 places)' 0.6 "$l1_rate"
    near 'L2 local miss rate (64 of those 96)' 0.667 "$l2_rate"
    near 'L2 global miss rate (the product)' "$(compute "$l1_rate * $l2_rate")" "$(of mixed 'l2(.misses) / l1(.loads)')"
    near "average access time ($hit + $l1_rate x ($l2_penalty + $l2_rate x $memory_penalty))" \
        "$(compute "$hit + $l1_rate * ($l2_penalty + $l2_rate * $memory_penalty)")" "$(of mixed '.cycles / l1(.loads)')"
}

blocking() {
    local order name formula expected measured
    run TEST=blocking SET=prefetch=off 'ARGS=4 64 128'
    echo "M = 4, K = 64, N = 128, and 8 elements in a line. A and C are small: these are the misses on B."
    for order in 'by columns:M K N:32768' 'interchanged:M K N / 8:4096' 'blocked:K N / 8:1024'; do
        IFS=: read -r name formula expected <<<"$order"
        measured=$(of "$name" 'l1(.read_misses)')
        row "$name ($formula)" "about $expected" "$measured" "($expected - $measured | fabs) <= 0.15 * $expected"
    done
}

# classes PATTERN: prints how many more misses of each class 4 laps make than 2, so that start-up cancels out.
classes() {
    local laps
    for laps in 2 4; do
        run "SRC=$here/patterns.c" CHECK=1 HARTS=2 SET=prefetch=off "ARGS=$1 $laps"
        jq -c '.miss_classes | [.compulsory, .capacity, .conflict, .coherence] | map(add)' stats.json
    done | jq -sr 'transpose | map(.[1] - .[0] | tostring) | join(" ")'
}

miss_classes() {
    echo "Compulsory, capacity, conflict and coherence misses in two laps, on 32 KiB 4-way caches of 512 lines."
    row 'each lap reads 64 new lines' '128 0 0 0' "$(classes stream)"
    row 'each lap reads the same 1024 lines' '0 2048 0 0' "$(classes large)"
    row 'each lap reads the same 8 lines of one set' '0 0 16 0' "$(classes one_set)"
    row 'in each lap two harts write their own words of the same 32 lines' '0 0 0 128' "$(classes packed)"
    row 'the same, with the words padded to a line each' '0 0 0 0' "$(classes padded)"
}

# swaps TEST ALLOWED_UNDER TITLE: a swap that is allowed must be seen, unless it begins with a read.
swaps() {
    local seen
    seen=$(awk -v test="$1" '$1 == test && $2 == "-" { print $4 }' litmus.txt)
    if [[ " $2 " != *" $model "* ]]; then
        row "  $3 ($1)" kept "$seen swaps" "$seen == 0"
    else
        row "  $3 ($1)" 'may swap' "$seen swaps" "$seen > 0 or \"$1\" == \"LB\""
    fi
}

ordering() {
    local model fenced races=48
    for model in sc tso pso rvwmo; do
        echo "$model, in $races races of each test:"
        run TEST=litmus "SET=ordering=$model" "ARGS=$model $races SB MP LB" >litmus.txt
        swaps SB 'tso pso rvwmo' 'write, then read'
        swaps MP 'pso rvwmo' 'write, then write'
        swaps LB rvwmo 'read, then write'
        fenced=$(awk '$2 == "fence" { n += $4 + $5 + $6 + $7 } END { print n }' litmus.txt)
        row '  any of them with fences' kept "$fenced swaps" "$fenced == 0"
    done
}

counters() {
    local step measured
    run "SRC=$here/counted.c"
    row 'byte stores to one block that merge' 31 "$(of merging 'l1(.merged_stores)')"
    row 'their misses' 1 "$(of merging 'l1(.write_misses)')"
    row 'cycles of 256 loads that hit' 256 "$(of hits 'l1(.load_cycles)')"
    row 'write-backs among 12 evictions, 8 of them dirty' 8 "$(of evictions 'l1(.write_backs)')"
    row 'misses after prefetch.r and prefetch.w' 0 "$(of zicbop 'l1(.read_misses + .write_misses + .upgrades)')"
    for step in 'load 8' 'load -8' 'load 96' 'load -64' 'load 1088' 'store 8' 'store 192'; do
        measured=$(of "$step" 'l1(.read_misses + .write_misses)')
        row "misses over 64 lines or more, $step" 'the first few' "$measured" "$measured <= 8"
    done
    run "SRC=$here/counted.c" SET=prefetch=off
    row 'misses over 64 lines with prefetch=off' 64 "$(of 'load 8' 'l1(.read_misses)')"
}

"$1"
