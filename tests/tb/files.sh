#!/bin/bash
# A program reaches the files beneath the folder that the user names, and no others.
# shellcheck source=tests/tb/common.sh
source "$FLYNN_ROOT/tests/tb/common.sh"
flynn=$(simulator CONFIG=cray)
elf=$(program behaviours.c)
copy() { "$flynn" run --quiet "$elf" --files 'shared folder' -- copy "$@"; }

mkdir -p 'shared folder/inner'
seq 300 >'shared folder/inner/numbers'
echo secret >outside
ln -s ../outside 'shared folder/link'
ln -s .. 'shared folder/up'
mkfifo 'shared folder/pipe'

expect 0 '' copy inner/../inner/numbers copied
cmp 'shared folder/inner/numbers' 'shared folder/copied'
expect 0 '^typed$' copy - - <<<typed
expect 3 'No such file' copy absent -
for path in ../outside "$PWD/outside" link up/outside pipe inner; do
    expect 3 'refused: Permission denied' copy "$path" -
    expect 3 'refused' copy inner/numbers "$path"
done
expect 3 'refused' copy inner/numbers ../made
expect 3 'refused: Permission denied' "$flynn" run --quiet "$elf" -- copy outside -
[[ $(cat outside) == secret && ! -e made ]] || fail "a program wrote outside its folder"
