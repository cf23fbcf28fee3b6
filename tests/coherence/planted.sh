#!/bin/bash
# Each kind of check in the random tester finds a fault planted in the RTL.
#
# One build holds them all. The bench has no core, so the `predictor` setting is free to switch one on.
# shellcheck source=scripts/lib/common.sh
source "$FLYNN_ROOT/scripts/lib/common.sh"

export FLYNN_RTL=$PWD/rtl
mkdir -p rtl
cp "$root"/rtl/cache/{home,memory_port}.sv rtl/
on() { echo "(coherence_bench.settings.predictor == PREDICTOR_$1)"; }
sed -i -e "s/if (answer.kind == WRITE_BACK)/if (answer.kind == WRITE_BACK \&\& !$(on BHT2))/" \
    -e "s/TO_HOLDERS: *audience = found.holders/& \& ~tile_set_t'$(on BHT1)/" \
    -e "s/if (spilled_valid)/if (spilled_valid \&\& !$(on STATIC))/" rtl/home.sv
sed -i "s/assign memory_w_last = /&$(on NONE) || /" rtl/memory_port.sv
configure_tests coherence
build_targets "$tests" tester-tiny

# ends PREDICTOR STATUS MESSAGE
ends() {
    local status=0
    "$tests/tester-tiny" 100000 1 everything "predictor=$1" >out.txt 2>&1 || status=$?
    grep -m 1 -- "$3" out.txt && ((status == $2))
}
ends gshare 0 'no violation'
ends bht2 126 'wrong data\|not atomic'
ends bht1 126 'single writer'
ends static 126 'no progress'
ends none 126 'WLAST is wrong'
