#!/bin/bash
# other_forms.sh export|netlist CONFIG KIND...: the exported Verilog in Icarus, or the netlist of `make synth`, runs
# brief.c's programs with the same transfers in the same cycles as the RTL. $NETLIST names a netlist already made.
# shellcheck source=scripts/lib/common.sh
source "$FLYNN_ROOT/scripts/lib/common.sh"
# shellcheck source=scripts/lib/yosys.sh
source "$root/scripts/lib/yosys.sh"
here=$root/tests/board form=$1
options "$configuration_keys SET" "CONFIG=$2"
resolve_configuration

if [[ $form == export ]]; then
    exported=$("$root/scripts/export.sh" "CONFIG=$CONFIG")
    iverilog -g2012 -s pin_bench -o export.vvp "$here/pin_bench.sv" "$exported/flynn.v"
    simulate=(vvp -n export.vvp)
else
    # An FPGA powers up with zeros. A block RAM's parameter that block_rams.v lacks must have its plain value.
    need_eda
    cp "$here"/{lut_map.v,block_rams.v,pin_bench.sv,pin_bench.cpp} "$eda/../share/yosys/xilinx/cells_sim.v" .
    if [[ ! ${NETLIST-} ]]; then "$root/scripts/synth.sh" "CONFIG=$CONFIG"; fi
    cat >netlist.ys <<END
read_json "${NETLIST:-$tree/synth/flynn_top-xc7/netlist.json}"
setparam -set Half 1 t:RAMB18E1
setparam -type block_ram t:RAMB*E1
setundef -zero -params
techmap -map lut_map.v
techmap -map cells_sim.v -wb t:CARRY4 t:MUXF* t:INV t:*BUF*
splitnets
opt_clean -purge
rename -hide
write_verilog -noattr whole.v
END
    run_yosys netlist
    grep -vE '^ +\.(INITP?_[0-9A-F]+|SRVAL_[AB]|DO[AB]_REG|RAM_EXTENSION_[AB])\((.*.h0+|32.s?d0|"NONE")\),$' \
        whole.v >netlist.v
    "$eda/verilator" --cc --exe --build -O1 -fno-dfg --x-initial 0 --no-timing -Wno-fatal -Wno-lint -Wno-style \
        -MAKEFLAGS "CXX=clang++-19 LINK=clang++-19 AR=ar OPT_FAST=-O0 VM_PARALLEL_BUILDS=0" --top-module pin_bench \
        pin_bench.sv netlist.v block_rams.v -v cells_sim.v pin_bench.cpp >build.log 2>&1 ||
        { tail build.log && exit 1; }
    simulate=(obj_dir/Vpin_bench)
fi

for kind in "${@:3}"; do
    cp "$("$root/scripts/image.sh" "CONFIG=$CONFIG" "SRC=$here/brief.c" "CFLAGS=-DKIND=$kind" 2>/dev/null)" image.hex
    "$FLYNN_BENCHES/pins-$CONFIG" | grep -v '^- ' | tee rtl.txt
    grep -q '^exit code 0 ' rtl.txt
    "${simulate[@]}" | grep -v '^- ' | diff rtl.txt -
done
