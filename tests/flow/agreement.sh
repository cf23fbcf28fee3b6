#!/bin/bash
# The same ELF file gives the same output on QEMU, and the same cycles on the tuned model and its checked twin.
# shellcheck source=tests/flow/common.sh
source "$FLYNN_ROOT/tests/flow/common.sh"

for run in "hello 4" "daxpy 1" "daxpy 4"; do
    read -r name harts <<<"$run"
    elf=$(flynn_make elf "TEST=$name")
    timeout 60 qemu-system-riscv64 -M spike -smp "$harts" -nographic -monitor none -bios "$elf" </dev/null >qemu \
        -cpu rv64,v=true,vlen=512,elen=64,vext_spec=v1.0
    expect 0 '' flynn_make sim "ELF=$elf" "HARTS=$harts" STATS=plain.json
    [[ -s qemu ]] && grep -v ' cycles, ' out | diff - qemu || fail "$name on $harts differs on QEMU"

    expect 0 '' flynn_make sim "ELF=$elf" "HARTS=$harts" STATS=checked.json CHECK=1 SEED=2
    diff <(jq '.cycles, .harts' plain.json) <(jq '.cycles, .harts' checked.json) ||
        fail "$name on $harts differs on the twin"
done
