#!/bin/bash
## Time each kind of work through each interface, in simulated kcycles per CPU-second: ONLY=regex of rows
##   ELF=path also times that program, beside PEER="command" if that simulates it for PEER_CYCLES=n
# shellcheck source=scripts/lib/common.sh
source "$(dirname "$0")/lib/common.sh"
# shellcheck source=scripts/lib/programs.sh
source "$root/scripts/lib/programs.sh"

options "$configuration_keys ONLY ELF HARTS PEER PEER_CYCLES" "$@"
require_number PEER_CYCLES
[[ -z $PEER || ($ELF && $PEER_CYCLES) ]] || refuse "PEER needs ELF and PEER_CYCLES"
program=${ELF:+$(find_input "$ELF")} || exit
peer=()
split_words peer "$PEER"
resolve_configuration
read -ra configuration <<<"CONFIG=$preset $overrides"
build_system flynn runtime
parameter() { sed -n "s/^#define FLYNN_$1 //p" "$tree/gen/flynn/config.h"; }
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# rate CYCLES COMMAND...: the best of three runs, start-up included. Without CYCLES, the command says how many.
rate() {
    local cycles=$1 TIMEFORMAT='%3U %3S'
    shift
    for _ in 1 2 3; do
        { time "$@" &>"$scratch/output" </dev/null; } 2>&1 || { tail "$scratch/output" >&2 && refuse "failed: $*"; }
    done >"$scratch/times"
    cycles=${cycles:-$(grep -aoP -m 1 'after \K\d+(?= cycles)' "$scratch/output")}
    awk -v cycles="$cycles" '{ printf "%.0f\n", cycles / ($1 + $2) / 1000 }' "$scratch/times" | sort -n | tail -n 1
}

# through INTERFACE HARTS ARGUMENT...
through() {
    local interface=$1 run=(run --harts "$2" "$load" -- "${@:3}")
    case $interface in
    command) "$tree/flynn" "${run[@]}" ;;
    make-sim) make -sC "$root" sim "${configuration[@]}" SRC="$root/tests/speed/load.c" "HARTS=$2" "ARGS=${*:3}" ;;
    statistics) "$tree/flynn" run --stats "$scratch/stats.json" "${run[@]:1}" ;;
    c-api-step) "$tree/stepper" "$2" "$load" "${@:3}" ;;
    systemc) "$tree/flynn-systemc" "${run[@]}" ;;
    lockstep) "$tree/flynn-checked" run --check "${run[@]:1}" ;;
    commit-log) "$tree/flynn-checked" run --commit-log /dev/null "${run[@]:1}" ;;
    waveform) "$tree/flynn-checked" run --wave "$scratch/wave.vcd" --wave-mib 64 "${run[@]:1}" ;;
    esac
}

declare -A target=([systemc]=flynn-systemc [c-api-step]=stepper [lockstep]=flynn-checked [commit-log]=flynn-checked
    [waveform]=flynn-checked)
load=$("$root/scripts/elf.sh" "${configuration[@]}" "SRC=$root/tests/speed/load.c")
tiles=$(parameter TILES)
works=(scalar:1)
((tiles == 1)) || works+=("scalar:$tiles" "network:$tiles")
(($(parameter LANES) == 0)) || works+=(vector:1)
(($(parameter ARRAY) == 0)) || works+=(matrix:1)
printf '%-28s %8s %8s\n' work:harts/interface small large
for work in "${works[@]}"; do
    for interface in command make-sim statistics c-api-step systemc lockstep commit-log waveform; do
        [[ $work/$interface =~ ${ONLY:-.} ]] || continue
        [[ $interface != systemc ]] || need libsystemc-dev
        build_system "${target[$interface]:-flynn}"
        small=$(rate '' through $interface "${work#*:}" "${work%:*}" 1)
        large=$(rate '' through $interface "${work#*:}" "${work%:*}" 10)
        printf '%-28s %8s %8s\n' "$work/$interface" "$small" "$large"
    done
done

[[ $program ]] || exit 0
ours=$(rate '' "$tree/flynn" run ${HARTS:+--harts "$HARTS"} "$program")
printf '%-28s %17s\n' "${program##*/}" "$ours"
[[ $PEER ]] || exit 0
theirs=$(rate "$PEER_CYCLES" "${peer[@]}")
printf '%-28s %17s\n' 'the peer' "$theirs"
awk "BEGIN { printf \"Flynn simulates %.1f times as many cycles a second\n\", $ours / $theirs }"
