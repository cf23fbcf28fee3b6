#!/bin/bash
## Pack what `make install` installs into an archive, and print its path
# shellcheck source=scripts/lib/common.sh
source "$(dirname "$0")/lib/common.sh"

options "$configuration_keys" "$@"
resolve_configuration
build_system installable
work_in "$tree/package"
rm -f ./*.tar.gz
cpack --config "$tree/CPackConfig.cmake" >cpack.log || refuse "cannot write the archive; see $PWD/cpack.log"
echo "$PWD"/*.tar.gz
