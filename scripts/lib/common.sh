# shellcheck shell=bash
# What every verb of the Makefile starts with: its options, its packages and its build trees.
# Everything said here goes to standard error, which leaves standard output to the program.
set -euo pipefail
unset MAKEFLAGS MFLAGS MAKELEVEL CDPATH

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd -P)
jobs=${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}
# shellcheck disable=SC2034  # The verbs list it among their options.
configuration_keys="CONFIG $(sed -n 's/^parameter(\([A-Z0-9_]*\).*/\1/p' "$root/config/parameters.cmake" | xargs)"

say() { printf 'flynn: %s\n' "$*" >&2; }

# Ends with the status for input that cannot be run.
refuse() {
    say "$@"
    exit 125
}

# options "KEY..." KEY=VALUE...: sets each KEY to its value or to nothing, and refuses other keys.
options() {
    local keys="$1 QUICK RTL" key pair
    shift
    for key in $keys; do
        unset "$key"
        printf -v "$key" ''
    done
    for pair; do
        key=${pair%%=*}
        [[ $pair == *=* && $key =~ ^[A-Z0-9_]+$ && " $keys " == *" $key "* ]] ||
            refuse "unknown option '$key', choose from: ${keys// /, }"
        printf -v "$key" %s "${pair#*=}"
    done
    if is_on QUICK; then export FLYNN_QUICK=1; fi
    if [[ $RTL ]]; then
        FLYNN_RTL=$(find_input "$RTL") || exit
        [[ -d $FLYNN_RTL ]] || refuse "RTL must name a folder, not the file $RTL"
        export FLYNN_RTL
    fi
}

# is_on KEY: whether a switch such as CHECK=1 is set.
is_on() {
    case ${!1,,} in
    1 | on | yes | true) return 0 ;;
    '' | 0 | off | no | false) return 1 ;;
    *) refuse "$1 must be 1 or 0, not '${!1}'" ;;
    esac
}

# split_words ARRAY TEXT: splits at blanks, honouring quotes and backslashes, and evaluates nothing.
split_words() {
    mapfile -d '' "$1" < <(printf %s "$2" | xargs -r printf '%s\0' 2>/dev/null)
    wait $! || refuse "unmatched quote in: $2"
}

# Prints the full path of a user's file, which under `make -C` may be relative to where they stand.
find_input() {
    local path=${1/#\~\//$HOME/}
    [[ -e $path || $path == /* ]] || path=${FLYNN_CALLER:-.}/$path
    [[ -e $path ]] || refuse "no such file: $1"
    realpath -s -- "$path"
}

# require_number KEY: refuses a value that is neither empty nor a whole number.
require_number() { [[ ${!1} =~ ^(0|[1-9][0-9]{0,17})?$ ]] || refuse "$1 must be a whole number, not '${!1}'"; }

# require_writable FILE: refuses an output before the long work that would fill it.
require_writable() {
    [[ -z $1 || (! -d $1 && -w $1) || (! -e $1 && -d $(dirname -- "$1") && -w $(dirname -- "$1")) ]] ||
        refuse "cannot write $1"
}

# shellcheck source=scripts/lib/packages.sh
source "$root/scripts/lib/packages.sh"
# shellcheck source=scripts/lib/trees.sh
source "$root/scripts/lib/trees.sh"
