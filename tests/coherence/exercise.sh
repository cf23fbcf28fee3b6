#!/bin/bash
# An exercise gives the same trace however it is typed, and one that makes no sense is refused.
set -euo pipefail
trace=$FLYNN_BENCHES/trace-classroom

"$trace" <<<"C0 R A10C; C1 W A104 0204; C2 W C0; C0 R A104" >plain.txt
grep -q '^4\. C0 reads A104 -> 0204' plain.txt

same() { printf %b "$1" | "$trace" | diff plain.txt -; }
same '\xef\xbb\xbfExercise 5\r\n\r\nc0 r a10c\r\nc1 w a104 204 # a comment\r\nc2 w c0\r\nc0 r a104'
same 'a. C0: R, 0xA10C\nb) C1: W, 0xA104 <-- 0x204\nc. C2: W, 00C0h\nd. C0: R, A104.\n'
same '1. P0 read A10C; 2. P1 write A104 \xe2\x86\x90 0204; 3. P2 write C0; 4. P0 load A104'
same 'cache;operation;address;value\nC0;R;A10C;\nC1;W;A104;0204\nC2;W;C0;\n"C0";"R";"A104";\n'
same 'C0 R A10C C1 W A104 = 0204 C2 W C0 C0 R A104'

refused() {
    local status=0
    printf %b "$1" | "$trace" "${3-}" >out.txt 2>error.txt || status=$?
    [[ $status == 125 && ! -s out.txt ]] && grep -F -- "$2" error.txt
}
refused '' 'no steps'
refused 'C0 R 10\nC4 R 10' 'line 2: there is no C4'
refused 'CO R 10' "expected a cache, but found 'CO'"
refused 'C0 X 10' "expected R or W, but found 'X'"
refused 'C0 R; C1 R 10' 'expected an address'
refused 'C0 R 123456789' "but found '123456789'"
refused 'C0 R X' "but found 'X'"
refused 'C0 W 10 -5' "but found '-5'"
refused 'C0 W 10 1.5' "but found '1.5'"
refused 'C0 R 10 20' "expected a cache, but found '20'"
refused 'C\x000\x00' 'UTF-8'
refused 'C0 R 10' 'its values are: mesi msi moesi' protocol=dragon
