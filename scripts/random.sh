#!/bin/bash
## Run random programs in lockstep: KIND=scalar|sharing|vector, SEED=n for the first, COUNT=n, HARTS=n, CONFIG=...
##   PASSES=n over each stretch of a program; QEMU=1 also compares the reference model with QEMU
# shellcheck source=scripts/lib/common.sh
source "$(dirname "$0")/lib/common.sh"

options "KIND SEED COUNT PASSES HARTS QEMU SET OPTIONS $configuration_keys" "$@"
KIND=${KIND:-scalar} SEED=${SEED:-1} COUNT=${COUNT:-1}
[[ $KIND =~ ^(scalar|sharing|vector)$ ]] || refuse "unknown kind '$KIND', choose from: scalar, sharing, vector"
for key in SEED COUNT HARTS PASSES; do
    [[ ${!key} =~ ^([1-9][0-9]{0,14})?$ ]] || refuse "$key must be a whole number from 1 up, not '${!key}'"
done
check_settings memory_latency memory_jitter
extra=()
split_words extra "$OPTIONS"
resolve_configuration
need jq
configure_tree "$tree" "-DCONFIG=$preset" "-DFLYNN_OVERRIDES=${overrides// /;}"

parameter() { sed -n "s/^#define FLYNN_$1 //p" "$tree/gen/flynn/config.h"; }
tiles=$(parameter TILES)
vlen=$(($(parameter LANES) ? $(parameter VLEN) : 0))
[[ $KIND == sharing ]] && HARTS=${HARTS:-$tiles} || HARTS=${HARTS:-1}
((HARTS <= tiles)) || refuse "HARTS=$HARTS, but $name has $tiles"
[[ $KIND != vector || $vlen != 0 ]] || refuse "KIND=vector needs a vector unit, which $name lacks"
portable=''
if is_on QEMU; then
    ((HARTS == 1 && vlen <= 1024)) || refuse "QEMU=1 takes one hart and a VLEN of at most 1024"
    need qemu-system-misc
    portable=portable PASSES=1
fi
[[ $KIND == vector ]] && PASSES=${PASSES:-3} || PASSES=${PASSES:-6}
((PASSES <= 200)) || refuse "PASSES must be at most 200"

if [[ -z ${FLYNN_BENCHES-} ]]; then
    configure_tests random
    build_targets "$tests" random_program reference_run
fi
benches=${FLYNN_BENCHES:-$tests}
build_system flynn-checked
mkdir -p "$tree/random"
repeat=$(for word; do [[ $word =~ ^(SEED|COUNT)= ]] || printf ' %q' "$word"; done)

fail() {
    say "$1; the program is $base.S. To repeat it, run"$'\n'"  make random$repeat SEED=$seed"
    exit 126
}

# The programs print a hash of the registers after each block, so the first line that differs names the block.
compare_with_qemu() {
    local line
    "$benches/reference_run" $vlen "$base.elf" >"$base.reference" || fail "the reference model failed"
    timeout 60 qemu-system-riscv64 -M spike -nographic -monitor none -bios "$base.elf" </dev/null >"$base.qemu" \
        -cpu "rv64,h=false,zbc=false,v=true,vlen=$((vlen ? vlen : 128)),elen=64,vext_spec=v1.0" || fail "QEMU failed"
    line=$(cmp "$base.reference" "$base.qemu" 2>&1) ||
        fail "QEMU and the reference model differ from hart0_block$((${line##* } - 1)) on"
}

# Keeps in $unreached the combinations that this program does not reach either.
note_coverage() {
    [[ $seed == "$SEED" || -s $unreached ]] || return 0
    "$benches/reference_run" --unreached $vlen "$base.elf" | sort >"$base.unreached"
    ((seed > SEED)) || cp "$base.unreached" "$unreached"
    comm -12 "$unreached" "$base.unreached" | sort -o "$unreached"
}

instructions=0 vector_instructions=0 unreached=''
[[ $KIND != vector || $HARTS != 1 || $portable ]] || unreached=$tree/random/unreached-$SEED-$COUNT.txt
for ((seed = SEED; seed < SEED + COUNT; seed++)); do
    base=$tree/random/$KIND-$HARTS-$seed${portable:+-qemu}
    "$benches/random_program" "$KIND" $seed "$HARTS" $vlen "$PASSES" $portable >"$base.S"
    "$root/tests/random/assemble.sh" "$tree/gen" "$base.S" "$base.elf"
    read -r _ settings <"$base.S"
    "$tree/flynn-checked" run --check --quiet --harts "$HARTS" --seed $seed --set "$settings" ${SET:+--set "$SET"} \
        --max-cycles $((PASSES * 3000000)) --stats "$base.json" "${extra[@]}" "$base.elf" </dev/null >/dev/null ||
        fail "the run ended with status $?"
    [[ -z $portable ]] || compare_with_qemu
    [[ -z $unreached ]] || note_coverage
    read -r all vector < <(jq -r '[.instructions_checked, ([.tiles[].vector.instructions // 0] | add)] | @tsv' \
        "$base.json")
    instructions=$((instructions + all)) vector_instructions=$((vector_instructions + vector))
    ((COUNT == 1)) || rm "$base".*
done
echo "$KIND on $name, seeds $SEED to $((seed - 1)): $instructions instructions ($vector_instructions vector)" \
    "agree with the reference model${portable:+, and it with QEMU}"
[[ -z $unreached ]] ||
    echo "$(wc -l <"$unreached") combinations of instruction, width and mask never reached," \
        "listed in ${unreached#"$root/"}"
