#!/bin/bash
## Build a small SMP Linux from Debian's source, boot it under OpenSBI and run a threaded program: HARTS=4
# shellcheck source=scripts/lib/common.sh
source "$(dirname "$0")/lib/common.sh"
# shellcheck source=scripts/lib/programs.sh
source "$root/scripts/lib/programs.sh"

options "$configuration_keys $run_keys" "$@"
resolve_configuration
simulator_options
need linux-source-6.1 gcc-riscv64-linux-gnu libc6-dev-riscv64-cross flex bison bc opensbi

# The kernel's makefiles cannot work in a path with spaces, so only the finished image is kept here.
image=$root/build/linux/Image-$(cat "$root"/sw/linux/* /usr/src/linux-source-6.1.tar.xz | cksum | cut -d' ' -f1)
if [[ ! -e $image ]]; then
    say "building Linux (once; about three CPU-minutes)"
    work=$(mktemp -d)
    trap 'rm -rf "$work"' EXIT
    (
        cd "$work"
        tar -xf /usr/src/linux-source-6.1.tar.xz --strip-components=1
        riscv64-linux-gnu-gcc -O2 -Wall -Wextra -Werror -static -s -pthread "$root/sw/linux/init.c" -o first-process
        printf '%s\n' 'dir /dev 755 0 0' 'nod /dev/console 600 0 0 c 5 1' 'file /init first-process 755 0 0' >initramfs.txt
        export ARCH=riscv CROSS_COMPILE=riscv64-linux-gnu- KBUILD_BUILD_USER=flynn KBUILD_BUILD_HOST=flynn
        cp "$root/sw/linux/kernel.config" kernel/configs/flynn.config
        make -s tinyconfig >/dev/null
        make -s flynn.config 2>&1 | sed -n "/[Ee]rror/p"
        make -sj"$jobs" Image
    ) >&2
    mkdir -p "$root/build/linux"
    cp "$work/arch/riscv/boot/Image" "$image.$$"
    mv "$image.$$" "$image"
    rm -rf "$work"
fi

build_system "$simulator"
console=$(mktemp)
trap 'rm -f "$console"' EXIT
# OpenSBI jumps to 2 MiB into RAM. Most of a boot with all of RAM would go to describing its pages.
"$tree/$simulator" run --harts "$(sed -n 's/^#define FLYNN_TILES //p' "$tree/gen/flynn/config.h")" "${extra[@]}" \
    --load "$image@0x80200000" /usr/lib/riscv64-linux-gnu/opensbi/generic/fw_jump.elf -- \
    mem=48M console=ttyS0 earlycon panic=-1 "${arguments[@]}" | tee "$console"
grep -aq '^init: threads on [0-9]* harts agree' "$console" || { say "the threaded program did not succeed" && exit 1; }
