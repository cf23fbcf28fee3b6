#!/bin/bash
# Runs every unit that a configuration has, in lockstep.
#
#   exercise.sh SEED OPTION...      the options are those of `make sim`
set -e
seed=$1
shift
unset FLYNN_BENCHES  # `make random` builds its own.
echo "$*"

run() { "$FLYNN_ROOT/scripts/$1.sh" "SEED=$seed" "${@:2}"; }
sim() { run sim CHECK=1 OPTIONS=--quiet "$@"; }

sim "$@" TEST=demand_paging STATS=stats.json
read -r tiles lanes array < <(jq -r '.config | "\(.TILES) \(.LANES) \(.ARRAY)"' stats.json)
sim "$@" "SRC=$FLYNN_ROOT/tests/flow/runtime.c" "HARTS=$tiles"
run random "$@" KIND=scalar COUNT=2
((tiles == 1)) || run random "$@" KIND=sharing
((lanes == 0)) || run random "$@" KIND=vector COUNT=2
((lanes == 0)) || sim "$@" TEST=daxpy ARGS=200 "HARTS=$tiles"
((array == 0)) || sim "$@" TEST=gemm_i8 "ARGS=19 37 45"
