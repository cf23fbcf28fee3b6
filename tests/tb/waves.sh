#!/bin/bash
# A waveform holds the cycles and signals asked for, and survives its cap, a full disk and Ctrl-C.
# shellcheck source=tests/tb/common.sh
source "$FLYNN_ROOT/tests/tb/common.sh"
flynn=$(simulator CHECK=1)
elf=$(program behaviours.c)
run() { "$flynn" run "$elf" --quiet --stats s.json "$@"; }
span() { grep -a '^#' | sed -n '1p; $p' | paste -sd' '; }
core='cluster.tiles[0].tile.hart.core.trace'

expect 0 'wrote w.vcd: .* MiB, 20 cycles between 500 and 519' run --wave w.vcd --from 500 --for 20
[[ $(span <w.vcd) == '#5000 #5195' ]] || fail "the window is $(span <w.vcd)"
grep -q mtimecmp_q w.vcd || fail "a whole dump lacks the CLINT"
expect 0 'wrote w.fst' run --wave w.fst --from 500 --for 20 --scope "$core,devices.uart"
fst2vcd w.fst >w.vcd
{ grep -q in_decode w.vcd && grep -q scratch_q w.vcd && ! grep -q mtimecmp_q w.vcd; } || fail "the scopes are wrong"
[[ $(span <w.vcd) == '#5000 #5195' ]] || fail "the FST's window is $(span <w.vcd)"

expect 0 'wrote' run --wave w.vcd --scope "$core" --region=outer -- regions inner
holds s.json ".regions[1].cycles == $(grep -c '^#.*0$' w.vcd)"
expect 0 'no cycle of the run lay in the window' run --wave w.vcd --scope "$core" --region=other -- regions inner

expect 7 'stopped at its cap of 1 MiB: choose a part' \
    run --wave w.vcd --scope 'cluster.tiles[0].tile.hart' --wave-mib 1 -- exit 7
(($(stat -c%s w.vcd) < 2000000)) || fail "the cap let $(stat -c%s w.vcd) bytes by"
refused "no signal lies beneath 'core'" run --wave w.vcd --scope core
refused 'cannot write nowhere/w.vcd' run --wave nowhere/w.vcd
refused 'cannot write w.vcd: File too large' \
    prlimit --fsize=600000 "$flynn" run "$elf" --quiet --wave w.vcd --scope "$core"
[[ $(tail -c1 w.vcd) == '' ]] || fail "a full disk left half a line"

for dump in i.vcd i.fst; do
    rm -f s.json
    coproc simulation { exec "$flynn" run "$elf" --stats s.json --wave $dump --scope devices.uart -- forever 2>err; }
    # shellcheck disable=SC2154
    process=$simulation_PID status=0
    read -ru "${simulation[0]}"
    kill -INT "$process"
    wait "$process" || status=$?
    ((status == 130)) || fail "Ctrl-C gave status $status"
    [[ $dump == i.vcd ]] || fst2vcd i.fst >i.vcd
    holds s.json ".exit_code == 130 and \"#0 #\(.cycles * 10 - 5)\" == \"$(span <i.vcd)\""
done

# A failed check prints the command that dumps the cycles before it.
expect 126 'memory answered with an error' run --set memory_error=20 -- arguments "it's"
holds s.json '.exit_code == 126 and .state == "check_failed"'
expect 126 'wrote failure.vcd' bash -c "$(tail -n1 err)"
holds s.json "\"#\(.cycles * 10 - 3000) #\(.cycles * 10 - 5)\" == \"$(span <failure.vcd)\""

# The plain command hands such options to its checked twin.
expect 0 'instructions agree with the reference' "$(verb model)" run --check "$elf"
