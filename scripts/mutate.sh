#!/bin/bash
## Plant single faults in a copy of the RTL, and count those that the tests catch: COUNT=100 SEED=1 PICK="7 12"
##   or plant your own: FILE=rtl/core/bypass.sv EDIT="sed expression";  UNIT="folders of tests/" ONLY=regex to run
# shellcheck source=scripts/lib/common.sh
source "$(dirname "$0")/lib/common.sh"

options "COUNT SEED PICK FILE EDIT UNIT ONLY" "$@"
require_number COUNT
require_number SEED
[[ $PICK =~ ^[0-9\ ]*$ ]] || refuse "PICK must list the numbers of faults"
declare -A units_of=([common]="noc arithmetic coherence core cache random" [noc]=noc [matrix]=matrix
    [cache]="coherence cache random" [vector]="arithmetic vector vector_programs random"
    [core]="arithmetic core random debug tb" [soc]="tb debug coherence board" [debug]="debug board")
work_in "$root/build/mutate"
results=$PWD log=$PWD/last.log
export FLYNN_RTL=$results/rtl
mkdir -p "$FLYNN_RTL"
cd "$root"
for copy in "$FLYNN_RTL"/*; do compgen -G "rtl/*/${copy##*/}" >/dev/null || rm -f "$copy"; done

# install_copy NAME: from standard input. An unchanged file keeps its date, so that the builds stay incremental.
install_copy() {
    cat >"$results/copy"
    cmp -s "$results/copy" "$FLYNN_RTL/$1" || mv "$results/copy" "$FLYNN_RTL/$1"
}

units_for() {
    local folder=${1#rtl/}
    echo "${UNIT:-${units_of[${folder%%/*}]}}"
}

# run_units UNIT...: builds and runs their tests, up to the first that fails.
run_units() {
    local unit
    for unit; do
        (configure_tests "$unit" && ctest --test-dir "$tests" -L '^test$' -R "${ONLY:-.}" -j "$jobs" \
            --no-tests=ignore --stop-on-failure --output-on-failure) &>"$log" </dev/null 8>&- || return
    done
}

# ---- The user's own fault ----

if [[ $FILE ]]; then
    [[ $FILE == rtl/*/*.sv && -f $FILE ]] || refuse "FILE must be a file of rtl/, such as rtl/core/bypass.sv"
    sed -E "$EDIT" "$FILE" >"$results/edited" || refuse "EDIT is not an expression of sed's"
    ! diff "$FILE" "$results/edited" || refuse "EDIT changes no line of $FILE"
    read -ra units < <(units_for "$FILE")
    for path in rtl/*/*.sv; do install_copy "${path##*/}" <"$path"; done
    run_units "${units[@]}" || refuse "the tests fail with no fault; see $log"
    install_copy "${FILE##*/}" <"$results/edited"
    ! run_units "${units[@]}" || { echo "the fault SURVIVED" && exit 1; }
    catcher=$(sed -n 's/^[[:space:]]*[0-9]* - \(.*\) (\(Failed\|Timeout\)).*/\1/p' "$log" | head -n 1)
    [[ $catcher && $catcher != build.* ]] || refuse "the fault does not build; see $log"
    echo "the fault was caught by $catcher"
    exit
fi

# ---- A sample. All its faults are built into one copy, and FLYNN_FAULT switches on one at a time. ----

# NUMBER, FILE, LINE, KIND and the new line: the folders take turns, each in a seeded random order, and a line has
# one fault at most. Some are spare.
count=${COUNT:-100} faults=$results/faults
awk -f scripts/lib/mutants.awk rtl/*/*.sv |
    awk -v seed="${SEED:-1}" 'BEGIN { srand(seed) } { print rand() "\t" $0 }' | sort -g | cut -f 2- |
    awk -F '[/\t]' '!seen[$3, $4]++ { print ++turn[$2] "\t" $0 }' | sort -sn | cut -f 2- |
    awk -v most=$((count + count / 4 + 2)) 'NR <= most { print NR "\t" $0 }' >"$faults"

plant() {
    local path
    for path in rtl/*/*.sv; do
        awk -F '\t' -v path="$path" '
            FILENAME != path {
                flag = "$signed(2'\''($c32(\"(flynn_planted_fault == " $1 ")\")))"
                if ($2 == path && sub(/<on>/, flag, $5)) text[$3] = $5
                next
            }
            { print FNR in text ? text[FNR] : $0 }' "$faults" "$path" | install_copy "${path##*/}"
    done
}

chosen() { awk -v count="$count" -v pick=" $PICK " 'NR <= count && (pick == "  " || index(pick, " " $1 " "))' "$faults"; }

# A function that elaboration calls cannot have a switch. Verilator names its line, and a spare takes its place.
while plant; do
    mapfile -t units < <(chosen | cut -f 2 | while read -r path; do units_for "$path"; done | tr ' ' '\n' | awk '!seen[$0]++')
    ((${#units[@]})) || refuse "the sample has no such fault"
    if "$root/scripts/model.sh" CHECK=1 &>"$log" 8>&- && run_units "${units[@]}"; then break; fi
    awk -F '[/\t]' 'NR == FNR { if (/constant/) errors = errors $0; next } !index(errors, "/" $4 ":" $5 ":")' \
        "$log" "$faults" >"$faults.new"
    ! cmp -s "$faults" "$faults.new" || refuse "the tests fail with no fault; see $log"
    mv "$faults.new" "$faults"
done

# Prints the seconds and the script of each test of these units, quickest first.
list_tests() {
    local unit name
    for unit; do
        tests=$root/build/tests-$unit$(tree_suffix)
        for name in $(ctest --test-dir "$tests" -N -L '^test$' -R "${ONLY:-.}" -FA . | sed -n 's/^ *Test *#[0-9]*: //p'); do
            [[ $name == example.* ]] && job=example/${name#*.} || job=test/$name
            awk -v name="$name" -v job="$tests/jobs/$job" '$1 == name { print $3, job }' \
                "$tests/Testing/Temporary/CTestCostData.txt"
        done
    done | sort -g
}

# Sets verdict. A test that has caught a fault goes to the front of its list.
declare -A lists=()
judge() {
    local seconds job status
    read -ra units < <(units_for "$2")
    : "${lists[${units[*]}]:=$(list_tests "${units[@]}")}"
    verdict=SURVIVED
    while read -r seconds job; do
        status=0
        FLYNN_FAULT=$1 timeout $((10 * ${seconds%.*} + 20)) "$job" --built &>"$results/$1.log" </dev/null 8>&- || status=$?
        ((status)) || continue
        verdict="caught by ${job##*/}"
        ((status != 124)) || verdict+=", which did not end"
        lists[${units[*]}]=$(awk '!seen[$0]++' <<<"$seconds $job"$'\n'"${lists[${units[*]}]}")
        return
    done <<<"${lists[${units[*]}]}"
}

planted=0 caught=0
while IFS=$'\t' read -r number file line kind text; do
    judge "$number" "$file"
    printf '%s. %s:%s: %s: %s\n    %s\n' "$number" "$file" "$line" "$kind" "$verdict" "${text#"${text%%[! ]*}"}"
    planted=$((planted + 1))
    [[ $verdict == SURVIVED ]] || caught=$((caught + 1))
done < <(chosen)
echo "$caught of $planted faults were caught"
((10 * caught >= 9 * planted))
