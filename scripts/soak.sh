#!/bin/bash
## Run the long tests: UNIT=folder, ONLY=regex, MINUTES=n after which no more start
# shellcheck source=scripts/lib/common.sh
source "$(dirname "$0")/lib/common.sh"

options "UNIT ONLY MINUTES" "$@"
[[ $MINUTES =~ ^[0-9]*$ ]] || refuse "MINUTES must be a whole number, not '$MINUTES'"
configure_tests "$UNIT"
exec ctest --test-dir "$tests" -L '^soak$' -R "${ONLY:-.}" -j "$jobs" --no-tests=error --output-on-failure
