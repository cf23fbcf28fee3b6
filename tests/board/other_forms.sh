#!/bin/bash
# other_forms.sh export|netlist CONFIG KIND...: in Icarus, the exported Verilog or the synthesized netlist runs
# brief.c's programs with the same transfers in the same cycles as the RTL.
# shellcheck source=scripts/lib/common.sh
source "$FLYNN_ROOT/scripts/lib/common.sh"
# shellcheck source=scripts/lib/yosys.sh
source "$root/scripts/lib/yosys.sh"
here=$root/tests/board form=$1
options "$configuration_keys SET" "CONFIG=$2"
resolve_configuration

if [[ $form == export ]]; then
    sources=("$("$root/scripts/export.sh" "CONFIG=$CONFIG")/flynn.v")
else
    # Yosys has no behaviour for block RAMs, so the wrapper stays as it is. An FPGA powers up with zeros.
    need_eda
    gather_rtl "$PWD"
    cat >netlist.ys <<END
$(read_commands flynn_top --blackboxed-module ram)
synth_xilinx -family xc7 -flatten -abc9 -noiopad -noclkbuf -top flynn_top
setundef -zero -params -undriven
opt_clean -purge
write_verilog -noattr netlist.v
END
    run_yosys netlist
    sources=(netlist.v "$here/powered_ram.sv" "$eda/../share/yosys/xilinx/cells_sim.v")
fi
iverilog -g2012 -s pin_bench -o "$form.vvp" "$here/pin_bench.sv" "${sources[@]}"

for kind in "${@:3}"; do
    cp "$("$root/scripts/image.sh" "CONFIG=$CONFIG" "SRC=$here/brief.c" "CFLAGS=-DKIND=$kind" 2>/dev/null)" image.hex
    "$FLYNN_BENCHES/pins-$CONFIG" | grep -v 'Verilog .finish' | tee rtl.txt
    grep -q '^exit code 0 ' rtl.txt
    vvp -n "$form.vvp" | diff rtl.txt -
done
