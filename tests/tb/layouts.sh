#!/bin/bash
# Every row of every layout is in the dump, and GTKWave, which drops an unknown signal silently, shows it.
# shellcheck source=tests/tb/common.sh
source "$FLYNN_ROOT/tests/tb/common.sh"
unset DISPLAY WAYLAND_DISPLAY
cat >list.tcl <<'END'
set list [open shown w]
for {set i 0} {$i < [gtkwave::getTotalNumTraces]} {incr i} { puts $list [gtkwave::getTraceNameFromIndex $i] }
close $list
gtkwave::/File/Quit
END

# check VIEW NAME OPTION...: NAME is among the words that stand for numbers.
check() {
    cp "$(verb elf "$3")" "layout-$1.elf"
    expect 0 'there is no display' verb wave "VIEW=$1" "ELF=layout-$1.elf" CYCLES=400 OPTIONS=--quiet "${@:4}"
    local viewer dump
    eval "viewer=($(tail -n1 err))"
    dump=${viewer[1]}
    [[ ! -s $dump.absent ]] || fail "$1: $(cat "$dump.absent")"
    grep -rqE -- "$2" "$dump.names" || fail "$1 has no name like $2"
    rm -f shown
    xvfb-run -a "${viewer[@]}" -S list.tcl &>gtkwave.log
    sed -n 's/^+{\([^}]*\)}.*/\1/p; s/^-//p' "$dump.gtkw" >wanted
    (($(wc -l <wanted) > 10)) || fail "$1 has too few rows"
    diff wanted shown || fail "GTKWave does not show all of $1"
    checked+=("$1")
}

checked=()
check overview 'vfmacc\.vf' TEST=daxpy ARGS=64 'REGION=daxpy n=64'
check pipeline 'mispredict' TEST=daxpy ARGS=64
check vector 'waits_to_read' TEST=daxpy ARGS=64 FORMAT=fst
check coherence 'get_modified' TEST=hello HARTS=4 FROM=300
check cache 'get_shared' TEST=hello FROM=300
check noc 'get_shared' TEST=hello FROM=300
check matrix 'bad_shape' TEST=hello
diff <(printf '%s\n' "${checked[@]}" | sort) \
    <(grep -l '^scope' "$FLYNN_ROOT"/waves/*.layout | xargs -d'\n' basename -s .layout)
refused "unknown view 'bus', choose from: cache, coherence" verb wave TEST=hello VIEW=bus
