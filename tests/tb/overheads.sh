#!/bin/bash
# What each way of running costs in host instructions per cycle, and whether memory grows with a run's length.
# shellcheck source=tests/tb/common.sh
source "$FLYNN_ROOT/tests/tb/common.sh"
elf=$(verb elf "SRC=$FLYNN_ROOT/tests/speed/load.c")
tree=$(dirname "$(verb model)")
"$FLYNN_ROOT/scripts/lib/call.sh" build_targets "$tree" flynn-systemc stepper

# Prints the host instructions and the cycles of a run.
measure() {
    valgrind --tool=cachegrind --cache-sim=no --cachegrind-out-file=counts "$@" &>log || fail "$(cat log)"
    echo "$(awk '$1 == "summary:" { print $2 }' counts) $(grep -oP -m1 'after \K\d+(?= cycles)' log)"
}

# The difference between two sizes of work leaves out the start.
cost() {
    local small large each
    read -ra small < <(measure "${@:2}" scalar 1)
    read -ra large < <(measure "${@:2}" scalar 2)
    each=$(((large[0] - small[0]) / (large[1] - small[1])))
    awk -v name="$1" -v each="$each" -v plain="${plain:=$each}" \
        'BEGIN { printf "%-24s %8d %7.2fx\n", name, each, each / plain }'
}
cost 'the command' "$tree/flynn" run "$elf" --
cost '--stats' "$tree/flynn" run "$elf" --stats s.json --
cost '--stats --profile' "$tree/flynn" run "$elf" --stats s.json --profile --
cost 'stepping in C' "$tree/stepper" 1 "$elf"
cost 'SystemC' "$tree/flynn-systemc" run "$elf" --
cost '--check' "$tree/flynn-checked" run "$elf" --check --

endless=$(program behaviours.c)
peak() {
    command time -qf %M -o peak "$tree/flynn-checked" run "$endless" --check --profile --stats s.json \
        --kanata /dev/null --max-cycles "$1" -- forever &>log || (($? == 124))
    cat peak
}
short=$(peak 100000) long=$(peak 1000000)
echo "peak memory with lockstep, a profile and a trace: $short KiB for 100,000 cycles, $long KiB for 1,000,000"
((long < short + 2048)) || fail "memory grows with the run"
