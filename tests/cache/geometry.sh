#!/bin/bash
# geometry.sh NAME: reads strings of addresses through small RTL caches, as `make trace` does.
# shellcheck source=tests/cache/rows.sh
source "$(dirname "$0")/rows.sh"

# outcomes LINES-WAYS-BYTES SETTINGS ADDRESS...: prints "hit" or the class of miss for each.
outcomes() {
    printf 'C0 R %X\n' "${@:3}" | "$FLYNN_BENCHES/trace-$1" "$2" | sed -nE 's/^[0-9]+\. .*: (hit|[a-z]+) ?(miss)?$/\1/p'
}

count_misses() { awk '$1 != "hit" { n++ } END { print n + 0 }'; }
misses() { outcomes "$@" | count_misses; }

address() {
    local bit fields=
    echo "Read A, then A with one bit flipped, then A again. An offset bit leaves both in one line; an index bit"
    echo "gives each a line of its own; a tag bit makes them displace each other."
    for bit in {31..0}; do
        case $(outcomes 64-1-64 '' 0 $((1 << bit)) 0 | xargs) in
        'compulsory hit hit') fields+=o ;;
        'compulsory compulsory hit') fields+=i ;;
        'compulsory compulsory conflict') fields+=t ;;
        esac
    done
    row 'bits 31 to 0' ttttttttttttttttttttiiiiiioooooo "$fields"
    row 'tag, index and offset bits' '20 6 6' "$(fold -w1 <<<"$fields" | uniq -c | awk '{ print $1 }' | xargs)"
}

associativity() {
    local i ways reads=()
    echo "1 KiB in 16 lines. Three laps over 32 lines, then four over 2 lines and over 8 lines that are 1 KiB apart."
    for i in {0..95}; do reads+=($((i % 32 * 64))); done
    for i in {0..7}; do reads+=($((4096 + i % 2 * 1024))); done
    for i in {0..31}; do reads+=($((8192 + i % 8 * 1024))); done
    for ways in 1:30 4:24 16:0; do
        outcomes "16-${ways%:*}-64" '' "${reads[@]}" >outcomes.txt
        row "${ways%:*}-way: compulsory, capacity and conflict misses" "42 64 ${ways#*:}" \
            "$(for class in compulsory capacity conflict; do grep -c $class outcomes.txt || :; done | xargs)"
    done
}

replacement() {
    local line string=() cycle=() random
    for line in 1 2 3 4 1 2 5 1 2 3 4 5; do string+=($((line * 256))); done
    echo "One set of four ways, and the lines 1 2 3 4 1 2 5 1 2 3 4 5."
    row 'LRU misses' 8 "$(misses 16-4-64 replacement=lru "${string[@]}")"
    row 'FIFO misses' 10 "$(misses 16-4-64 replacement=fifo "${string[@]}")"
    for line in {0..399}; do cycle+=($((line % 5 * 256))); done
    echo "Eighty laps over five lines: the oldest is always the next one wanted."
    row 'LRU misses' 400 "$(misses 16-4-64 replacement=lru "${cycle[@]}")"
    row 'FIFO misses' 400 "$(misses 16-4-64 replacement=fifo "${cycle[@]}")"
    random=$(misses 16-4-64 replacement=random "${cycle[@]}")
    row 'random misses (2 in 5)' 'about 160' "$random" "$random > 130 and $random < 190"
    echo "Twenty laps over four new lines, in a full set: random replacement finds every way in the end."
    cycle=(1024 1280 1536 1792)
    for line in {0..79}; do cycle+=($((line % 4 * 256))); done
    row 'random misses in the last lap' 0 \
        "$(outcomes 16-4-64 replacement=random "${cycle[@]}" | tail -n 4 | count_misses)"
    echo "Under MSI, writing the oldest of four lines upgrades it, and FIFO still replaces it first."
    row 'reading it again' conflict "$(printf 'C0 %s\n' 'R '{0,100,200,300} 'W 0' 'R 400' 'R 0' |
        "$FLYNN_BENCHES/trace-16-4-64" 'protocol=msi replacement=fifo' | sed -nE 's/^7\. .*: ([a-z]+).*/\1/p')"
}

line_length() {
    local word stream=() scattered=() cache
    for word in {0..255}; do stream+=($((word * 8))); done
    # A step of 1 KiB + 32 bytes spreads these words evenly over the sets at every line length.
    for word in {0..127}; do scattered+=($((word % 32 * 1056))); done
    echo "1 KiB, 4-way. A stream reads 2 KiB once; scattered access makes four laps over 32 words far apart."
    for cache in 32-4-32 16-4-64 8-4-128; do
        row "${cache##*-}-byte lines: stream misses (2048 / line)" $((2048 / ${cache##*-})) \
            "$(misses $cache '' "${stream[@]}")"
    done
    for cache in 32-4-32 16-4-64 8-4-128; do
        row "${cache##*-}-byte lines: scattered misses (32 if there is a line for each, else 128)" \
            $((${cache%%-*} >= 32 ? 32 : 128)) "$(misses $cache '' "${scattered[@]}")"
    done
}

"$1"
