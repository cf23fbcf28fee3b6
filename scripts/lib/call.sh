#!/bin/bash
# Runs one function of common.sh, for CTest and other callers that are not shell scripts.
# shellcheck source=scripts/lib/common.sh
source "$(dirname "$0")/common.sh"
"$@"
