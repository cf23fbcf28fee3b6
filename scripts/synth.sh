#!/bin/bash
## Synthesize with Yosys and print area and the longest path, in total and by unit: CONFIG=fpga STATS=file.json
##   FAMILY=xc7|ecp5   SET="protocol=msi"   UNIT=module [PARAMETERS="Name=value ..."] for one block
# shellcheck source=scripts/lib/common.sh
source "$(dirname "$0")/lib/common.sh"
# shellcheck source=scripts/lib/yosys.sh
source "$root/scripts/lib/yosys.sh"

options "$configuration_keys SET UNIT PARAMETERS FAMILY STATS" "$@"
resolve_configuration
check_settings
require_writable "$STATS"
stats=${STATS:+$(realpath -m -- "$STATS")}
top=${UNIT:-flynn_top} family=${FAMILY:-xc7}
[[ $PARAMETERS =~ ^(\ *[A-Za-z_0-9]+=[A-Za-z_0-9:]+)*\ *$ ]] || refuse "PARAMETERS must be Name=value pairs"
read -ra parameters <<<"$PARAMETERS"
case $family in
xc7) synthesis="synth_xilinx -family xc7 -flatten -abc9" cells=xilinx/cells_sim.v ;;
ecp5) synthesis="synth_ecp5 -run :check" cells=lattice/cells_sim_ecp5.v ;;  # That step would rename the nets.
*) refuse "unknown family '$family', choose from: xc7, ecp5" ;;
esac
units=$(grep -rhoP '^module +\K\w+' "$root/rtl" ${FLYNN_RTL:+"$FLYNN_RTL"})
grep -qxF -- "$top" <<<"$units" || refuse "unknown unit '$top', choose from: $(choices <<<"$units")"
need_eda
build_system netlist-report

work_in "$tree/synth/$top-$family"
rm -f netlist.json stats.json
gather_rtl "$PWD"
# Synthesis leaves the cells as black boxes. Without their timing, carry chains would cost nothing.
cat >synth.ys <<END
$(read_commands "$top" "${parameters[@]/#/-G }")
$synthesis -top $top
read_verilog -lib -specify -overwrite +/$cells
tee -q -o sta.txt sta
blackbox =A:whitebox
setattr -unset src -unset force_downto -unset hdlname -unset module_not_derived w:* t:LUT* t:MUXF*
write_json -noscopeinfo netlist.json
END
say "synthesizing $top of $name for $family; the log is ${PWD#"$root/"}/synth.log"
run_yosys synth
"$tree/netlist-report" netlist.json "$top" sta.txt stats.json
[[ -z $stats ]] || cp stats.json "$stats" || refuse "cannot write $STATS"
