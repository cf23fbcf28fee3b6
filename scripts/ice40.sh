#!/bin/bash
## Place and route a block on an iCE40 HX8K with nextpnr, and print its clock rate: UNIT=omega|array SEED=1
# shellcheck source=scripts/lib/common.sh
source "$(dirname "$0")/lib/common.sh"
# shellcheck source=scripts/lib/yosys.sh
source "$root/scripts/lib/yosys.sh"

options "UNIT SEED" "$@"
[[ $UNIT =~ ^(omega|array)$ ]] || refuse "UNIT must be omega (8 ports) or array (4x4), not '$UNIT'"
require_number SEED
need nextpnr-ice40 jq
need_eda

work_in "$root/build/ice40/$UNIT"
cat >synth.ys <<END
read_slang -j 1 --unroll-limit 100000 --ignore-assertions -F ../../../fpga/ice40/ice40.f --top ice40_$UNIT
synth_ice40 -top ice40_$UNIT
write_json -noscopeinfo netlist.json
END
say "routing the $UNIT; the logs are in ${PWD#"$root/"}"
run_yosys synth
nextpnr-ice40 --hx8k --package ct256 --seed "${SEED:-1}" --json netlist.json --report report.json >route.log 2>&1 ||
    { tail -n 5 route.log >&2 && exit 1; }
jq -r --arg unit "$UNIT" '.utilization.ICESTORM_LC as $cells | (.fmax[].achieved * 10 | round / 10) as $rate |
    "\($unit): \($cells.used) of \($cells.available) logic cells, \($rate) MHz after routing"' report.json
