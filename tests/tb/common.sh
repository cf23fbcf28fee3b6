# shellcheck shell=bash
# What this folder's scripts share. Each runs in a scratch folder of its own.
set -euo pipefail
here=$FLYNN_ROOT/tests/tb
find . -mindepth 1 -delete

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

verb() { "$FLYNN_ROOT/scripts/$1.sh" "${@:2}"; }

# The path of the command for this configuration, unless sanitize.sh has one of its own.
simulator() { if [[ ${FLYNN_SANITIZED-} ]]; then echo "$FLYNN_SANITIZED"; else verb model "$@"; fi; }

# expect STATUS REGEX COMMAND...: its standard output is left in `out`, and its errors in `err`.
expect() {
    local status=0
    "${@:3}" >out 2>err || status=$?
    ((status == $1)) || fail "status $status, not $1, from ${*:3}"$'\n'"$(cat out err)"
    cat out err | grep -Ea -- "$2" >/dev/null || [[ -z $2 ]] || fail "no '$2' from ${*:3}"$'\n'"$(cat out err)"
}

# refused REGEX COMMAND...: status 125, one line of error and no output.
refused() {
    expect 125 "$@"
    [[ $(wc -l <err) == 1 && ! -s out ]] || fail "more than one line from ${*:2}"$'\n'"$(cat out err)"
}

# holds FILE JQ_CONDITION
holds() { jq -e "$2" "$1" >/dev/null || fail "$1 does not satisfy $2"; }

# Compiles a program of this folder for `cray`, which `default` can run too, and prints its path.
program() { verb elf CONFIG=cray "SRC=$here/$1" "CFLAGS=-Wextra -Werror ${*:2}"; }
