#!/bin/bash
# restarts.sh SEEDS PROGRAM...: each program passes from that many random power-up states, and after a reset at a
# random cycle of each. It prints the same every time, and takes the same cycles.
set -euo pipefail
RANDOM=1

for program in "${@:2}"; do
    run=("$FLYNN_ROOT/scripts/sim.sh" "TEST=$program" "STATS=$PWD/stats.json")
    "${run[@]}" OPTIONS=--quiet >first.txt
    cycles=$(jq .cycles stats.json)
    for ((seed = 2; seed < $1 + 2; seed++)); do
        for reset in '' "--reset-at $(((RANDOM << 15 | RANDOM) % cycles + 1))"; do
            echo "make sim TEST=$program SEED=$seed OPTIONS='$reset'"
            "${run[@]}" SEED=$seed "OPTIONS=--quiet $reset" | diff first.txt -
            (($(jq .cycles stats.json) == cycles))
        done
    done
done
