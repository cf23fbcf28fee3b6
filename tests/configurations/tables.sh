#!/bin/bash
# The tables cover what config/ offers: a new value or setting fails this test until it has its rows.
set -euo pipefail
cd "$FLYNN_ROOT"

# uncovered ALL|EXTREMES TABLE: reads lines of "name value...", and prints the values and pairs that no row has.
uncovered() {
    awk -v pairs="$1" '
        NR == FNR { name[NR] = $1; for (i = 2; i <= NF; i++) value[NR, i - 1] = $i; count[names = NR] = NF - 1; next }
        FNR == 1 { split($0, column); next }
        { for (a = 1; a <= NF; a++) for (b = 1; b <= NF; b++) seen[column[a] "=" $a, column[b] "=" $b] = 1 }
        function wanted(n, i) { return pairs == "ALL" || i == 1 || i == count[n] }
        END {
            for (a = 1; a <= names; a++) for (i = 1; i <= count[a]; i++) {
                first = name[a] "=" value[a, i]
                if (!((first, first) in seen)) print first
                for (b = a + 1; b <= names; b++) for (j = 1; j <= count[b]; j++) {
                    second = name[b] "=" value[b, j]
                    if (wanted(a, i) && wanted(b, j) && !((first, second) in seen)) print first, second
                }
            }
        }' - "tests/configurations/$2"
}

missing=$(sed -n 's/^setting(\(.*\))/\1/p' config/settings.cmake | uncovered ALL settings.txt)
while read -ra pair; do
    # A pair that is refused before the build needs no row.
    ! cmake -DCONFIG=scalar "${pair[@]/#/-D}" -P cmake/generate.cmake &>/dev/null || missing+=$'\n'${pair[*]}
done < <(sed -n 's/^parameter(\([A-Z0-9_]*\).*LEGAL\(.*\))/\1\2/p' config/parameters.cmake |
    uncovered EXTREMES parameters.txt)
[[ -z $missing ]] || { echo "no row has: $missing" && exit 1; }
echo "the tables are complete"
