#!/bin/bash
# A sweep tabulates, shows a failed point as failed, keeps text as text, and resumes.
# shellcheck source=tests/flow/common.sh
source "$FLYNN_ROOT/tests/flow/common.sh"

cat >job.c <<END
#include <flynn/runtime.h>
volatile long unique = $RANDOM$RANDOM;
int main(int argc, char **argv) {
    flynn_region_begin("=cmd \"x\"");
    for (int i = 0; i < 50; i++) unique += i;
    flynn_region_end("=cmd \"x\"");
    return argv[argc - 1][0] == '-';
}
END
sweep=(sweep CONFIG=cray SRC=job.c "OUT=the results" "$@")

expect 0 'running 2 of 2' flynn_make "${sweep[@]}" "OVER=forwarding=on, off" ARGS=a
expect 1 'running 2 of 4' flynn_make "${sweep[@]}" "OVER=forwarding=on,off ARGS=a,-1"
grep -Eq '^ *on +-1( +-){3} +failed with status 1$' out || fail "no failed point in: $(<out)"
grep -Fq "\"on\",\"'-1\",\"failed with status 1\",,," "the results/sweep.csv" || fail "the CSV hides the failure"
cycles() { grep "^\"$1\",\"a\",\"ok\"" "the results/sweep.csv" | sed 's/.*,//'; }
(($(cycles on) > 100 && $(cycles off) > $(cycles on))) || fail "forwarding makes no difference"
grep -q 'forwarding=off ARGS=-1 (failed)' "the results/sweep.svg" || fail "the plot hides the failure"

expect 1 'failed: VLEN=128 LANES=4 cannot be built' flynn_make "${sweep[@]}" OVER=LANES=4 VLEN=128
[[ ! -e "the results/sweep.svg" ]] || fail "an old plot was left beside a new table"
