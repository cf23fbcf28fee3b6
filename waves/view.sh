#!/bin/bash
# Lays a waveform out and opens it in GTKWave, or without a display prints the command that does.
#
#   view.sh FOLDER LAYOUT DUMP      FOLDER is a configuration's, with flynn-layout and gen/ in it
set -euo pipefail
rtl=$(dirname "$(realpath "$0")")/../rtl
layout=$(realpath "$2")
dump=$(realpath "$3")

reader=(cat)
[[ ${dump,,} != *.fst ]] || reader=(fst2vcd)
"${reader[@]}" "$dump" | "$1/flynn-layout" "$layout" "$dump" "$rtl" "$1/gen" >"$dump.absent" || exit 125

viewer=(gtkwave "$dump" "$dump.gtkw")
if [[ ${DISPLAY-}${WAYLAND_DISPLAY-} ]]; then
    setsid -f "${viewer[@]}" </dev/null &>"$dump.log"
else
    echo "flynn: there is no display; to see the waveform, run" >&2
    printf '  %q %q %q\n' "${viewer[@]}" >&2
fi
