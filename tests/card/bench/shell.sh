# Runs each line that the test sends, and marks its output off. A line that starts with ! gets no answer.

exec <>/dev/ttyS1 >&0 2>&0
stty -echo

on_card() {
    chroot /proc/1/root /usr/bin/busybox sh -c "$1"
}

box() {
    cat /proc/1/root/sys/fs/cgroup/system.slice/rollbox.service/cgroup.procs
}

# Returns once the game's thread has slept for longer than the buttons rest.
settle() {
    before=
    while pid=$(box 2>/dev/null) && now=$(cd "/proc/$pid/task/$pid" && cut -d ' ' -f 3 stat schedstat | xargs); do
        [ "$now" = "$before" ] && [ "${now%% *}" = S ] && return
        before=$now
        usleep 600000
    done
}

while read -r line; do
    case $line in
    !*) eval "${line#!}" ;;
    *) echo @start && eval "$line"; echo "@done $?" ;;
    esac
done
