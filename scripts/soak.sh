#!/bin/bash
## Run the long tests: UNIT=folder, ONLY=regex, MINUTES=n after which no more start, HOSTS=file of machines
# shellcheck source=scripts/lib/common.sh
source "$(dirname "$0")/lib/common.sh"
# shellcheck source=scripts/lib/spread.sh
source "$root/scripts/lib/spread.sh"

options "UNIT ONLY MINUTES HOSTS" "$@"
require_number MINUTES
[[ -z $HOSTS || -z $RTL ]] || refuse "RTL= is not sent to other machines, so it cannot go with HOSTS="
prepare_spread
configure_tests "$UNIT"
mapfile -t names < <(ctest --test-dir "$tests" -N -L '^soak$' -R "${ONLY:-.}" -FA . | sed -n 's/^ *Test *#[0-9]*: //p')
((${#names[@]})) || refuse "no soak job matches '$ONLY'"

cd "$root"
if [[ $HOSTS ]]; then
    for entry in *; do [[ $entry == build ]] || spread+=(--basefile "$entry"); done
fi
log=$(mktemp)  # Other soaks may be running in this tree.
trap 'rm -f "$log"' EXIT
deadline=$((${MINUTES:-0} > 0 ? EPOCHSECONDS + 60 * MINUTES : 0))
printf '%s\n' "${names[@]}" | spread_jobs "scripts/lib/soak_job.sh $deadline ${UNIT@Q} {}" | tee "$log"
passed=$(grep -c '^passed  ' "$log") || true
late=$(grep -c '^no time ' "$log") || true
echo "$passed of ${#names[@]} jobs passed, $((${#names[@]} - passed - late)) failed, and $late had no time to start"
((passed > 0 && passed + late == ${#names[@]}))
