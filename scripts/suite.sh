#!/bin/bash
## Run every ELF file beneath DIR=path, each of which must exit with 0: ONLY=regex, and as for `make sim`
# shellcheck source=scripts/lib/common.sh
source "$(dirname "$0")/lib/common.sh"
# shellcheck source=scripts/lib/programs.sh
source "$root/scripts/lib/programs.sh"

options "DIR ONLY $configuration_keys ${run_keys/STATS/}" "$@"
STATS='' MAX_CYCLES=${MAX_CYCLES:-100000000}
[[ $DIR ]] || refuse "name a folder of ELF files with DIR="
folder=$(find_input "$DIR") || exit
programs=()
while IFS= read -rd '' path; do
    IFS= read -rn 4 -d '' magic <"$folder/$path" || true
    if [[ $magic == $'\x7fELF' && $path =~ ${ONLY:-.} ]]; then programs+=("$path"); fi
done < <(find -L "$folder" -mindepth 1 -type f -printf '%P\0' | sort -z)
((${#programs[@]})) || refuse "no ELF file in $DIR${ONLY:+ matches $ONLY}"

resolve_configuration
simulator_options
build_system "$simulator"
failures=0
for path in "${programs[@]}"; do
    status=0
    output=$("$tree/$simulator" run "${extra[@]}" "$folder/$path" -- "${arguments[@]}" 2>&1 </dev/null | tail -n 12) ||
        status=$?
    ((status)) || continue
    printf 'FAILED %s: status %d\n    %s\n' "$path" $status "${output//$'\n'/$'\n'    }"
    failures=$((failures + 1))
done
echo "$((${#programs[@]} - failures)) of ${#programs[@]} passed"
((failures == 0))
