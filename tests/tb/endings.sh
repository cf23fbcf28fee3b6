#!/bin/bash
# Every way in which a run can end: its status, its message and its statistics.
# shellcheck source=tests/tb/common.sh
source "$FLYNN_ROOT/tests/tb/common.sh"
flynn=$(simulator CONFIG=cray)
elf=$(program behaviours.c)
run() { "$flynn" run "$elf" --stats s.json --set hang_cycles=5000 "$@"; }

for case in '0 0' '7 7' '256 1' '-1 255'; do
    read -r code status <<<"$case"
    expect "$status" "exit code $code after" run -- exit "$code"
    holds s.json ".exit_code == $code and .state == \"exited\""
done
expect 0 '' run -- finisher 0x5555
expect 9 '' run -- finisher 0x93333
expect 1 '' run -- finisher 0x3333

expect 124 'stopped at the limit of 12345 cycles' run --max-cycles 12345 -- forever
holds s.json '.cycles == 12345 and .exit_code == 124'
expect 124 'hart 0 at pc 0x8[0-9a-f]+ <doze.*asleep in wfi' run -- sleep
holds s.json '.state == "hung" and .exit_code == 124'
expect 124 '<spin> jumps to itself' run -- spin
expect 124 'traps again and again' run -- no_handler
expect 124 'hart 0 at pc .* is waiting \(stall_fetch\)' run --set memory_latency=10000 --set hang_cycles=1000
expect 0 '^woke$' run -- nap

expect 0 '' run -- arguments 'a b' '' --check
[[ $(cat out) == '[a b][][--check]' ]] || fail "standard output has more than the program's"
expect 124 '^A' run -- tohost 0x0101000000000041
expect 0 '^HELLO$' run -- uart <<<hello

expect 0 '' run -- regions $'<b>"\xff\n'
holds s.json '.format == 1 and .config.LANES == 1 and .settings.memory_latency == 40 and .harts[0].retired > 1000'
holds s.json '[.regions[] | [.name, .visits]] == [["<b>\"??", 3], ["outer", 1]]'
holds s.json '.regions[1].cycles > .regions[0].cycles and .regions[0].retired > 900'
# shellcheck disable=SC2016
holds s.json '.regions[] as $r |
    [$r.harts[0] | to_entries[] | select(.key | test("^(commit|stall_|sleep)")).value] | add == $r.cycles'

# The same seed gives the same run, and without jitter the seed, which sets the power-up state, changes nothing.
cycles() { run --quiet "$@" -- regions x && jq .cycles s.json; }
[[ $(cycles --seed 1) == $(cycles --seed 2) ]] || fail "the power-up state changed a run"
jittered=$(cycles --set memory_jitter=on --seed 5)
[[ $jittered == $(cycles --set memory_jitter=on --seed 5) ]] || fail "a seed did not repeat its run"
[[ $jittered != $(cycles --set memory_jitter=on --seed 6) ]] || fail "the seed does not reach the memory"
(($(cycles --set memory_latency=200) > $(cycles))) || fail "memory_latency has no effect"

# On a terminal, a long run shows its progress until Ctrl-C is typed.
coproc terminal { SHELL=/bin/bash exec script -qec "exec ${flynn@Q} run ${elf@Q} -- forever" /dev/null; }
# shellcheck disable=SC2154
process=$terminal_PID status=0
exec {screen}<&"${terminal[0]}"
until [[ ${seen-} == *' cycles in '* ]]; do read -rd ';' -u "$screen" seen || fail "no progress line"; done
printf '\3' >&"${terminal[1]}"
grep -a 'interrupted at cycle' <&"$screen" >/dev/null || fail "Ctrl-C was not reported"
wait "$process" || status=$?
((status == 130)) || fail "Ctrl-C gave status $status"
