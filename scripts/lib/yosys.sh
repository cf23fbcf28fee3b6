# shellcheck shell=bash disable=SC2154  # The verb's options, and what resolve_configuration sets.
# Gives Yosys the RTL of one configuration, with its settings tied to constants.

# gather_rtl FOLDER: copies the configured sources into FOLDER/rtl, and lists them in FOLDER/flynn.f.
# A run that takes minutes is then safe from edits, and no tool sees a path with a space.
gather_rtl() {
    local folder=$1 pair path definitions=()
    for pair in $overrides; do definitions+=("-D$pair"); done
    for pair in ${SET//,/ }; do definitions+=("-DSET_$pair"); done
    rm -rf "$folder/rtl"
    cmake "-DOUT=$folder/rtl" "-DCONFIG=$preset" "-DFLYNN_RTL=${FLYNN_RTL-}" "${definitions[@]}" \
        -P "$root/cmake/generate.cmake" >/dev/null
    while IFS= read -r path; do
        [[ -e $path && $path != *.vlt ]] || continue
        [[ $path -ef $folder/rtl/config_pkg.sv ]] || cp "$path" "$folder/rtl/"
        echo "rtl/${path##*/}"
    done <"$folder/rtl/sources.txt" >"$folder/flynn.f"
    mv "$folder/rtl/flynn/config.h" "$folder/"
    rm -r "$folder/rtl/sources.txt" "$folder/rtl/flynn"
}

# read_commands TOP [SLANG OPTION...]: prints the commands that read what gather_rtl left in the current folder.
read_commands() {
    local top=$1
    shift
    echo "read_slang -j 1 --unroll-limit 100000 --ignore-assertions -F flynn.f --top $top $*"
    if grep -Eqs '^ *input +settings_t +settings\b' "rtl/$top.sv"; then
        echo "cd $top; delete -port w:settings; connect -nomap -nounset -set settings $(default_settings); cd"
    fi
}

default_settings() { sed -n 's/.* DefaultSettings = \(.*\);/\1/p' rtl/config_pkg.sv; }

# run_yosys NAME: runs NAME.ys in the current folder, logging to NAME.log and showing only errors.
run_yosys() {
    "$eda/yosys" -s "$1.ys" >"$1.log" 2>&1 && return
    grep -E -A3 -m 12 'error:|ERROR|logic loop' "$1.log" >&2 || tail -n 5 "$1.log" >&2
    say "Yosys failed; its log is $PWD/$1.log"
    return 1
}
