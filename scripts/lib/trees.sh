# shellcheck shell=bash disable=SC2154  # common.sh sets root and jobs.
# Build trees. Each has a lock, so any number of commands may ask for the same one at once.

# Checks CONFIG and the parameters, and sets name, preset, overrides and tree.
resolve_configuration() {
    local key answer definitions=()
    need cmake
    for key in $configuration_keys; do definitions+=("-D$key=${!key}"); done
    if ! answer=$(cmake "${definitions[@]}" -P "$root/cmake/generate.cmake" 2>&1); then
        grep '^flynn: ' <<<"$answer" >&2 || echo "$answer" >&2
        exit 125
    fi
    read -r name preset overrides <<<"$answer"
    tree=$root/build/$name$(tree_suffix)
}

# A user's own RTL, and a measurement of coverage, get trees of their own.
tree_suffix() { echo "${FLYNN_RTL:+-rtl.$(cksum <<<"$FLYNN_RTL" | cut -d' ' -f1)}${FLYNN_COVERAGE:+-coverage}"; }

# check_settings [KEY...]: checks SET before a long build. The simulator judges the values of the KEYs.
check_settings() {
    local pair key values names
    names=$(sed -n 's/^setting(\([a-z_]*\).*/\1/p' "$root/config/settings.cmake" && printf '%s\n' "$@")
    set -f
    for pair in ${SET//,/ }; do
        key=${pair%%=*}
        [[ $key ]] && grep -qxF -- "$key" <<<"$names" ||
            refuse "unknown setting '$key', choose from: $(grep . <<<"$names" | choices)"
        values=$(sed -n "s/^setting($key  *\(.*\))/\1/p" "$root/config/settings.cmake")
        [[ -z $values || " $values " == *" ${pair#*=} "* ]] ||
            refuse "unknown value '${pair#*=}' of $key, choose from: ${values// /, }"
    done
    set +f
}

# configure_tree FOLDER -DNAME=VALUE...: does nothing if the last run finished with the same words.
configure_tree() {
    local folder=$1
    shift
    need "${build_packages[@]}"
    set -- -S "$root" -B "$folder" -G Ninja "-DVERILATOR=$(command -v verilator)" "-DFLYNN_QUICK=${FLYNN_QUICK:-0}" \
        "-DFLYNN_RTL=${FLYNN_RTL-}" "-DFLYNN_COVERAGE=${FLYNN_COVERAGE:+1}" "$@"
    mkdir -p "$folder" || refuse "cannot make the build folder $folder"
    (
        flock 9
        last=$(cat "$folder/configured" 2>/dev/null) || true
        [[ $last != "$*" ]] || exit 0
        # CMake refuses a cache that was made before the checkout moved, or left half-written.
        [[ $last == "-S $root -B"* ]] || rm -rf "$folder/CMakeCache.txt" "$folder/CMakeFiles"
        rm -f "$folder/configured"
        if ! env -u CFLAGS -u CXXFLAGS -u LDFLAGS cmake "$@" >"$folder/configure.log" 2>&1; then
            grep -v -m 60 '^-- ' "$folder/configure.log" >&2
            refuse "cannot configure ${folder#"$root/"}"
        fi
        echo "$*" >"$folder/configured"
    ) 9>"$folder/lock"
}

# build_targets FOLDER TARGET...: silent if they are up to date.
build_targets() {
    local folder=$1
    shift
    (
        flock 9
        NINJA_STATUS='[%f/%t] ' ninja -C "$folder" -j "$jobs" "$@" 2>&1 9>&- | show_progress ||
            refuse "cannot build $* in ${folder#"$root/"}"
    ) 9>"$folder/lock"
}

# Passes on Ninja's output, less its routine lines. On a terminal, each step overwrites the last.
show_progress() {
    local line
    while IFS= read -r line; do
        case $line in
        'ninja: Entering'* | 'ninja: no work'* | *'Re-checking globbed'* | '-- '* | '- '*) ;;
        '['*'] Verilating'*) printf '%sflynn: %s (once for each configuration)\n' "${clear-}" "${line#* }" ;;
        '['[0-9]*'] '*) [[ ! -t 2 ]] || { clear=$'\r\e[K' && printf '%s%.78s' "$clear" "$line"; } ;;
        *) printf '%s%s\n' "${clear-}" "$line" ;;
        esac
    done >&2
    printf %s "${clear-}" >&2
}

# build_system TARGET...: in the tree of the resolved configuration.
build_system() {
    configure_tree "$tree" "-DCONFIG=$preset" "-DFLYNN_OVERRIDES=${overrides// /;}"
    build_targets "$tree" "$@"
}

# Configures the tests of one folder of tests/, or of all, and sets tests to their tree.
configure_tests() {
    [[ -z $1 || -f $root/tests/$1/CMakeLists.txt ]] ||
        refuse "unknown unit '$1', choose from: $(cd "$root/tests" && dirname -- */CMakeLists.txt | choices)"
    need "${test_packages[@]}"
    tests=$root/build/tests${1:+-$1}$(tree_suffix)
    configure_tree "$tests" "-DFLYNN_SUITES=${1:-*}"
    build_targets "$tests" build.ninja
}

# work_in FOLDER: enters it, holding its lock until the script ends.
work_in() {
    mkdir -p "$1" || refuse "cannot make the build folder $1"
    cd "$1" || exit
    exec 8>lock
    flock 8
}

# Joins the lines of standard input with commas.
choices() { sort -u | paste -sd, | sed 's/,/, /g'; }
