#!/bin/bash
# The bench's cost for each switch, in host instructions a cycle and in memory, must not grow with the network.
set -euo pipefail

instructions() {
    valgrind --tool=cachegrind --cache-sim=no --cachegrind-out-file=counts "$@" >/dev/null 2>&1
    sed -n 's/^summary: //p' counts
}

echo 'ports switches instructions-a-cycle for-each-switch KiB'
for size in 8:12 16:32 64:192; do
    ports=${size%:*} switches=${size#*:}
    bench=("$FLYNN_BENCHES/noc-omega-$ports" LOAD=0.5)
    each_cycle=$((($(instructions "${bench[@]}" CYCLES=2000) - $(instructions "${bench[@]}" CYCLES=1000)) / 1000))
    command time -o peak -f %M "${bench[@]}" >/dev/null
    cost=$((each_cycle / switches)) memory=$(($(<peak) / switches))
    echo "$ports $switches $each_cycle $cost $(<peak)"
    ((cost <= ${first_cost:=$cost} && memory <= ${first_memory:=$memory}))
done
