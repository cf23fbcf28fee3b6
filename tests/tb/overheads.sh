#!/bin/bash
# What each way of running costs in host instructions per cycle, and whether memory grows with a run's length.
# shellcheck source=tests/tb/common.sh
source "$FLYNN_ROOT/tests/tb/common.sh"
elf=$(verb elf TEST=workloads)
tree=$(dirname "$(verb model)")
verb sim "ELF=$elf" SIM=systemc MAX_CYCLES=1 &>/dev/null || (($? == 124))
clang-19 -O2 -fuse-ld=lld-19 "$here/stepper.c" "@$tree/flynn_sim.flags" -o stepper

# The command takes a number of cycles as its last word. The difference of two runs leaves out the start.
instructions() {
    valgrind --tool=cachegrind --cache-sim=no --cachegrind-out-file=counts "$@" &>log ||
        (($? == 124)) || fail "$(cat log)"
    awk '$1 == "summary:" { print $2 }' counts
}
cost() {
    local each=$((($(instructions "${@:2}" 80000) - $(instructions "${@:2}" 20000)) / 60000))
    awk -v name="$1" -v each="$each" -v plain="${plain:=$each}" \
        'BEGIN { printf "%-24s %8d %7.2fx\n", name, each, each / plain }'
}
cost 'the command' "$tree/flynn" run "$elf" --max-cycles
cost '--stats' "$tree/flynn" run "$elf" --stats s.json --max-cycles
cost '--stats --profile' "$tree/flynn" run "$elf" --stats s.json --profile --max-cycles
cost 'stepping in C' ./stepper "$elf"
cost 'SystemC' "$tree/flynn-systemc" run "$elf" --max-cycles
cost 'the checked model' "$tree/flynn-checked" run "$elf" --max-cycles
cost '--check' "$tree/flynn-checked" run "$elf" --check --max-cycles

endless=$(program behaviours.c)
peak() {
    command time -qf %M -o peak "$tree/flynn-checked" run "$endless" --check --profile --stats s.json \
        --kanata /dev/null --max-cycles "$1" -- forever &>log || (($? == 124))
    cat peak
}
short=$(peak 100000) long=$(peak 1000000)
echo "peak memory with lockstep, a profile and a trace: $short KiB for 100,000 cycles, $long KiB for 1,000,000"
((long < short + 2048)) || fail "memory grows with the run"
