#!/bin/bash
# Follows docs/extending.md as it is written: runs its `sh` blocks, and expects its `text` block.
# shellcheck source=tests/tb/common.sh
source "$FLYNN_ROOT/tests/tb/common.sh"
block() { sed -n "/^\`\`\`$1\$/,/^\`\`\`\$/{/^\`\`\`/!p}" "$FLYNN_ROOT/docs/extending.md"; }

block sh >steps
block text >expected
[[ -s steps && -s expected ]] || fail "the guide has no steps"
FLYNN=$FLYNN_ROOT FLYNN_QUICK=1 bash -e steps >out
diff expected out

# Without the user's RTL, the instruction is illegal.
expect 134 'illegal instruction' verb sim CONFIG=cray "SRC=$FLYNN_ROOT/examples/extension/use.c"
