#!/bin/bash
# A CMake project takes Flynn by a git URL.
# shellcheck source=tests/flow/common.sh
source "$FLYNN_ROOT/tests/flow/common.sh"

copy_checkout upstream
git -C upstream init -q
git -C upstream add .
git -C upstream -c user.name=test -c user.email=test@example.invalid commit -qm "Copy the sources"
cmake -G Ninja -S upstream/examples/testbench -B project "-DFLYNN_URL=file://$PWD/upstream" -DFLYNN_OPTIONS=CONFIG=cray
cmake --build project
expect 0 '^sum 385' project/testbench project/squares.elf
