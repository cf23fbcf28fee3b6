#!/bin/bash
# rates.sh PERCENT SHAPE...: each shape of TEST=matrix_rates reaches that share of the peak.
set -euo pipefail

"$FLYNN_ROOT/scripts/sim.sh" TEST=matrix_rates "ARGS=${*:2}" | tee rates
awk -v least="$1" -v shapes=$(($# - 1)) '
    { sub(/%.*/, ""); passed += $NF >= least }
    END { exit passed != shapes }' rates || { echo "a shape is below $1%" && exit 1; }
