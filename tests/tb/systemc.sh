#!/bin/bash
# Under SystemC a run gives the same output and statistics, and the example platform's peripheral works.
# shellcheck source=tests/tb/common.sh
source "$FLYNN_ROOT/tests/tb/common.sh"

for simulator in c systemc; do
    verb sim CONFIG=cray TEST=daxpy ARGS=100 "SIM=$simulator" "STATS=$simulator.json" >"$simulator.out"
done
grep 'matches the scalar loop' systemc.out
diff c.out systemc.out
diff c.json systemc.json
expect 124 'limit of 5000 cycles' verb sim CONFIG=cray TEST=daxpy SIM=systemc MAX_CYCLES=5000

example=$FLYNN_ROOT/examples/systemc
expect 0 '^source 1: asked in cycle [0-9]+, stamped at [0-9]+ ns' \
    verb testbench CONFIG=cray "TB=$example/main.cpp" "SRC=$example/stamp.c" TBFLAGS=-O0
