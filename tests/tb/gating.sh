#!/bin/bash
# With every clock gate tied on, as on an FPGA, each run takes the same cycles and counts the same events.
# shellcheck source=tests/tb/common.sh
source "$FLYNN_ROOT/tests/tb/common.sh"

compare() {
    for gating in on off; do
        verb sim "$@" "SET=clock_gating=$gating" "STATS=$gating.json" OPTIONS=--quiet >"$gating.out"
        jq 'del(.settings)' "$gating.json" >"$gating.counts"
    done
    { diff on.out off.out && diff on.counts off.counts; } || fail "clock gating changes the run of $*"
}

compare TEST=daxpy ARGS=200 HARTS=4
compare "SRC=$here/devices.c" HARTS=2
compare TEST=gemm_i8 ARGS="20 20 20"
