#!/bin/bash
## Show a textbook result measured on the RTL: NAME=chaining; without NAME, list them
# shellcheck source=scripts/lib/common.sh
source "$(dirname "$0")/lib/common.sh"

options "NAME UNIT" "$@"
configure_tests "$UNIT"
cd "$tests/jobs/example"
if [[ -z $NAME ]]; then
    for job in *; do printf '%-22s %s\n' "$job" "$(sed -n 's/^## //p' "$job")"; done
elif [[ $NAME != */* && -f $NAME ]]; then
    exec "./$NAME"
else
    refuse "unknown example '$NAME', choose from: $(printf '%s\n' * | choices)"
fi
