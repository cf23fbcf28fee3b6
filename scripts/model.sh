#!/bin/bash
## Build build/<name>/flynn for CONFIG=name and print its path; CHECK=1 builds flynn-checked
# shellcheck source=scripts/lib/common.sh
source "$(dirname "$0")/lib/common.sh"

options "$configuration_keys CHECK" "$@"
resolve_configuration
simulator=flynn
if is_on CHECK; then simulator=flynn-checked; fi
build_system "$simulator" runtime
echo "$tree/$simulator"
