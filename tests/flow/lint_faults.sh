#!/bin/bash
# The Yosys check of `make lint` refuses a signed index, a latch, a logic loop and a divider.
# shellcheck source=tests/flow/common.sh
source "$FLYNN_ROOT/tests/flow/common.sh"

# plant REGEX LOGIC: the logic drives `planted`, which every arbiter then uses.
plant() {
    mkdir -p rtl
    sed -e "s/^  always_ff.*/  logic [7:0] planted, given; assign given = 8'(requests); $2\n&/" \
        -e 's/<< taken/<< (^planted)/' "$FLYNN_ROOT/rtl/common/arbiter.sv" >rtl/arbiter.sv
    expect 1 "$1" flynn_make lint ONLY=yosys RTL=rtl
}
plant 'narrow signed index.*given' "assign planted = {8{given[3'(\$countones(given))]}};"
plant 'latch' 'always_latch if (taken) planted = given;'
plant 'logic loop' "assign planted = taken ? planted + 8'd1 : given;"
plant 'div' "assign planted = {given[6:0], taken} \/ given;"
