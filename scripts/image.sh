#!/bin/bash
## Write a program's memory image, and a Vivado folder for the Nexys Video board: TEST=hello CONFIG=fpga SET="..."
# shellcheck source=scripts/lib/common.sh
source "$(dirname "$0")/lib/common.sh"
# shellcheck source=scripts/lib/programs.sh
source "$root/scripts/lib/programs.sh"
# shellcheck source=scripts/lib/yosys.sh
source "$root/scripts/lib/yosys.sh"

options "$program_keys SET" "$@"
[[ ${PLATFORM:=board} == board ]] || refuse "an image is for PLATFORM=board"
CONFIG=${CONFIG:-fpga}
resolve_configuration
check_settings
find_program
compile_program
build_system runtime-board
program=$(basename "${elf%.elf}")
work_in "$tree/board/${program%-board}"

size_of() { echo $(($(sed -n "s/^#define FLYNN_$1 //p" "$tree/gen/flynn/config.h"))); }

# write_memory ELF REGION NAME: NAME.bin, and NAME.hex with the whole region in 256-bit words.
write_memory() {
    local entry
    entry=$(llvm-readelf-19 -h "$1" | sed -n 's/ *Entry point address: *//p') || refuse "$1 is not an ELF file"
    ((entry == $(size_of "$2_BASE"))) && ! llvm-nm-19 "$1" | grep ' tohost$' >/dev/null ||
        refuse "$1 was not linked for the board: use PLATFORM=board"
    llvm-objcopy-19 -O binary "$1" "$3.bin"
    (($(stat -c %s "$3.bin") <= $(size_of "$2_BYTES"))) || refuse "$1 is larger than the board's memory"
    cp "$3.bin" padded
    truncate -s "$(size_of "$2_BYTES")" padded
    od -An -v -tx8 -w32 --endian=little padded | awk '{ print $4 $3 $2 $1 }' >"$3.hex"
    rm padded
}

"$tree/flynn-cc" -c "$root/fpga/board/boot.S" -o boot.o
ld.lld-19 -Ttext="$(printf 0x%x "$(size_of BOOT_ROM_BASE)")" boot.o -o boot.elf
write_memory boot.elf BOOT_ROM boot
write_memory "$elf" BOARD_RAM image

# A gzip file ends with its data's CRC-32 and length.
gzip -c image.bin | tail -c 8 >trailer
{ printf FLYN && tail -c 4 trailer && cat image.bin && head -c 4 trailer; } >image.serial
rm trailer boot.{o,elf,bin} image.bin

gather_rtl "$PWD"
while read -r file; do cp "$root/fpga/board/$file" rtl/ && echo "rtl/$file"; done <"$root/fpga/board/board.f" >>flynn.f
cp "$root"/fpga/board/{nexys_video.xdc,vivado.tcl} .
say "to build a bitstream that holds it: vivado -mode batch -source $PWD/vivado.tcl"
say "to load it on a running board: cat $PWD/image.serial >/dev/ttyUSB0"
echo "$PWD/image.hex"
