#!/bin/bash
# Runs one job of `make soak` and prints its verdict.
#
#   soak_job.sh DEADLINE UNIT NAME      DEADLINE is in seconds since 1970, or 0 for none
# shellcheck source=scripts/lib/common.sh
source "$(dirname "$0")/common.sh"

if (($1 > 0 && EPOCHSECONDS >= $1)); then
    echo "no time $3"
elif output=$(configure_tests "$2" 2>&1 &&
    ctest --test-dir "$tests" -R "^${3//./\\.}\$" --no-tests=error --output-on-failure 2>&1); then
    echo "passed  $3 ($SECONDS s)"
else
    printf 'FAILED  %s\n    %s\n' "$3" "${output//$'\n'/$'\n'    }"
fi
