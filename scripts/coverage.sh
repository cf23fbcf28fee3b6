#!/bin/bash
## Run the tests on models that count lines, and print the RTL's coverage by folder: UNIT=, ONLY=regex
##   KEEP=1 adds to the counts of earlier runs
# shellcheck source=scripts/lib/common.sh
source "$(dirname "$0")/lib/common.sh"

options "UNIT ONLY KEEP" "$@"
work_in "$root/build/coverage"
is_on KEEP || rm -rf counts
mkdir -p counts
status=0
FLYNN_COVERAGE=$PWD/counts "$root/scripts/test.sh" "UNIT=$UNIT" "ONLY=$ONLY" >&2 8>&- || status=$?
[[ $(ls counts) ]] || refuse "no test ran a model"
find counts -type f -exec cat {} + | awk -f "$root/scripts/lib/coverage.awk" | sort
sort -t: -k1,1 -k2,2n -o unreached.txt unreached.txt
say "what no test reached is listed in $PWD/unreached.txt"
exit $status
