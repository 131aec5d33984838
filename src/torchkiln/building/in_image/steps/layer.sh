# The beginning and end of a layer that changes the system. The step that reads this lies in /packages.
set -eu
umask 022
SOURCE_DATE_EPOCH=$(cat /packages/epoch)
export SOURCE_DATE_EPOCH LC_ALL=C.UTF-8 TZ=UTC HOME=/tmp/layer PATH=/usr/sbin:/usr/bin:/sbin:/bin
mkdir $HOME
touch /tmp/layer-began
sleep 0.05 # one tick of the kernel's file clock

# Dates what this layer changed to the epoch, as not every engine can. What the engine mounted is left alone.
finish_layer() {
    rm -rf $HOME
    set --
    while read -r _ _ _ _ mounted _; do
        [ "$mounted" = / ] || set -- "$@" -path "$mounted" -prune -o
    done </proc/self/mountinfo
    find / -mindepth 1 "$@" -cnewer /tmp/layer-began ! -path /tmp/layer-began \
        -exec touch --no-dereference --date="@$SOURCE_DATE_EPOCH" {} +
    rm /tmp/layer-began
    touch --date="@$SOURCE_DATE_EPOCH" /tmp
}
