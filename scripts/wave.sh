#!/bin/bash
## The same run with a VCD of its timed regions, opened in GTKWave: VIEW=layout
# shellcheck source=scripts/lib/common.sh
source "$(dirname "$0")/lib/common.sh"
# shellcheck source=scripts/lib/programs.sh
source "$root/scripts/lib/programs.sh"

options "$program_keys $run_keys VIEW" "$@"
resolve_configuration
find_program
[[ -z ${DISPLAY-}${WAYLAND_DISPLAY-} ]] || need gtkwave
mkdir -p "$tree/waves"
vcd=$tree/waves/$(basename "$elf" .elf).vcd
prepare_run --wave "$vcd" --wave-region
rm -f "$vcd"

# The waveform of a run that failed is the one most worth seeing.
status=0
"${run[@]}" || status=$?
[[ ! -s $vcd ]] || "$root/waves/view.sh" "$vcd" "$VIEW" "$elf"
exit $status
