#!/bin/bash
## Measure a network alone: NOC=omega PORTS=16 PATTERN=uniform LOAD=0.5 LENGTH=1 SEED=1 STATS=file.json
##   without LOAD, sweep and plot;   ROUTE="5:0 7:1" WAVE=1   CONTROL=1011   SHOW=permutations   PACKETS=n
# shellcheck source=scripts/lib/common.sh
source "$(dirname "$0")/lib/common.sh"

bench_keys="PATTERN LOAD LENGTH SEED CYCLES STATS ROUTE CONTROL SHOW PACKETS"
options "NOC PORTS WAVE $bench_keys" "$@"
packet_networks="omega cube crossbar bus hypercube mesh"
all_networks="$packet_networks pm2i shuffle illiac ring"
NOC=${NOC:-omega} PORTS=${PORTS:-16}
NOC=${NOC,,}
[[ $NOC =~ ^(${all_networks// /|})$ ]] || refuse "unknown network '$NOC', choose from: ${all_networks// /, }"
[[ $PORTS =~ ^(2|4|8|16|32|64)$ ]] || refuse "PORTS must be a power of two from 2 to 64, not '$PORTS'"
[[ $NOC != illiac || $PORTS =~ ^(4|16|64)$ ]] || refuse "illiac is square: PORTS must be 4, 16 or 64, not $PORTS"

model=$NOC-$PORTS words=() sweeping=
for key in $bench_keys; do words+=("$key=${!key}"); done
if is_on WAVE; then
    [[ " $packet_networks " == *" $NOC "* ]] || refuse "WAVE follows packets, which $NOC does not have"
    model+=-wave
    words+=("VCD=$root/build/noc/$model/network.vcd")
elif [[ " $packet_networks " == *" $NOC "* && -z $LOAD$ROUTE$CONTROL$SHOW$PACKETS ]]; then
    need gnuplot-nox
    sweeping=1
    words+=("PLOT=$root/build/noc/$model/latency.dat")
fi

tree=$root/build/noc/$model
configure_tree "$tree" -DFLYNN_SUITES=noc "-DFLYNN_NOC=${model//-/;}"
build_targets "$tree" "noc-$model"
"$tree/noc-$model" "${words[@]}"

if [[ $sweeping ]]; then
    (cd "$tree" && gnuplot -e "name='$NOC, $PORTS ports'" "$root/tb/noc/latency.gnuplot")
    say "the plot is ${tree#"$root/"}/latency.svg"
elif is_on WAVE; then
    say "the waveform is ${tree#"$root/"}/network.vcd, and its layout network.gtkw"
    if [[ -n ${DISPLAY-}${WAYLAND_DISPLAY-} ]]; then
        need gtkwave
        exec gtkwave "$tree/network.vcd" "$tree/network.gtkw"
    fi
fi
