#!/bin/bash
# Input that cannot be run gets one line, status 125, and harms no file.
# shellcheck source=tests/tb/common.sh
source "$FLYNN_ROOT/tests/tb/common.sh"
flynn=$(simulator CONFIG=cray)
cp "$(program behaviours.c)" good.elf

# bare NAME TARGET ADDRESS FLAG...
bare() {
    echo '.globl _start; _start: j _start' |
        clang-19 -x assembler - "--target=$2-unknown-elf" -nostdlib -fuse-ld=lld-19 "-Wl,-N,-Ttext=$3" "${@:4}" -o "$1"
}
bare narrow.elf riscv32 0x80000000
bare low.elf riscv64 0x10000
bare wide.elf riscv64 0x80000000 -march=rv64gcv_zvl2048b -mllvm -riscv-add-build-attributes
bare object.o riscv64 0 -c -Qunused-arguments
head -c 2000 good.elf >truncated.elf
head -c 20 good.elf >stub.elf
{ head -c 40 good.elf && printf '\x42\0\0' && tail -c +44 good.elf; } >askew.elf  # Misaligned section headers.
touch empty.elf
mkfifo pipe.elf

refused 'cannot read missing.elf: No such file' "$flynn" run missing.elf
refused 'empty.elf is empty' "$flynn" run empty.elf
refused 'not a regular file' "$flynn" run .
refused 'not a regular file' "$flynn" run pipe.elf
refused 'is not an ELF file' "$flynn" run "$here/behaviours.c"
refused 'truncated' "$flynn" run truncated.elf
refused 'truncated' "$flynn" run stub.elf
refused 'damaged' "$flynn" run askew.elf
refused '32-bit' "$flynn" run narrow.elf
refused 'another machine' "$flynn" run "$flynn"
refused 'not a linked program' "$flynn" run object.o
refused 'at 0x10000, outside RAM' "$flynn" run low.elf
refused 'needs VLEN=2048' "$flynn" run wide.elf
refused 'overlaps good.elf' "$flynn" run good.elf --load good.elf
refused 'outside RAM' "$flynn" run good.elf --load good.elf@0xfffffff0
refused 'the device tree overlaps' "$flynn" run good.elf --load stub.elf@0xffe00000

refused 'unknown command' "$flynn" walk
refused 'name a program' "$flynn" run
refused "unknown option '--fast'" "$flynn" run --fast good.elf
refused "unknown option '-x'" "$flynn" run good.elf -x
refused 'needs a value' "$flynn" run good.elf --harts
refused 'put arguments after --' "$flynn" run good.elf 12
refused 'TILES=1' "$flynn" run good.elf --harts 2
for number in 0 -1 1.5 ten 99999999999999999999 1e30 ''; do
    refused 'takes a whole number' "$flynn" run good.elf --max-cycles "$number"
done
refused 'the settings are: .*chaining.*memory_latency' "$flynn" run good.elf --set chain=off
refused 'its values are: lru fifo random' "$flynn" run good.elf --set replacement=mru
refused 'a number from 1 to' "$flynn" run good.elf --set memory_latency=0
refused 'KEY=VALUE' "$flynn" run good.elf --set chaining
refused 'need --wave' "$flynn" run good.elf --from 5
refused 'cannot share the folder' "$flynn" run good.elf --files nowhere

echo old >kept.json
refused 'cannot write nowhere/s.json' "$flynn" run good.elf --stats nowhere/s.json
refused 'cannot write \.' "$flynn" run good.elf --stats .
refused 'cannot write /dev/full: No space' "$flynn" run good.elf --quiet --stats /dev/full
refused 'will not be overwritten' "$flynn" run good.elf --stats ./good.elf
refused 'truncated' "$flynn" run truncated.elf --stats kept.json
refused 'File too large' prlimit --fsize=500 "$flynn" run good.elf --quiet --stats kept.json
[[ $(cat kept.json) == old && $(echo kept.json*) == kept.json ]] || fail "a refused run changed kept.json"
# shellcheck disable=SC2016
refused "cannot write the program's output" sh -c '"$0" run --quiet good.elf -- nap >/dev/full' "$flynn"

refused 'no command of HTIF' "$flynn" run --quiet good.elf -- tohost 0x0707000000000000
refused 'arguments are outside RAM' "$flynn" run --quiet good.elf -- tohost 0x1000
refused 'stored to 0x40000000, and no device took it' "$flynn" run --quiet good.elf -- stray
refused 'more than 256 timed regions' "$flynn" run --quiet good.elf -- nest
expect 0 '' "$flynn" run good.elf --max-cycles ' 1e6' --set ' Chaining = OFF, prefetch=off'$'\r'
