#!/bin/bash
# The textbook's results on networks: each row of a table is measured on the RTL and checked.
set -euo pipefail

# bench TOPOLOGY PORTS KEY=VALUE...: runs it, leaving stats.json.
bench() {
    echo "\$ make noc NOC=$1 PORTS=$2$(printf ' %q' "${@:3}" | sed "s/ ''//")"
    "$FLYNN_BENCHES/noc-$1-$2" "${@:3}" STATS=stats.json
}

# row TITLE FORMULA TEXTBOOK FILTER: compares the textbook's value with what jq finds in stats.json.
row() {
    local measured
    measured=$(jq -r "[$4] | flatten | map(tostring) | join(\" \")" stats.json)
    printf '=> %s%s: textbook %s, measured %s\n' "$1" "${2:+ ($2)}" "$3" "$measured"
    [[ $measured == "$3" ]]
}

functions() {
    bench omega 8 SHOW=functions
    row cube_1 'flip bit 1' '2 3 0 1 6 7 4 5' .functions.cube_1.targets
    row shuffle 'rotate left' '0 2 4 6 1 3 5 7' .functions.shuffle.targets
    row unshuffle 'rotate right' '0 4 1 5 2 6 3 7' .functions.unshuffle.targets
    row shift_3 'x + 3 mod N' '3 4 5 6 7 0 1 2' .functions.shift_3.targets
    row PM2+1 'x + 2 mod N' '2 3 4 5 6 7 0 1' '.functions["pm2+1"].targets'
    row PM2-1 'x - 2 mod N' '6 7 0 1 2 3 4 5' '.functions["pm2-1"].targets'
    bench omega 16 SHOW=functions
    row butterfly 'swap the top and bottom bits' '0 8 2 10 4 12 6 14 1 9 3 11 5 13 7 15' .functions.butterfly.targets
    row 'bit reversal' '' '0 8 4 12 2 10 6 14 1 9 5 13 3 11 7 15' .functions.bit_reversal.targets
    row transpose 'swap the halves' '0 4 8 12 1 5 9 13 2 6 10 14 3 7 11 15' .functions.transpose.targets
    bench shuffle 8 SHOW=functions
    row 'shuffles that restore the order' n 3 '.functions[0].period'
}

diameters() {
    bench hypercube 8 SHOW=distances
    row 'degree and diameter' 'n, n' '3 3' '.degree, .diameter'
    bench mesh 16 SHOW=distances
    row 'degree and diameter' '4, 2(sqrt(N) - 1)' '4 6' '.degree, .diameter'
    bench shuffle 8
    row diameter '2n - 1' 5 .diameter
    bench illiac 64
    row 'degree and diameter' '4, sqrt(N) - 1' '4 7' '.degree, .diameter'
    bench ring 8
    row 'degree and diameter' '2, N/2' '2 4' '.degree, .diameter'
    bench pm2i 8
    row 'degree and diameter' '2n - 1, ceil(n/2)' '5 2' '.degree, .diameter'
    row 'one step from port 0' '' '1 2 4 6 7' '.steps[0] | indices(1)'
    row 'two steps from port 0' '' '3 5' '.steps[0] | indices(2)'
}

routing() {
    bench omega 8 ROUTE=2:6
    row outputs 'the bits of 6 = 110, from the top' 'lower lower upper' '.packets[0].path[].output'
    bench cube 8 ROUTE=2:6
    row outputs 'the bits of 6 = 110, from the bottom' 'upper lower lower' '.packets[0].path[].output'
    bench omega 8 ROUTE=3:all
    row 'links that a broadcast uses' '2 + 4 + 8' 14 '.packets[0].path | length'
    row 'cycles to reach every port' n 3 '.packets[0].latency'
}

conflicts() {
    bench omega 8 'ROUTE=5:0 7:1'
    row collision '' 'stage 1 switch 2' .collisions
    bench cube 8 'ROUTE=5:0 7:1'
    row collisions '' 0 '.collisions | length'
    bench omega 8 'ROUTE=0:5 1:7'
    row collisions '' 0 '.collisions | length'
    bench cube 8 'ROUTE=0:5 1:7'
    row collision '' 'stage 0 switch 0' .collisions
}

permutations() {
    bench omega 8 SHOW=permutations
    row Omega '2^(n N/2) of N!' '4096 40320' '.passed, .permutations'
    bench cube 8 SHOW=permutations
    row cube '2^(n N/2) of N!' '4096 40320' '.passed, .permutations'
    bench crossbar 8 SHOW=permutations
    row crossbar 'N! of N!' '40320 40320' '.passed, .permutations'
    bench bus 8 PATTERN=shift_1 LOAD=1
    row 'packets on the bus in a cycle' '' 1 '.throughput * .ports'
}

flip() {
    bench cube 16 CONTROL=1011
    row 'groups of 4, then 8, then 16 reversed' 'x XOR 0011 XOR 0111 XOR 1111' \
        '11 10 9 8 15 14 13 12 3 2 1 0 7 6 5 4' .arrivals
    row collisions '' 0 '.collisions | length'
}

"$1"
