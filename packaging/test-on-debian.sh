#!/usr/bin/env bash
# Runs both of the README's commands from a fresh clone on a bare Debian, as a user with sudo.
set -euo pipefail
# shellcheck source=packaging/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/setup.sh"

usage() {
    cat >&2 <<'END'
Usage, as root: packaging/test-on-debian.sh RELEASE [OPTION...] [-- CTEST-ARGUMENT...]
  RELEASE          A code name of Debian's, such as trixie. The commit tested is HEAD.
  --manifest FILE  What the window opens. Without it, a small Deployment.
  --cache FOLDER   Keeps downloaded packages and ccache's objects for the next run.
  --mirror URL     Without it, the Debian mirror that this system's apt uses.
END
    exit 2
}

fail() {
    say "$*"
    exit 1
}

[[ ${1-} == [a-z]* && $EUID == 0 ]] || usage
release=$1 manifest='' cache='' mirror=''
shift
while (($#)); do
    case $1 in
        --manifest) manifest=${2-} ;;
        --cache) cache=${2-} ;;
        --mirror) mirror=${2-} ;;
        --) shift && break ;;
        *) usage ;;
    esac
    shift 2 || usage
done
[[ -z $manifest || -f $manifest ]] || fail "there is no file $manifest"
for program in debootstrap git unshare Xvfb xdotool import; do
    has "$program" || fail "run: apt-get install debootstrap git util-linux xvfb xdotool imagemagick"
done
if [[ -z $mirror ]] && has apt-get; then
    # shellcheck disable=SC2016 # apt fills in $(REPO_URI)
    mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p)
fi

work=$(mktemp -d -p "${TMPDIR:-/var/tmp}" rollscope-debian.XXXXXX)
system=$work/system
screenshot=$root/build/debian-$release.png
running='' xvfb=''

# Each command has mount and process namespaces of its own, so its mounts are never visible here,
# and they and all its processes end with it.
start() {
    unshare --mount --pid --fork --kill-child env --default-signal "$@" &
    running=$!
}

finish() {
    local status=0
    wait "$running" || status=$?
    running=''
    return "$status"
}

stop() {
    kill -KILL "$running"
    finish 2>/dev/null
}

clean_up() {
    [[ -z $running ]] || stop || true
    [[ -z $xvfb ]] || kill "$xvfb" || true
    rm -rf --one-file-system "$work"
}
trap clean_up EXIT

cache=$(realpath -m "${cache:-$work/cache}")/$release
uid=1000

start_as_user() {
    # shellcheck disable=SC2016 # the inner shell expands these
    start bash -ec '
        system=$1 cache=$2 && shift 2
        mount -t proc proc "$system/proc"
        mount -t devpts -o ptmxmode=666 devpts "$system/dev/pts"
        mount -t tmpfs tmpfs "$system/dev/shm"
        mount --bind "$cache/packages" "$system/var/cache/apt/archives"
        mount --bind "$cache/ccache" "$system/home/user/ccache"
        mount --bind /tmp/.X11-unix "$system/tmp/.X11-unix"
        chroot --userspec user:user "$system" env -i -C /home/user/rollscope HOME=/home/user \
            PATH=/usr/bin:/bin LANG=C.UTF-8 CCACHE_DIR=/home/user/ccache "$@"
        exit' - "$system" "$cache" "$@"
}

say "installing a bare Debian $release"
mkdir -p "$cache/packages" "$cache/ccache" "$root/build"
chown "$uid" "$cache/ccache"
rm -f "$screenshot"
start debootstrap --variant=minbase --include=sudo --cache-dir="$cache/packages" \
    "$release" "$system" ${mirror:+"$mirror"} >"$work/debootstrap.log"
finish || fail "debootstrap failed: $(tail -n 5 "$work/debootstrap.log")"
chroot "$system" useradd --uid "$uid" --create-home user
echo 'user ALL=(ALL) NOPASSWD: ALL' >"$system/etc/sudoers.d/user"
echo "127.0.0.1 localhost $HOSTNAME" >"$system/etc/hosts"
mkdir "$system/home/user/ccache" "$system/tmp/.X11-unix"

git clone --quiet --no-hardlinks "$root" "$system/home/user/rollscope"
if [[ -n $manifest ]]; then
    cat "$manifest"
else
    cat <<'END'
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  replicas: 4
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      containers: [{name: web, image: "web:1.0", readinessProbe: {httpGet: {port: 80}}}]
END
fi >"$system/home/user/manifest.yaml"
chown -R "$uid:$uid" "$system/home/user"

# The X server runs out here, where its libraries cannot stand in for any that run.sh forgets.
mkfifo "$work/display"
Xvfb -displayfd 3 -noreset -screen 0 1440x900x24 3>"$work/display" 2>/dev/null &
xvfb=$!
read -r number <"$work/display" || fail "Xvfb did not start."
export DISPLAY=:$number

say "packaging/run.sh ../manifest.yaml"
seconds_shown=0
start_as_user DISPLAY="$DISPLAY" packaging/run.sh ../manifest.yaml
# The title is "Rollscope" alone until a file has been opened.
until title=$(xdotool search --onlyvisible --name '. Rollscope$' getwindowname); do
    kill -0 "$running" 2>/dev/null || { finish || true; fail "run.sh ended without a window."; }
    if xdotool search --onlyvisible --name . >/dev/null && ((++seconds_shown > 60)); then
        import -window root "$screenshot"
        fail "the window did not open the manifest: see $screenshot"
    fi
    sleep 1
done
sleep 3 # for the first picture to be drawn
import -window root "$screenshot"
kill -0 "$running" 2>/dev/null || fail "Rollscope ended just after it had opened its window."
stop || true
say "the window is \"$title\": see $screenshot"

say "packaging/test.sh $*"
start_as_user packaging/test.sh "$@"
finish

say "both commands work on Debian $(<"$system/etc/debian_version"), with:"
chroot "$system" dpkg-query -W g++ cmake qt6-base-dev libfmt-dev nlohmann-json3-dev >&2
