#!/bin/bash
# A sweep and soak jobs run on another machine: here, an sshd of our own.
# shellcheck source=tests/flow/common.sh
source "$FLYNN_ROOT/tests/flow/common.sh"

ssh-keygen -qt ed25519 -N '' -f host_key
ssh-keygen -qt ed25519 -N '' -f key
mkdir home
((EUID != 0)) || mkdir -p /run/sshd
cat >sshd_config <<END
HostKey "$PWD/host_key"
AuthorizedKeysFile "$PWD/key.pub"
ForceCommand cd "$PWD/home" && HOME=\$PWD && echo "\$SSH_ORIGINAL_COMMAND" >>asked && eval "\$SSH_ORIGINAL_COMMAND"
PasswordAuthentication no
StrictModes no
END
# Each connection starts its own sshd on a pipe, so no port is opened.
cat >ssh_config <<END
ProxyCommand /usr/sbin/sshd -i -f "$PWD/sshd_config"
IdentityFile "$PWD/key"
UserKnownHostsFile "$PWD/known_hosts"
BatchMode yes
END
echo "other $(<host_key.pub)" >known_hosts
printf '# Our machines\r\n\r\n2/ssh -F %s other\r\n' "$PWD/ssh_config" >hosts

mkdir sweep
(cd sweep && "$here/sweep.sh" "HOSTS=$PWD/../hosts")
grep -q 'rsync.*--sender.*stats.json' home/asked || fail "no result came back from the other machine"

expect 0 '^1 of 1 jobs passed' flynn_make soak UNIT=flow 'ONLY=flow\.localise' HOSTS=hosts
compgen -G 'home/.flynn/*/build/tests-flow' >/dev/null || fail "the soak job did not run on the other machine"

mkdir here
echo : >hosts
(cd here && "$here/sweep.sh" "HOSTS=$PWD/../hosts")
