#!/bin/bash
# The homes count the same lines as the memory does, while it stalls them. A few may be in flight at the end.
set -euo pipefail
"$FLYNN_ROOT/scripts/sim.sh" CONFIG=cray TEST=daxpy ARGS=16384 SET=memory_jitter=on STATS="$PWD/stats.json"
jq -e '[([.tiles[].l2.fetches] | add), .memory.lines_read], [([.tiles[].l2.spills] | add), .memory.lines_written]
       | debug | .[1] > 1000 and (.[0] - .[1] | . >= 0 and . <= 4) or ("the counts differ\n" | halt_error(1))' stats.json
