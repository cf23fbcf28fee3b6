#!/bin/bash
# examples.sh NAME: runs a textbook exercise on the RTL's caches, and holds each step against the textbook.
# shellcheck disable=SC2317  # Each example is called by its name.
set -euo pipefail
status=0

# exercise SETTINGS OPERATIONS
exercise() {
    printf '\n==== %s\n%s\n' "$1" "$2"
    "$FLYNN_BENCHES/trace-classroom" "$1" <<<"$2" >trace.txt
}

# step NUMBER TEXTBOOK PATTERN...: the step must match each pattern, and none that begins with "!".
step() {
    local text pattern
    text=$(sed -n "/^$1\. /,/^\$/p" trace.txt)
    printf '\nTextbook: %s\n%s\n' "$2" "$text"
    for pattern in "${@:3}"; do
        if grep -qE -- "${pattern#!}" <<<"$(tr -s ' ' <<<"$text")"; then
            [[ $pattern != '!'* ]] && continue
        else
            [[ $pattern == '!'* ]] && continue
        fi
        echo "DIFFERS: expected '$pattern'"
        status=1
    done
}

directory() {
    exercise protocol=msi "C0 R 0; C1 R 0; C1 R 100; C0 R 200; C0 W 0 7; C1 R 0; C2 W 0 8; C3 W 0 9; C3 R 300; C0 R 0"
    step 1 "Uncached, read miss: send data; Shared" "DATA as Shared" "^ 0000 S I I I Shared .C0.$"
    step 2 "Shared, read miss: send data; add the sharer" "^ 0000 S S I I Shared .C0,C1.$" "!SHARE$"
    step 3 "Shared, eviction: drop the sharer" "0000 C1 -> H0 PUT_CLEAN" "^ 0000 S I I I Shared .C0.$"
    step 4 "Shared, eviction by the last sharer: Uncached" "^ 0000 I I I I Uncached"
    step 5 "Uncached, write miss: send data; Modified" "DATA as Modified" "^ 0000 M I I I Modified .C0.$"
    step 6 "Modified, read miss: fetch from the owner, write back; both share" \
        "-> 0007" "C0 -> H0 WRITE_BACK, now Shared" "^ 0000 S S I I Shared .C0,C1.$"
    step 7 "Shared, write miss: invalidate the sharers; Modified" \
        "H0 -> C0,C1 INVALIDATE" "^ 0000 I I M I Modified .C2.$"
    step 8 "Modified, write miss: fetch and invalidate the owner; new owner" \
        "C2 -> H0 WRITE_BACK, now Invalid" "^ 0000 I I I M Modified .C3.$"
    step 9 "Modified, eviction: write back; Uncached" "0000 C3 -> H0 WRITE_BACK" "^ 0000 I I I I Uncached"
    step 10 "the next reader gets what was written back" "-> 0009"

    exercise protocol=moesi "C0 R 0; C0 W 0 7; C1 R 0; C2 R 0; C0 R 100"
    step 1 "Uncached, read miss: Exclusive" "^ 0000 E I I I "
    step 3 "Modified, read miss: the owner keeps it Owned, with no write-back" \
        "-> 0007" "^ 0000 O S I I Owned .C0,C1.$" "!WRITE_BACK"
    step 4 "Owned, read miss: the owner supplies it again" "C0 -> H0 SUPPLY, now Owned" "^ 0000 O S S I Owned"
    step 5 "Owned, eviction: only now is it written back" "0000 C0 -> H0 WRITE_BACK" "^ 0000 I S S I Shared .C1,C2.$"
}

three_caches() {
    exercise protocol=msi "X = 0; Y = 40; Z = 80; W = 180
C2 W X 11; C0 R Y; C1 R Y; C2 R Y; C0 W Z 33
C0 R X; C1 W Y 22; C0 W W 44"
    step 5 "X is Modified in C2; Y is Shared by all; Z is Modified in C0" " X I I M I " " Y S S S I " " Z M I I I "
    step 6 "C0 reads X: C2 writes it back and both hold it Shared" "-> 0011" "C2 -> H0 WRITE_BACK" " X S I S I Shared"
    step 7 "C1 writes Y: C0 and C2 lose it, and no data moves" " Y I M I I Modified" "PERMIT" "!DATA|WRITE_BACK|SUPPLY"
    step 8 "C0 writes W: Z is written back, and W arrives Modified" \
        "0080 C0 -> H2 WRITE_BACK" " Z I I I I Uncached" " W M I I I Modified"
}

exclusive() {
    exercise protocol=msi "C0 R 0; C0 W 0"
    step 2 "under MSI the first write to a private line must ask" "UPGRADE" "^ 0000 M "
    exercise protocol=mesi "C0 R 0; C0 W 0"
    step 1 "under MESI a line that nobody else holds arrives Exclusive" "^ 0000 E "
    step 2 "a write to an Exclusive line sends no message" ": hit$" "^ 0000 M " "!->"
}

miss_classes() {
    exercise protocol=mesi "C0 R A10C; C1 W A104 0204; C0 R A104; C0 R A200; C0 R A100
C0 R 40; C0 R 80; C0 R C0; C0 R A200"
    step 1 "4 lines of 64 bytes: A10C has tag A1, index 0, offset C" "tag A1, index 0, offset C: compulsory miss"
    step 3 "another cache wrote the line" "-> 0204" "coherence miss"
    step 5 "two lines share a set while others are empty" "conflict miss"
    step 9 "four other lines have been used since" "capacity miss"
}

"$1"
exit $status
