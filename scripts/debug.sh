#!/bin/bash
## Debug a program in GDB, through OpenOCD and JTAG: as for `make sim`, and SCRIPT=file to run GDB commands
# shellcheck source=scripts/lib/common.sh
source "$(dirname "$0")/lib/common.sh"
# shellcheck source=scripts/lib/programs.sh
source "$root/scripts/lib/programs.sh"

options "$program_keys $run_keys SCRIPT" "$@"
script=()
if [[ $SCRIPT ]]; then
    SCRIPT=$(find_input "$SCRIPT") || exit
    script=(-batch -nx -d "$(dirname "$SCRIPT")" -x "$SCRIPT")
fi
! is_on CHECK || refuse "CHECK=1 cannot follow a debugger"
resolve_configuration
find_program
need openocd gdb-multiarch
prepare_run --quiet --jtag 0

scratch=$(mktemp -d)
children=()

# The newest first: OpenOCD aborts if the simulator goes before it.
# shellcheck disable=SC2317  # The trap calls it.
stop_children() {
    local i
    for ((i = ${#children[@]} - 1; i >= 0; i--)); do
        { kill "${children[i]}" && wait "${children[i]}"; } 2>/dev/null || true
    done
    rm -rf "$scratch"
}
trap stop_children EXIT

# await FILE REGEX: waits for the newest child to write a matching line, and leaves it in BASH_REMATCH.
await() {
    until [[ $(<"$1") =~ $2 ]]; do
        kill -0 "${children[-1]}" 2>/dev/null || return 1
        sleep 0.05
    done
}

# Each child has a session of its own, so that Ctrl-C reaches GDB alone.
touch "$scratch/flynn" "$scratch/openocd"
setsid "${run[@]}" </dev/null 2> >(trap '' INT && tee "$scratch/flynn" >&2) &
children+=($!)
await "$scratch/flynn" '127\.0\.0\.1:([0-9]+), with HARTS=([0-9]+)' || exit 125
harts=${BASH_REMATCH[2]}

env -C "$scratch" setsid openocd -c "set JTAG_PORT ${BASH_REMATCH[1]}; set HARTS $harts; gdb_port 0" \
    -f "$root/tb/debug/simulator.cfg" -c 'init; halt; targets flynn.hart0; gdb_save_tdesc; echo ready' \
    >"$scratch/openocd" 2>&1 </dev/null &
children+=($!)
if ! await "$scratch/openocd" 'Listening on port ([0-9]+) for gdb.*ready'; then
    cat "$scratch/openocd" >&2
    refuse "OpenOCD could not connect"
fi

# With threads, GDB must not know of the vector registers: see tb/debug/flynn.cfg.
((harts == 1)) || sed -i '/<feature name="org.gnu.gdb.riscv.vector">/,/<\/feature>/d' "$scratch/riscv.xml"

trap : INT
status=0
gdb-multiarch -q -ex "set tdesc filename $scratch/riscv.xml" -ex 'set remotetimeout 60' \
    -ex "target extended-remote 127.0.0.1:${BASH_REMATCH[1]}" -ex 'break _exit' \
    "${script[@]}" "$elf" || status=$?
kill -0 "${children[1]}" 2>/dev/null || tail -n 5 "$scratch/openocd" >&2
exit $status
