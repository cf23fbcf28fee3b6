#!/bin/bash
# A checkout whose path has spaces survives an interrupt, a write that fails, two builds at once and a move.
# shellcheck source=tests/flow/common.sh
source "$FLYNN_ROOT/tests/flow/common.sh"

checkout="$PWD/my projects/flynn copy"
copy_checkout "$checkout"
hello=(sim TEST=hello CONFIG=scalar QUICK=1)
model=build/scalar/verilated/flynn_model

# Killed outright, in a process group of its own, when Verilator has begun to write.
setsid make -sC "$checkout" "${hello[@]}" &>killed.log &
until compgen -G "$checkout/$model/V*.cpp" >/dev/null; do
    kill -0 $! || fail "the build ended early: $(<killed.log)"
    sleep 0.02
done
kill -INT -- -$!
kill -TERM -- -$!
wait $! && fail "an interrupted build succeeded"

# A limit on the size of files stands in for a full disk.
(ulimit -f 300 && expect 125 'cannot build' flynn_make "${hello[@]}")

for turn in first second; do
    mkdir $turn
    (cd $turn && expect 0 "^argument 1: $turn" flynn_make "${hello[@]}" ARGS=$turn) &
    runs+=($!)
done
for run in "${runs[@]}"; do wait "$run"; done
(($(cat first/err second/err | grep -c Verilating) == 1)) || fail "the model was not built exactly once"

mv "$checkout" moved
checkout=$PWD/moved
expect 0 '^Hello' flynn_make "${hello[@]}"
