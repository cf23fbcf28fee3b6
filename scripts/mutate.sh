#!/bin/bash
## Plant single faults in a copy of the RTL, and count those that the tests catch: COUNT=100 SEED=1 FOLDER=noc
##   or plant your own: FILE=rtl/core/bypass.sv EDIT="sed expression";  UNIT="folders of tests/" ONLY=regex to run
# shellcheck source=scripts/lib/common.sh
source "$(dirname "$0")/lib/common.sh"

options "COUNT SEED FOLDER FILE EDIT UNIT ONLY" "$@"
require_number COUNT
require_number SEED
# The tests of each folder of rtl/, quickest first.
declare -A units_of=([common]="noc arithmetic coherence core" [noc]=noc [matrix]=matrix [cache]="coherence cache random"
    [vector]="arithmetic vector vector_programs random" [core]="arithmetic core random debug tb"
    [soc]="tb debug coherence" [debug]=debug)
[[ -z $FOLDER || ${units_of[$FOLDER]-} ]] ||
    refuse "unknown folder '$FOLDER', choose from: $(printf '%s\n' "${!units_of[@]}" | choices)"
work_in "$root/build/mutate"
results=$PWD
export FLYNN_RTL=$results/rtl
mkdir -p "$FLYNN_RTL"
cd "$root"

# Prints FILE, LINE, KIND and the new line of each fault: the folders take turns, each in a seeded random order.
list_faults() {
    if [[ $FILE ]]; then
        [[ $FILE == rtl/*/*.sv && -f $FILE ]] || refuse "FILE must be a file of rtl/, such as rtl/core/bypass.sv"
        sed -E "$EDIT" "$FILE" >"$results/edited" || refuse "EDIT is not an expression of sed's"
        ! diff "$results/edited" "$FILE" --unchanged-line-format= --new-line-format= \
            --old-line-format="$FILE"$'\t%dn\tyour edit\t%L' || refuse "EDIT changes no line of $FILE"
    else
        awk -f scripts/lib/mutants.awk rtl/*/*.sv | grep "^rtl/$FOLDER" |
            awk -v seed="${SEED:-1}" 'BEGIN { srand(seed) } { print rand() "\t" $0 }' | sort -g | cut -f 2- |
            awk -F/ '{ print ++turn[$2] "\t" $0 }' | sort -sn | cut -f 2-
    fi
}

# Every file has a copy, so that a fault changes only one date and the builds stay incremental.
restore() {
    local path
    for path in rtl/*/*.sv; do cmp -s "$path" "$FLYNN_RTL/${path##*/}" || cp "$path" "$FLYNN_RTL/"; done
}

# run_unit UNIT LOG: stops at the first test that fails.
run_unit() (
    configure_tests "$1"
    ctest --test-dir "$tests" -L '^test$' -R "${ONLY:-.}" -j "$jobs" --no-tests=error --stop-on-failure \
        --output-on-failure &>"$2"
) </dev/null 8>&-

# Sets verdict. A catch counts only if the same tests pass without the fault.
declare -A sound=()
judge() {
    local unit folder=${file#rtl/} log=$results/last.log
    for unit in ${UNIT:-${units_of[${folder%%/*}]}}; do
        restore
        [[ ${sound[$unit]-} ]] || run_unit "$unit" "$log" || refuse "the $unit tests fail with no fault; see $log"
        sound[$unit]=1
        TEXT=$text awk -v line="$line" '{ print FNR == line ? ENVIRON["TEXT"] : $0 }' "$file" >"$FLYNN_RTL/${file##*/}"
        run_unit "$unit" "$log" && continue
        verdict=$(sed -n 's/^[[:space:]]*[0-9]* - \(.*\) (\(Failed\|Timeout\)).*/caught by \1/p' "$log" | head -n 1)
        [[ $verdict && $verdict != 'caught by build.'* ]] || verdict='does not build'
        return
    done
    verdict=SURVIVED
}

find "$FLYNN_RTL" -type f -printf '%f\n' | while read -r stale; do
    compgen -G "rtl/*/$stale" >/dev/null || rm "$FLYNN_RTL/$stale"
done
list_faults >"$results/faults"
planted=0 caught=0
while ((planted < ${COUNT:-100})) && IFS=$'\t' read -r file line kind text; do
    judge
    printf '%s:%s: %s: %s\n    %s\n' "$file" "$line" "$kind" "$verdict" "${text#"${text%%[! ]*}"}"
    [[ $verdict == 'does not build' ]] || planted=$((planted + 1))
    [[ $verdict != caught* ]] || caught=$((caught + 1))
done <"$results/faults"
echo "$caught of $planted faults were caught"
((planted > 0 && 10 * caught >= 9 * planted))
