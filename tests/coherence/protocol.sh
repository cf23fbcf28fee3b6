#!/bin/bash
# protocol.sh CACHES [FILE SED-SCRIPT]: has Rumur check protocol.m, and that tables.m equals the RTL's tables.
# The script plants a fault in one of the two.
set -euo pipefail

cp "$(dirname "$0")"/{tables,protocol}.m .
(($# < 3)) || sed -i "$3" "$2"
{
    echo "const Caches: $1;"
    cat tables.m
    echo "procedure compare_with_rtl(); var cache: cache_step_t; directory: directory_step_t; begin"
    "$FLYNN_BENCHES/table-printer"
    echo "end;"
    cat protocol.m
} >model.m
rumur --threads 1 --counterexample-trace diff --output model.c model.m
clang-19 -std=c11 -w "-O$(($1 > 2 ? 2 : 0))" -mcx16 model.c -lpthread -o model
./model | grep -v 'states explored in'
