#!/bin/bash
## The same run with a waveform of its timed regions, opened in GTKWave: VIEW=pipeline|vector|cache|coherence|noc|matrix
##   REGION=name (or all, for the whole run) FROM=cycle CYCLES=n SCOPE=path,... (or all) FORMAT=fst MIB=256
# shellcheck source=scripts/lib/common.sh
source "$(dirname "$0")/lib/common.sh"
# shellcheck source=scripts/lib/programs.sh
source "$root/scripts/lib/programs.sh"

options "$program_keys $run_keys VIEW REGION FROM CYCLES SCOPE FORMAT MIB" "$@"
for key in FROM CYCLES MIB; do require_number $key; done
FORMAT=${FORMAT,,}
[[ $FORMAT =~ ^(|vcd|fst)$ ]] || refuse "unknown FORMAT '$FORMAT', choose from: vcd, fst"
layout=$root/waves/${VIEW:-overview}.layout
if [[ $VIEW == *.layout ]]; then layout=$(find_input "$VIEW") || exit; fi
[[ -f $layout ]] || refuse "unknown view '$VIEW', choose from:" \
    "$(grep -l '^scope ' "$root"/waves/*.layout | sed 's|.*/||; s|\.layout$||' | choices), or a .layout file"
resolve_configuration
find_program
[[ -z ${DISPLAY-}${WAYLAND_DISPLAY-} && $FORMAT != fst ]] || need gtkwave

mkdir -p "$tree/waves"
dump=$tree/waves/$(basename "$elf" .elf).${FORMAT:-vcd}
limits=(${FROM:+--from "$FROM"} ${CYCLES:+--for "$CYCLES"} ${MIB:+--wave-mib "$MIB"})
[[ $REGION == all || ($FROM && -z $REGION) ]] || limits+=("--region=$REGION")
SCOPE=${SCOPE:-$(awk '$1 == "scope" { sub(/\r/, ""); print $2 }' "$layout" | paste -sd,)}
[[ ${SCOPE:-all} == all ]] || limits+=(--scope "$SCOPE")
prepare_run --wave "$dump" "${limits[@]}"
build_system flynn-layout
rm -f "$dump" "$dump.gtkw"

# The waveform of a run that failed or was interrupted is the one most worth seeing.
status=0
trap : INT
"${run[@]}" || status=$?
trap - INT
((status == 125)) || "$root/waves/view.sh" "$tree" "$layout" "$dump"
exit $status
