#!/bin/bash
# faults.sh COUNT [REGEX]: shows that the first COUNT random programs of each kind reach every fault of faults.txt.
#
# A fault makes the two sides of lockstep differ whichever of them has it, unless it only makes the
# model more lenient. So each is planted in the reference model, which takes seconds to rebuild,
# and the default checked model must then fail.
set -euo pipefail
shopt -u patsub_replacement
here=$(dirname "$0") count=$1 missed=0
tree=$FLYNN_ROOT/build/default
link=$(ninja -C "$tree" -t commands flynn-checked | tail -n 1)

# Prints the first seed whose program fails.
first_failure() {
    local seed status settings
    for ((seed = 1; seed <= count; seed++)); do
        if [[ ! -e $1$seed.elf ]]; then
            "$FLYNN_BENCHES/random_program" "$1" $seed 1 512 6 >"$1$seed.S"
            "$here/assemble.sh" "$tree/gen" "$1$seed.S" "$1$seed.elf"
        fi
        read -r _ settings <"$1$seed.S"
        status=0
        ./faulty run --check --set "$settings" --max-cycles 20000000 "$1$seed.elf" &>run.log </dev/null || status=$?
        ((status != 126)) || { echo $seed && return; }
    done
    return 1
}

rm -f ./*.elf
while IFS=$'\t' read -r kind file fault right wrong; do
    cp "$FLYNN_ROOT"/tb/reference/*.[ch] .
    text=$(<"$file")
    [[ $text == *"$right"* ]] || { echo "$file no longer holds: $right" && exit 1; }
    echo "${text/"$right"/$wrong}" >"$file"
    # The objects come before the library on the command line, and so take the place of its members.
    sources=("$file")
    [[ $file == *.c ]] || mapfile -t sources < <(grep -l accrue_flags ./*.c)
    rm -f ./*.o
    clang-19 -O1 -w -I"$tree/gen" -c "${sources[@]}"
    (cd "$tree" && eval "${link/ -o flynn-checked/ \"\$OLDPWD\"/*.o -o \"\$OLDPWD/faulty\"}")
    if seed=$(first_failure "$kind"); then
        echo "found by $kind program $seed: $fault"
    else
        echo "MISSED: $fault"
        missed=$((missed + 1))
    fi
done < <(sed '/^#/d; s/ ~ /\t/g' "$here/faults.txt" | grep -E "${2:-.}")
echo "$missed faults missed"
((missed == 0))
