# shellcheck shell=bash
# What this folder's scripts share. They go through make, as users do.
# shellcheck source=tests/tb/common.sh
source "$FLYNN_ROOT/tests/tb/common.sh"
here=$FLYNN_ROOT/tests/flow
unset DISPLAY WAYLAND_DISPLAY

# Make's own status is always 2, so this returns the one that it reports.
flynn_make() {
    local status=0
    make -sf "${checkout:-$FLYNN_ROOT}/Makefile" "$@" 2>make.err ||
        status=$(sed -n 's/^make.*: \*\*\* .* Error //p' make.err)
    grep -v '^make.*: \*\*\* ' make.err >&2 || true
    return "${status:-2}"
}

# Copies the sources, without any build, into a folder.
copy_checkout() {
    mkdir -p "$1"
    tar -C "$FLYNN_ROOT" --exclude=./build --exclude=./.git -c . | tar -C "$1" -x
}
