#!/bin/bash
## Step through a cache exercise on the RTL: OPS="C0 R A10C; C1 W A104 0204" or FILE=path
##   LINES=4 WAYS=1 LINE_BYTES=64 TILES=4 DIRECTORY=full NOC=omega SET="protocol=msi replacement=lru"
# shellcheck source=scripts/lib/common.sh
source "$(dirname "$0")/lib/common.sh"

shopt -u checkwinsize # Or bash would set LINES.
parameters="TILES NOC DIRECTORY LINE_BYTES"
for key in $configuration_keys; do printf -v "$key" ''; done
options "OPS FILE LINES WAYS SET $parameters" "$@"
[[ ${OPS:+o}${FILE:+f} == ? ]] || refuse 'give either OPS="C0 R A10C; C1 W A104 0204" or FILE=path'
if [[ -f $OPS || -f ${FLYNN_CALLER:-.}/$OPS ]]; then FILE=$OPS; fi
if [[ $FILE ]]; then
    FILE=$(find_input "$FILE") || exit
    [[ -r $FILE && ! -d $FILE ]] || refuse "cannot read $FILE"
fi

LINES=${LINES:-4} WAYS=${WAYS:-1}
[[ $LINES =~ ^(4|8|16|32|64|128|256|512|1024)$ ]] || refuse "LINES must be a power of two from 4 to 1024, not '$LINES'"
[[ $WAYS =~ ^(1|2|4|8|16)$ && $WAYS -le $LINES ]] ||
    refuse "WAYS must be a power of two from 1 to 16, and at most LINES, not '$WAYS'"
resolve_configuration

tree=$root/build/trace/$name-$LINES-$WAYS
configure_tree "$tree" -DFLYNN_SUITES=coherence "-DFLYNN_TRACE=$LINES;$WAYS;${overrides// /;}"
build_targets "$tree" trace-classroom
if [[ $FILE ]]; then exec "$tree/trace-classroom" "$SET" <"$FILE"; fi
exec "$tree/trace-classroom" "$SET" <<<"$OPS"
