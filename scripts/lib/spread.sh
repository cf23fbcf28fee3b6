# shellcheck shell=bash disable=SC2154  # The verb's HOSTS; common.sh sets jobs.
# Runs jobs through GNU parallel: here, or on the machines that the file HOSTS lists.

# Sets spread to the start of a command. On another machine, jobs run in ~/.flynn/<this machine>.
prepare_spread() {
    local hosts
    need parallel
    spread=(parallel --will-cite --plain)
    if [[ -z $HOSTS ]]; then
        spread+=(--jobs "$jobs")
    else
        hosts=$(find_input "$HOSTS") || exit
        need rsync openssh-client
        hosts=$(sed 's/^\xef\xbb\xbf//; s/#.*//; s/^[[:space:]]*//; s/[[:space:]]*$//; /^$/d' "$hosts")
        [[ $hosts ]] || refuse "$HOSTS names no machine"
        while IFS= read -r host; do spread+=(--sshlogin "$host"); done <<<"$hosts"
        spread+=(--workdir ".flynn/$HOSTNAME")
    fi
}

# spread_jobs COMMAND: runs the shell command for each line of standard input, which takes the place of {}.
spread_jobs() {
    # With HOSTS, parallel makes that working folder on this machine too, beneath the current one.
    # shellcheck disable=SC2016  # The job's shell expands it.
    local come_back='[ "$PARALLEL_SSHLOGIN" != : ] || cd ../..;'
    "${spread[@]}" "${HOSTS:+$come_back }$1" || true
    [[ -z $HOSTS ]] || rmdir -p ".flynn/$HOSTNAME" 2>/dev/null || true
}
