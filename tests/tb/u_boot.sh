#!/bin/bash
# Debian's OpenSBI and U-Boot boot to a prompt that answers what is typed. Arguments go to `make model`.
# shellcheck source=tests/tb/common.sh
source "$FLYNN_ROOT/tests/tb/common.sh"
flynn=$(simulator "$@")
check=()
[[ $flynn != *-checked ]] || check=(--check --harts 2)

coproc board {
    exec "$flynn" run /usr/lib/riscv64-linux-gnu/opensbi/generic/fw_jump.elf "${check[@]}" \
        --load /usr/lib/u-boot/qemu-riscv64_smode/uboot.elf --set timebase_hz=1000000 --max-cycles 1e8
}
# shellcheck disable=SC2154
process=$board_PID
exec {screen}<&"${board[0]}" {keys}>&"${board[1]}"

await() {
    local seen='' letter
    until [[ $seen == *"$1" ]]; do
        IFS= read -rN1 -u "$screen" letter || fail "the run ended before '$1'"$'\n'"$seen"
        seen+=$letter
    done
    printf %s "$seen"
}

await 'Platform Name             : Flynn'
await 'DRAM:  2 GiB'
await 'stop autoboot'
echo >&"$keys"
await '=> '
echo 'mw.b 90000000 5a 1000; crc32 90000000 1000' >&"$keys"
await "==> $(head -c 4096 /dev/zero | tr '\0' Z | gzip | tail -c8 | od -An -N4 -tx4 | tr -d ' ')"
await '=> '
echo poweroff >&"$keys"
cat <&"$screen"
wait "$process"
