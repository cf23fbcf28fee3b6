#!/bin/bash
# The pipeline diagram, the Kanata log and the commit log.
# shellcheck source=tests/tb/common.sh
source "$FLYNN_ROOT/tests/tb/common.sh"
draw() { verb pipeline CONFIG=default SRC=snippet.s "SET=dual_issue=off $*"; }

# As an editor on Windows saves it.
printf '\xef\xbb\xbfld x1, 0(x2)  # A load, and its use.\r\nsub x4, x1, x5\r\nand x6, x4, x7' >snippet.s
expect 0 '' draw
sed -n '2,4s/^[0-9a-f]*  //p' out | diff - <(cat <<'END'
ld ra, 0(sp)      IF  ID  EX MEM  WB
sub tp, ra, t0    IF   -  ID  **  EX MEM  WB   operand 1
and t1, tp, t2        IF   -   -  ID  EX MEM  WB
END
) || fail "the load-use diagram is wrong"$'\n'"$(cat out)"
expect 0 'and t1.*ID  EX MEM  WB +operand 2$' draw forwarding=off

printf '%s\n' 'beq x0, x0, 1f' 'li x1, 1' '1: div x2, x3, x4' 'fmul.d f0, f1, f2' 'fadd.d f3, f0, f0' \
    'vsetvli x5, x0, e64, m8, ta, ma' 'vle64.v v8, (x10)' 'vfmul.vv v16, v8, v8' >snippet.s
expect 0 'li ra, 1 .* flushed$' draw
for row in 'div .* MEM DIV .* WB$' 'fadd.d .*\*\* MEM  FP .* scoreboard [0-9]' \
    'vle64.v .* vLD' 'vfmul.vv .* vMU .* operand'; do
    grep -Eq "$row" out || fail "no row like $row"$'\n'"$(cat out)"
done
echo 'add x1, x2' >snippet.s
expect 125 '^snippet.s:1:.*error' draw

# A whole run, traps included: the three views and the counters agree.
elf=$(verb elf TEST=daxpy)
expect 0 '' "$(simulator CHECK=1)" run "$elf" --commit-log commits --kanata kanata --pipeline diagram \
    --stats s.json -- 40
holds s.json ".harts[0].retired == $(wc -l <commits)"
head -n1 commits | grep -Eq '^core   0: 3 0x0000000080000000 \(0x[0-9a-f]{4}\) x5  0x0000000000000004$' ||
    fail "$(head -n1 commits)"
grep -Eq '\) mem 0x00000000[0-9a-f]{8} 0x[0-9a-f]{2}$' commits || fail "no byte store in the commit log"
grep -Eq '\) f[0-9 ]{2} 0x[0-9a-f]{16} mem 0x[0-9a-f]{16}$' commits || fail "no FP load in the commit log"
awk '$5 !~ /^\(0x00[12].[2a]013/ { print substr($4, 11) }' commits >committed
awk '/^[0-9a-f]+  / && !/(flushed|unfinished|trap)$/ { print $1 }' diagram >drawn
awk -F'\t' '
    $1 == "I" { if ($2 != begun++) exit 1; open[$2] }
    $1 ~ /^[LSER]$/ && !($2 in open) { exit 1 }
    $1 == "L" { pc[$2] = substr($4, 1, 8) }
    $1 == "R" { delete open[$2]; if ($4 == 0) retired[$2] }
    END { for (id in open) exit 1; for (id = 0; id < begun; id++) if (id in retired) print pc[id] }' kanata >logged ||
    fail "the Kanata log is malformed"
{ cmp <(head -n -8 committed) <(head -n "$(($(wc -l <committed) - 8))" drawn) && cmp drawn logged; } ||
    fail "the traces disagree on what retired"
