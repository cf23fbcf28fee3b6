#!/bin/bash
# The 16-port Omega's figures, in simulated cycles, and the statistics that report them.
set -euo pipefail

# check FILTER KEY=VALUE...
check() {
    "$FLYNN_BENCHES/noc-omega-16" "${@:2}" STATS=stats.json
    jq -e "$1" stats.json >/dev/null || { echo "not true: $1" && exit 1; }
}

check '.throughput >= 0.88 and .buffer_flits == 8 and (.links | length) == 64' LOAD=1
check '.latency < 4.1 and .percentiles.p50 == 4 and (.hops - 4 | fabs) < 0.05' LOAD=0.01
check '.throughput == 1 and .percentiles.max == 4 and all(.links[]; .use == 1)' LOAD=1 PATTERN=shift_5
check '.throughput == 0.25' LOAD=1 PATTERN=bit_reversal
# Port 0 takes a flit a cycle, which is 1/5 + 4/5 / 16 of everyone's traffic.
check '(.throughput - 0.25 | fabs) < 0.01' LOAD=1 'PATTERN=Hot spot'
check '.percentiles.p50 == 7 and (.throughput - 0.05 | fabs) < 0.005' LOAD=0.05 LENGTH=4 SEED=9
check '(.sweep | length) == 20 and .sweep[0].latency < .sweep[18].latency' CYCLES=1000
