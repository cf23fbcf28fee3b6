#!/bin/bash
# Bad input to make gets one line that names the cause, and status 125.
# shellcheck source=tests/flow/common.sh
source "$FLYNN_ROOT/tests/flow/common.sh"

refused "unknown target 'simulate'; choose from: .*sim" flynn_make simulate
refused "unknown option 'TILE', choose from: .*TILES" flynn_make sim TEST=hello TILE=2
refused "unknown test 'daxpi', choose from: .*daxpy" flynn_make sim TEST=daxpi
refused "unknown test" flynn_make sim TEST=../lib/arguments
refused "name a program with" flynn_make sim
refused "only one of" flynn_make sim TEST=hello ELF=x
refused "unknown preset 'crey', choose from: .*cray" flynn_make sim TEST=hello CONFIG=crey
refused "unknown value of TILES '3', choose from: 1, 2, 4, 8, 16" flynn_make sim TEST=hello TILES=3
refused "VLEN=128 LANES=4 cannot be built: a vector register" flynn_make sim TEST=hello VLEN=128
refused "unknown setting 'chain', choose from: .*chaining" flynn_make sim TEST=hello SET=chain=off
refused "unknown value 'no' of chaining, choose from: on, off" flynn_make sim TEST=hello SET=chaining=no
refused "HARTS must be a whole number" flynn_make sim TEST=hello HARTS=all
refused "CHECK must be 1 or 0" flynn_make sim TEST=hello CHECK=please
refused "no such file: absent.c" flynn_make sim SRC=absent.c
refused "no such file: absent.elf" flynn_make sim ELF=absent.elf
refused "unmatched quote" flynn_make sim TEST=hello "ARGS=it's"
refused "cannot write .*absent/stats.json" flynn_make sim TEST=hello STATS=absent/stats.json
refused "unknown family 'ice40'" flynn_make synth FAMILY=ice40
refused "unknown unit 'nothing', choose from: .*core" flynn_make synth UNIT=nothing
refused "unknown unit 'nothing'" flynn_make test UNIT=nothing
refused "neither empty nor an earlier export" flynn_make export "OUT=$PWD"
refused "no ELF file in" flynn_make suite "DIR=$PWD"
refused "say what to vary" flynn_make sweep TEST=hello
refused "cannot vary 'LANE'" flynn_make sweep TEST=hello OVER=LANE=1,2
refused "unknown value 'of'" flynn_make sweep TEST=hello OVER=chaining=on,of

echo 'int main(void) { return missing; }' >broken.c
expect 125 "broken.c:1:.*undeclared identifier" flynn_make sim SRC=broken.c
expect 125 "needs the vector unit, and this configuration has LANES=0" flynn_make sim TEST=daxpy CONFIG=scalar
