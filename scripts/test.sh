#!/bin/bash
## Run the tests: UNIT=folder of tests/, ONLY=regex of names, VERBOSE=1
# shellcheck source=scripts/lib/common.sh
source "$(dirname "$0")/lib/common.sh"

options "UNIT ONLY VERBOSE" "$@"
configure_tests "$UNIT"
show=--output-on-failure
if is_on VERBOSE; then show=--verbose; fi
exec ctest --test-dir "$tests" -L '^test$' -R "${ONLY:-.}" -j "$jobs" --no-tests=error "$show"
