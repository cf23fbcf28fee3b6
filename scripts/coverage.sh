#!/bin/bash
## Run the tests on models that count lines, and print the RTL's coverage by folder: UNIT=, ONLY=regex
##   KEEP=1 adds to the counts of earlier runs
# shellcheck source=scripts/lib/common.sh
source "$(dirname "$0")/lib/common.sh"

options "UNIT ONLY KEEP" "$@"
work_in "$root/build/coverage"
is_on KEEP || rm -rf counts
mkdir -p counts

# Verilator measures a copy, which works round two of its habits. It reports only the first point of a
# package that holds no variable, so each gets one. And it counts a block at its end, which a `return`
# never reaches, so each of those gets a point of its own, far to the right, where coverage.awk looks.
[[ -z $RTL ]] || refuse "coverage is measured on rtl/ itself, without RTL="
export FLYNN_RTL=$PWD/rtl
mkdir -p rtl
for copy in rtl/*.sv; do compgen -G "$root/rtl/*/${copy##*/}" >/dev/null || rm -f "$copy"; done
for path in "$root"/rtl/*/*.sv; do
    sed -E -e "1i \`line 1 \"${path#"$root/"}\" 0" -e 's|//.*||' \
        -e 's|^package .*;|& bit anchor /*verilator public_flat_rd*/;|' "$path" |
        sed -Ez "s/\breturn\b[^;]*;/begin $(printf %200s '') if (1) begin end & end/g" >copy
    cmp -s copy "rtl/${path##*/}" || mv copy "rtl/${path##*/}"
done

status=0
FLYNN_COVERAGE=$PWD/counts "$root/scripts/test.sh" "UNIT=$UNIT" "ONLY=$ONLY" >&2 8>&- || status=$?
[[ $(ls counts) ]] || refuse "no test ran a model"
find counts -type f -exec grep -h '' {} + | awk -v root="$root" -f "$root/scripts/lib/coverage.awk" | sort
sort -t: -k1,1 -k2,2n -o unreached.txt unreached.txt
say "what no test reached is listed in $PWD/unreached.txt"
exit $status
