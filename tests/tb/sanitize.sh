#!/bin/bash
# Compiles the harness's C with ASan and UBSan around the usual models, and runs its tests again.
# shellcheck source=tests/tb/common.sh
source "$FLYNN_ROOT/tests/tb/common.sh"
tb=$FLYNN_ROOT/tb
export ASAN_OPTIONS=exitcode=99:hard_rss_limit_mb=2000 UBSAN_OPTIONS=exitcode=99:print_stacktrace=1
# Verilator keeps a few bytes, for joining names, in each thread that has made a model.
echo 'leak:Vflynn_top::Vflynn_top' >leaks
export LSAN_OPTIONS=suppressions=$PWD/leaks:print_suppressions=0
cc=(clang-19 -O1 -g '-fsanitize=address,undefined' -fno-sanitize-recover=all -D_GNU_SOURCE '-DFLYNN_VERSION="0"' "-I$tb"
    -fuse-ld=lld-19 -Qunused-arguments)

# sanitize FOLDER FLAGS_FILE "SCRIPT..." SOURCE_OR_FLAG...: the sources displace their members of the library.
sanitize() {
    mkdir -p "$1/work"
    (
        cd "$1"
        "${cc[@]}" -c "@$2" "${@:4}"
        "${cc[@]}" ./*.o "$tb"/command/*.c "@$2" -o flynn
        "${cc[@]}" ./*.o "$here/api_test.c" "@$2" -lcmocka -o api_test
        ./api_test "$(program api_program.c)"
        cd work
        for script in $3; do FLYNN_SANITIZED=$PWD/../flynn "$here/$script.sh"; done
    )
}

sanitize plain "$(dirname "$(verb model CONFIG=cray)")/flynn_sim.flags" 'bad_input endings files' "$tb"/sim/*.c
mapfile -t shared < <(find "$tb/sim" "$tb/observers" "$tb/reference" -name '*.c' ! -name plain.c)
sanitize checked "$(dirname "$(verb model CHECK=1)")/flynn_sim_checked.flags" \
    'waves traces' -DFLYNN_CHECKED "${shared[@]}"
