#!/bin/bash
## Write the configured RTL for other tools, and print the folder: CONFIG=fpga SET=... OUT=folder
##   It holds the sources, their list, a FuseSoC core, and one flattened Verilog file
# shellcheck source=scripts/lib/common.sh
source "$(dirname "$0")/lib/common.sh"
# shellcheck source=scripts/lib/yosys.sh
source "$root/scripts/lib/yosys.sh"

options "$configuration_keys SET OUT" "$@"
resolve_configuration
check_settings
out=$(realpath -m -- "${OUT:-$tree/export}")
[[ ! -e $out || -f $out/flynn.core || (-d $out && -z $(ls -A "$out")) ]] ||
    refuse "$out is neither empty nor an earlier export"
mkdir -p "$out" 2>/dev/null && [[ -w $out ]] || refuse "cannot write $out"
need_eda

work_in "$tree/exporting"
gather_rtl "$PWD"
# Only control state is reset, and four-state simulators spread the rest's X, so it starts at zero as in an FPGA.
cat >flatten.ys <<END
$(read_commands flynn_top)
opt -nodffe -nosdff
memory -nomap
bwmuxmap
setundef -zero -init -params
opt_clean
write_verilog -noattr flynn.v
END
run_yosys flatten
cat >flynn.core <<END
CAPI=2:
name: ::flynn:$(sed -n 's/^project(flynn VERSION \([0-9.]*\).*/\1/p' "$root/CMakeLists.txt")
description: Flynn, configured as $name. Tie the top module's settings to config_pkg::DefaultSettings.

filesets:
  rtl:
    file_type: systemVerilogSource
    files:
$(sed 's/^/      - /' flynn.f)

targets:
  default:
    filesets: [rtl]
    toplevel: flynn_top
END
cp -r flynn.core flynn.f flynn.v config.h rtl "$out/" || refuse "cannot write $out"
echo "$out"
