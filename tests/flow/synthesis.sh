#!/bin/bash
# Area comes by unit and RAM becomes block RAM; a setting is tied; the export stands alone.
# shellcheck source=tests/flow/common.sh
source "$FLYNN_ROOT/tests/flow/common.sh"

expect 0 'tags\.tag_ram' flynn_make synth CONFIG=scalar UNIT=home STATS=xc7.json
holds xc7.json '.luts > 500 and .block_rams >= 32 and .units.data_ram.block_rams == 32 and .units.tags.luts < .luts'
holds xc7.json '.path_ns > 2 and .path_ns <= 15 and .path[-1].ns == .path_ns and .flip_flops > 100 and .dsps == 0'
expect 0 '' flynn_make synth CONFIG=scalar UNIT=multiplier FAMILY=ecp5 STATS=ecp5.json
holds ecp5.json '.dsps >= 16 and .flip_flops > 0'

for protocol in mesi msi; do flynn_make export CONFIG=scalar SET=protocol=$protocol OUT=$protocol; done
! cmp -s mesi/flynn.v msi/flynn.v || fail "SET does not reach the flattened file"
(cd msi && verilator --lint-only -Wno-fatal -Wno-lint --top-module flynn_top -f flynn.f)
[[ $(sed -n 's/^      - //p' msi/flynn.core) == "$(<msi/flynn.f)" ]] || fail "the core file and the list differ"
