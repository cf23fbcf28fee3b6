#!/bin/bash
# board.sh CONFIG SCENARIO: uses the board's top at its pins, with what `make image` writes.
set -euo pipefail
here=$(dirname "$0") config=$1
ready='await=ready for a program'

image() {
    local hex
    hex=$("$FLYNN_ROOT/scripts/image.sh" "CONFIG=$config" "$@")
    cp "${hex%/*}"/{boot.hex,image.hex,image.serial} .
}
board() { "$FLYNN_BENCHES/board-$config" "$RANDOM" "$@" | tee board.txt; }
leds_were() { [[ $(sed -n 's/^leds //p' board.txt | xargs) == "$1" ]]; }
RANDOM=1

case $2 in
reset)
    image "SRC=$here/greeter.c"
    board 'await=run 1 0' await=digit leds press 'await=run 1 0' await=digit type=5 "$ready" leds \
        press await=digit jtag 'await=run 1 0' switch=1 press "$ready" leds
    grep -q 'idcode 1f177001' board.txt
    leds_were '01 aa 02'
    ;;
loader)
    image "SRC=$here/tiny.S"
    mv image.serial good
    head -c 20 good >short
    { head -c 12 good && printf '!' && tail -c +14 good; } >changed
    printf 'noise FLFLYN\x01\x00\x08\x00' >long
    image "SRC=$here/greeter.c"
    board switch=1 press "$ready" switch=0 send=long 'await=does not fit' press await=digit type=0 "$ready" \
        send=changed 'await=wrong checksum' press "$ready" leds send=short 'await=cut short' \
        send=good await=ok "$ready" leds press await=ok
    leds_were 'ea 06'
    ;;
programs)
    image TEST=hello
    mv image.serial hello
    image TEST=daxpy
    board 'await=n=1024' "$ready" leds send=hello await=ello "$ready" leds
    leds_were '06 06'
    ;;
esac
