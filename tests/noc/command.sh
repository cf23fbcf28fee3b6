#!/bin/bash
# `make noc` as a user runs it: its plot, its waveform, and what it refuses.
set -euo pipefail

noc() { env -u DISPLAY -u WAYLAND_DISPLAY "$FLYNN_ROOT/scripts/noc.sh" "$@"; }
bench() { "$FLYNN_BENCHES/noc-omega-8" "$@"; }

# refused REASON COMMAND...
refused() {
    local status=0
    "${@:2}" 2>reason || status=$?
    [[ $status == 125 ]] && grep -F -- "$1" reason || { echo "not refused with '$1': ${*:2}" && exit 1; }
}

refusals() {
    refused 'power of two' noc PORTS=12
    refused 'power of two' noc PORTS=128
    refused 'unknown network' noc NOC=torus
    refused 'square' noc NOC=illiac PORTS=8
    refused 'unknown pattern' bench PATTERN=tornado LOAD=1
    refused 'square' bench PATTERN=transpose LOAD=1
    refused 'from 0 to 2' bench PATTERN=cube_3 LOAD=1
    refused 'at most 1' bench LOAD=1.5
    refused 'at most 1' bench LOAD=nan
    refused 'LENGTH' bench LOAD=1 LENGTH=0
    refused 'no port 8' bench ROUTE=8:0
    refused 'SOURCE:TARGET' bench ROUTE=5-0
    refused 'one packet at a time' bench 'ROUTE=5:0 5:1'
    refused 'no meaning' bench ROUTE=5:0 LOAD=1
    refused 'NOC=cube' bench CONTROL=101
    refused 'cannot write' bench ROUTE=5:0 STATS=absent/stats.json
    bench 'ROUTE=5:0 7:1,2' >plain
    bench 'ROUTE= 5 : 0, 7: 1, 2 ' | cmp - plain
}

plot() {
    rm -f "$FLYNN_ROOT/build/noc/omega-4/latency.svg"
    noc PORTS=4 | grep 'offered load'
    grep -q '99th percentile' "$FLYNN_ROOT/build/noc/omega-4/latency.svg"
}

# GTKWave drops the signals that it cannot find, so count those that it shows.
wave() {
    local tree=$FLYNN_ROOT/build/noc/omega-8-wave
    noc PORTS=8 'ROUTE=5:0 7:1' WAVE=1
    echo 'puts "shown [llength [lsearch -all [gtkwave::getDisplayedSignals] *switch*]]"; gtkwave::/File/Quit' >count.tcl
    xvfb-run -a gtkwave -S count.tcl "$tree/network.vcd" "$tree/network.gtkw" | grep -x 'shown 24'
    # The text " 5> 0" crosses three links.
    [[ $(grep -c '^b0010000000110101001111100010000000110000 ' "$tree/network.vcd") == 3 ]]
}

"$1"
