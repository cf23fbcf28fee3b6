#!/bin/bash
## Install the command, compiler, libraries and RTL of one configuration: PREFIX=/usr/local DESTDIR=...
# shellcheck source=scripts/lib/common.sh
source "$(dirname "$0")/lib/common.sh"

options "PREFIX DESTDIR $configuration_keys" "$@"
prefix=${PREFIX:-/usr/local}
prefix=$(realpath -ms -- "${prefix/#\~\//$HOME/}")
export DESTDIR
resolve_configuration
mkdir -p "$DESTDIR$prefix" 2>/dev/null && [[ -w $DESTDIR$prefix ]] ||
    refuse "cannot write $DESTDIR$prefix; choose another PREFIX"
build_system installable
cmake --install "$tree" --prefix "$prefix" >/dev/null || refuse "cannot install into $DESTDIR$prefix"
say "installed $name in $DESTDIR$prefix"
