#!/bin/bash
## Train the CNN of TEST=cnn again, replacing its weights, and score it: EPOCHS=6
# shellcheck source=scripts/lib/common.sh
source "$(dirname "$0")/lib/common.sh"

options "EPOCHS" "$@"
require_number EPOCHS
configure_tests matrix
build_targets "$tests" cnn-train cnn-model
folder=$("$root/sw/programs/cnn/files.sh" train)
cd "$folder"
"$tests/cnn-train" "${EPOCHS:-6}" "$root/sw/programs/cnn/weights.bin"
"$root/sw/programs/cnn/files.sh" >/dev/null
"$tests/cnn-model" 10000 | tail -1
