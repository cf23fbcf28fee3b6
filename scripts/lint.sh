#!/bin/bash
## Check the sources: FILES="a.c b.sv" or all; ONLY=format|tidy|shell|verilator|yosys
# shellcheck source=scripts/lib/common.sh
source "$(dirname "$0")/lib/common.sh"
# shellcheck source=scripts/lib/yosys.sh
source "$root/scripts/lib/yosys.sh"

options "FILES ONLY $configuration_keys" "$@"
checks=(format shell verilator yosys tidy)
[[ -z $ONLY || " ${checks[*]} " == *" $ONLY "* ]] || refuse "unknown check '$ONLY', choose from: ${checks[*]}"
need "${build_packages[@]}" clang-format-19 clang-tidy-19 shellcheck
split_words files "$FILES"
for i in "${!files[@]}"; do files[i]=$(find_input "${files[i]}") || exit; done
[[ $FILES ]] || mapfile -d '' files < <(find "$root" \( -path "$root/build" -o -name .git \) -prune -o -type f -print0)

# matching REGEX: lists the files to check whose names match, each ended by a null.
matching() { printf '%s\0' "${files[@]}" | { grep -zE -- "$1" || true; }; }
any() { [[ $(matching "$1" | wc -c) != 0 ]]; }

check_format() { matching '\.(c|h|cpp)$' | xargs -0r clang-format-19 --dry-run -Werror; }

check_shell() {
    cd "$root"
    matching '\.sh$|/\.ci/run$' | xargs -0r -n 8 -P "$jobs" shellcheck
}

# use_configuration [KEY=VALUE...]: enters a folder with that configuration's RTL.
use_configuration() {
    options "SET $configuration_keys" "$@"
    resolve_configuration
    work_in "$tree/lint"
    gather_rtl "$PWD"
}

# verilate WHAT ARGUMENT...
verilate() {
    local tool what=$1
    shift
    for tool in verilator "$eda/verilator"; do
        "$tool" --lint-only --quiet-exit -Wall "$root/rtl/waivers.vlt" "$@" 2>&1 |
            { grep -v '^- \|\.\.\. \(For warning\|Use "\|See the manual\)' || true; } ||
            { say "$("$tool" --version) refuses $what" && return 1; }
    done
}

# Every preset and the checked twin, or else the one configuration named; then the benches.
check_verilator() {
    local status=0 key given=() configurations=() configuration arguments
    any '\.(sv|vlt|f)$' || return 0
    need_eda
    for key in $configuration_keys; do [[ -z ${!key} ]] || given+=("$key=${!key}"); done
    configurations=("${given[*]}")
    [[ $FILES${given[*]} ]] ||
        mapfile -t configurations < <(sed -n 's/^preset(\([a-z]*\).*/CONFIG=\1/p' "$root/config/parameters.cmake")
    for configuration in "${configurations[@]}"; do (
        # shellcheck disable=SC2086  # Words without blanks.
        use_configuration $configuration
        verilate "$name" --top-module flynn_top -f flynn.f || exit
        [[ $configuration != "${configurations[0]}" ]] ||
            verilate "the checked $name" --top-module flynn_top --assert -DFLYNN_CHECKED -f flynn.f
    ) || status=1; done

    any '/(tb|tests|fpga)/.*\.sv$' || return $status
    configure_tests ''
    cd "$root"
    for configuration in "$tests"/lint/*; do
        mapfile -t arguments <"$configuration"
        # A bench takes a part of the system, and leaves the rest of each package and port list unused.
        verilate "${configuration##*/}" -Wno-UNUSED -Wno-PINCONNECTEMPTY "${arguments[@]}" || status=1
    done
    return $status
}

# The smallest configuration that has every unit, two issue slots and a real network.
check_yosys() {
    any '/rtl/.*\.(sv|f)$' || return 0
    need_eda
    need jq
    use_configuration TILES=2 LANES=1 VLEN=128 ARRAY=4
    # A size cast keeps an int's sign. Verilator ignores that in an index, and synthesis does not.
    "$eda/yosys" -qp 'read_slang -j 1 --ast-compilation-only --dump-ast -F flynn.f --top flynn_top' | jq -r '
        [.. | objects | select(.kind | IN("ElementSelect", "RangeSelect"))
         | select((.selector // .left).type | test(" signed.([0-9]|[12][0-9]|30):0"))
         | "a narrow signed index, which may be negative: "
           + ([.. | .symbol? // empty | sub("^[0-9]+ "; "")] | join(", "))]
        | unique | if . == [] then empty else join("\n") + "\n" | halt_error(1) end'
    cat >lint.ys <<END
$(read_commands flynn_top)
opt_expr
opt_clean
select -assert-none t:\$*latch* t:\$sr
select -assert-none t:\$div t:\$mod t:\$divfloor t:\$modfloor t:\$pow
check -assert
END
    run_yosys lint
}

# Host C is checked as its build tree compiles it. The rest is bare-metal, or for Linux, or an example of the C API.
check_tidy() {
    local file flags database=$root/build/lint
    any '\.c$' || return 0
    configure_tests ''
    CONFIG=default resolve_configuration
    build_system runtime
    mkdir -p "$database"
    read -ra flags <<<"-std=gnu11 -Wall -Wextra -Wstrict-prototypes -Werror"
    matching '\.c$' | while IFS= read -rd '' file; do
        if [[ $file == */sw/linux/* ]] || grep -q 'flynn/sim\.h' "$file"; then
            printf '%s\n' clang-19 -I"$root/tb/include" -I"$tree/gen" "${flags[@]}" "$file"
        else
            FLYNN_CC_PRINT=1 "$tree/flynn-cc" -c "${flags[@]}" "$file"
        fi | jq -Rn --arg file "$file" '[{directory: "/", $file, arguments: [inputs]}]'
    done | jq -s 'add | group_by(.file) | map(first)' "$tree/compile_commands.json" "$tests/compile_commands.json" - \
        >"$database/compile_commands.json"
    matching '\.c$' | xargs -0 -n 1 -P "$jobs" clang-tidy-19 --quiet -p "$database" 2>&1 |
        { grep -v ' generated\.$' || true; }
}

failed=()
for check in ${ONLY:-${checks[@]}}; do
    ("check_$check") >&2 &
    wait $! || failed+=("$check")
done
((${#failed[@]} == 0)) || { say "lint failed: ${failed[*]}" && exit 1; }
say "lint passed"
