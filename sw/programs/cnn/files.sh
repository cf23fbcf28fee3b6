#!/bin/bash
# Prints a folder that holds the network's weights and Fashion-MNIST's test set, unpacked.
# With the argument `train`, it holds the training set too.
# shellcheck source=scripts/lib/common.sh
source "$(dirname "$0")/../../../scripts/lib/common.sh"

need dataset-fashion-mnist
work_in "$root/build/cnn"
for set in t10k "$@"; do
    for file in "$set-images-idx3-ubyte" "$set-labels-idx1-ubyte"; do
        [[ ! -f $file ]] || continue
        gzip -dc "/usr/share/datasets/fashion-mnist/$file.gz" >unpacking
        mv unpacking "$file"
    done
done
cmp -s "$root/sw/programs/cnn/weights.bin" weights.bin || cp "$root/sw/programs/cnn/weights.bin" .
pwd
