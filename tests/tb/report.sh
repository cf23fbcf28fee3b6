#!/bin/bash
# The report is one page with all its charts, and a program's names are only ever text in it.
# shellcheck source=tests/tb/common.sh
source "$FLYNN_ROOT/tests/tb/common.sh"

expect 0 '/page.html$' verb report TEST=daxpy ARGS=200 HARTS=2 OUT=page.html STATS=s.json
holds s.json '([.functions[].cycles] | add) == 2 * .cycles'
holds s.json '[.functions[] | select(.name == "memset" or .name == "main")] | length == 2'
holds s.json '(.timeline.counters["vector.load_busy"] | add) == ([.tiles[].vector.load_busy] | add)'
holds s.json '([.tiles[].links.requests_sent] | add) - ([.tiles[].links.requests_received] | add) | . >= 0 and . < 8'
[[ $(grep -c '^<svg' page.html) == 6 ]] || fail "the page has $(grep -c '^<svg' page.html) charts"
for heading in 'Where the cycles went' 'Cycles by function' 'Vector units' 'Data cache misses' \
    'Link load' 'Matrix unit'; do
    grep -q "<h2>$heading" page.html || fail "no section $heading"
done
! grep -Eq '<script|<link|src=|href=.[^#]' page.html || fail "the page is not self-contained"

llvm-objcopy-19 "--redefine-sym=main=<script>'\"&" "$(program behaviours.c)" '<i>.elf'
expect 0 '' verb report 'ELF=<i>.elf' OUT=page.html 'ARGS=regions "<img src=x>"'
{ grep -qF '&#60;script&#62;&#39;&#34;&#38;' page.html && grep -qF '&#60;img src=x&#62;' page.html; } ||
    fail "names are missing"
! grep -Eq '<script|<img|<i>' page.html || fail "a name became markup"
