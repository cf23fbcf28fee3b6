#!/bin/bash
# The CNN: its score in the host's model, the RTL's logits against that model's, and its trainer.
set -euo pipefail

files() { "$FLYNN_ROOT/sw/programs/cnn/files.sh" "$@"; }

# score FOLDER IMAGES LEAST
score() {
    (cd "$1" && "$FLYNN_BENCHES/cnn-model" "$2") | tail -1 | tee score
    (($(cut -d' ' -f1 score) >= $3))
}

accuracy() { score "$(files)" 10000 8800; }

# logits IMAGES BATCH [KEY=VALUE...]
logits() {
    (cd "$(files)" && "$FLYNN_BENCHES/cnn-model" "$1") >expected
    "$FLYNN_ROOT/scripts/sim.sh" TEST=cnn "ARGS=$1 $2" "${@:3}" >measured
    grep '^batch' measured
    grep -v '^batch' measured | diff expected -
    echo "identical logits on $(grep -c '^image' measured) images"
}

# One pass over a tenth of the training set already gets three quarters right.
training() {
    ln -sf "$(files train)"/*-ubyte .
    "$FLYNN_BENCHES/cnn-train" 1 weights.bin 6000
    score . 500 375
}

"$@"
