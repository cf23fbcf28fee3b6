#!/bin/bash
## Make a table, a CSV file and a plot of many runs: TEST=daxpy OVER="LANES=1,2 chaining=on,off"
##   OVER takes parameters, settings, CONFIG, HARTS, SEED and ARGS;  REGION=name  OUT=folder  HOSTS=file of machines
# shellcheck source=scripts/lib/common.sh
source "$(dirname "$0")/lib/common.sh"
# shellcheck source=scripts/lib/programs.sh
source "$root/scripts/lib/programs.sh"
# shellcheck source=scripts/lib/spread.sh
source "$root/scripts/lib/spread.sh"

options "$program_keys SET HARTS ARGS CHECK SEED MAX_CYCLES OVER REGION OUT HOSTS" "$@"
# shellcheck disable=SC2034  # simulator_options reads them.
STATS='' FILES='' OPTIONS=''
need jq gnuplot-nox
prepare_spread
resolve_configuration
find_program
simulator_options

# Each point is its KEY=VALUE words, joined by tabs.
points=('') keys=() axes=()
split_words axes "$(printf %s "$OVER" | sed 's/[[:space:]]*\([=,]\)[[:space:]]*/\1/g')"
((${#axes[@]})) || refuse 'say what to vary, such as OVER="LANES=1,2,4 chaining=on,off"'
for axis in "${axes[@]}"; do
    key=${axis%%=*}
    IFS=, read -ra values <<<"${axis#*=}"
    [[ $axis == ?*=?* && $axis != *,,* && $axis != *=,* ]] || refuse "'$axis' is not KEY=VALUE,VALUE..."
    [[ " ${keys[*]} " != *" $key "* ]] || refuse "OVER names $key twice"
    if [[ $key == [a-z]* ]]; then
        for value in "${values[@]}"; do SET=$key=$value simulator_options; done
    elif [[ " $configuration_keys HARTS SEED ARGS " != *" $key "* ]]; then
        refuse "cannot vary '$key'; choose a setting, or from: ${configuration_keys// /, }, HARTS, SEED, ARGS"
    fi
    ((${#points[@]} * ${#values[@]} <= 10000)) || refuse "a sweep has at most 10000 points"
    keys+=("$key") earlier=("${points[@]}") points=()
    for point in "${earlier[@]}"; do points+=("${values[@]/#/"$point${point:+$'\t'}$key="}"); done
done

out=$(realpath -m -- "${OUT:-$root/build/sweeps/$(basename "$elf" .elf)}")
mkdir -p "$out" 2>/dev/null && [[ -w $out ]] || refuse "cannot write $out"
runs=$root/build/sweeps/.runs
mkdir -p "$runs"

# Builds what a point needs, and prints the name of a folder that can run it anywhere. The name is a
# hash of the model, the program and the options, so a result that is already there is this point's.
prepare_point() {
    local pair pairs folder
    IFS=$'\t' read -ra pairs <<<"$1"
    for pair in "${pairs[@]}"; do
        if [[ $pair == [a-z]* ]]; then SET+=" $pair"; else printf -v "${pair%%=*}" %s "${pair#*=}"; fi
    done
    resolve_configuration
    find_program
    prepare_run --quiet
    folder=$(mktemp -d "$runs/new.XXXXXX")
    ln "$tree/$simulator" "$folder/flynn"
    cp "$elf" "$folder/program.elf"
    extra+=(--stats stats.json program.elf -- "${arguments[@]}")
    echo "./flynn run ${extra[*]@Q} </dev/null >output 2>errors" >"$folder/command"
    pair=$(cat "$folder"/* | sha256sum | cut -c-24)
    mv -T "$folder" "$runs/$pair" 2>/dev/null || rm -r "$folder"
    echo "$pair"
}

# A run that was interrupted or never came back has no statistics, or ones that say so.
is_finished() { [[ -s $runs/$1/stats.json ]] && jq -e '.state != "stopped"' "$runs/$1/stats.json" &>/dev/null; }

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
folders=() waiting=()
for i in "${!points[@]}"; do
    say "preparing ${points[i]//$'\t'/ }"
    folders[i]=$(prepare_point "${points[i]}" 2>"$scratch/$i") || continue
    is_finished "${folders[i]}" || waiting+=("${folders[i]}")
done

say "running ${#waiting[@]} of ${#points[@]} points"
[[ -z $HOSTS ]] || spread+=(--transferfile {}/flynn --transferfile {}/program.elf --transferfile {}/command
    --return {}/stats.json --return {}/output --return {}/errors --cleanup)
((${#waiting[@]} == 0)) ||
    (cd "$runs" && printf '%s\n' "${waiting[@]}" | sort -u | spread_jobs 'cd {} && bash command')

for i in "${!points[@]}"; do
    stats=/dev/null errors=$scratch/$i
    [[ -z ${folders[i]} || ! -f $runs/${folders[i]}/errors ]] || errors=$runs/${folders[i]}/errors
    [[ -z ${folders[i]} ]] || ! is_finished "${folders[i]}" || stats=$runs/${folders[i]}/stats.json
    jq -n --arg point "${points[i]}" --rawfile errors "$errors" --slurpfile stats "$stats" \
        '{$point, $errors, stats: $stats[0]}'
done | jq -s >"$scratch/points.json"

view() { jq -r --arg view "$1" --arg region "$REGION" -f "$root/scripts/lib/sweep.jq" "$scratch/points.json"; }
view csv >"$scratch/sweep.csv"
view plot >"$scratch/sweep.dat"
view table
written=(sweep.csv)
if [[ $(view passed) != 0 ]]; then
    (cd "$scratch" && gnuplot "$root/scripts/lib/sweep.gnuplot")
    written+=(sweep.svg)
fi
rm -f "$out/sweep.svg"
(cd "$scratch" && cp "${written[@]}" "$out/") || refuse "cannot write $out"
say "wrote ${written[*]} in $out"
[[ $(view passed) == "${#points[@]}" ]]
