#!/bin/bash
# Proves that a module's `bad` never rises, from any power-up state and for all time, once it has been reset.
#
#   prove.sh MODULE Name=value [FILE SED_EXPRESSION]      the last two plant a fault first
# shellcheck source=scripts/lib/common.sh
source "$FLYNN_ROOT/scripts/lib/common.sh"
# shellcheck source=scripts/lib/yosys.sh
source "$root/scripts/lib/yosys.sh"

options "SET $configuration_keys" CONFIG=scalar
resolve_configuration
need_eda
gather_rtl "$PWD"
(($# < 4)) || sed -i "$4" "rtl/$3"
cp "$root"/tests/proofs/*.sv .
# With -zinit, a register that has no initial value takes one from an extra input.
cat >prove.ys <<END
$(read_commands "$1" power_on_reset.sv order_monitor.sv "$1.sv" -G "$2")
memory -nordff
techmap
setundef -zero
dffunmap
aigmap
opt_clean
write_aiger -zinit proof.aig
END
run_yosys prove
"$eda/yosys-abc" -c 'read proof.aig; strash; print_stats; pdr'
