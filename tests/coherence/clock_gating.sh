#!/bin/bash
# The same random run sends the same messages in the same cycles with the clock gates tied on.
set -euo pipefail
for gating in on off; do "$FLYNN_BENCHES/tester-tiny" 40000 3 everything clock_gating=$gating >$gating.txt; done
diff on.txt off.txt
