#!/bin/bash
# fuzz.sh elf|options|htif: runs that fuzzer from a few sound inputs, for $FLYNN_FUZZ_SECONDS or a minute.
# shellcheck source=tests/tb/common.sh
source "$FLYNN_ROOT/tests/tb/common.sh"
mkdir -p corpus box/a/b/shared

# The bytes of assembler directives.
bytes() { printf '%s\n' "$@" | llvm-mc-19 -triple=riscv64 -filetype=obj | llvm-objcopy-19 -O binary -j .text - -; }

case $1 in
elf)
    llvm-objcopy-19 --strip-debug "$(verb elf CONFIG=cray TEST=hello)" corpus/hello
    printf '%s\n' '.attribute arch, "rv64gcv_zvl256b"; .globl _start; _start: slti x0, x1, 1; .data; tohost: .8byte 0
          .section .note.flynn, "a", @note; .4byte 6, 4, 1; .ascii "Flynn\0\0\0"; .4byte 2' |
        clang-19 -x assembler - --target=riscv64-unknown-elf -nostdlib -fuse-ld=lld-19 \
            -Wl,-N,-Ttext=0x80000000 -o corpus/tiny
    ;;
options)
    printf '%s\n' --harts 2 --set chaining=off --max-cycles 1e6 --wave w --region=x p.elf -- a >corpus/line
    printf '%s\n' predictor bht2 memory_latency 7 >corpus/settings
    ;;
htif)
    for call in 57 62 63 64 67 68 93 2011 2012; do
        bytes '.8byte 0x80000020, 0x80000060, 0x0101000000000041, 0x0100000000000000' \
            '.8byte 56, 0, 0x800000a0, 16, 0x42, 0x1b6, 0, 0' ".8byte $call, 3, 0x800000a0, 8, 0, 0, 0, 0" \
            '.asciz "../shared/f"' >"corpus/climbs$call"
        sed 's|\.\./shared|././././.|' "corpus/climbs$call" >"corpus/stays$call"
    done
    ;;
esac

cd box
trap '' XFSZ
prlimit --fsize=10000000 "$FLYNN_BENCHES/fuzz_$1" "-max_total_time=${FLYNN_FUZZ_SECONDS:-60}" \
    -seed=1 -handle_xfsz=0 -rss_limit_mb=1024 -timeout=10 -artifact_prefix=../ ../corpus 2>&1 | tail -n30
[[ $(find . -path ./a/b/shared -prune -o -print | wc -l) == 3 ]] || fail "something was written outside the shared folder"
[[ $1 != htif || -e a/b/shared/f ]] || fail "the fuzzer never opened a file"
rm -rf a
