# shellcheck shell=bash
# Sourced by the scripts beside it and by .ci/run: installs what is missing, and builds.
# Whatever it says goes to standard error, and it reads nothing from standard input.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

build_packages=(
    g++ cmake ninja-build ccache pkg-config
    qt6-base-dev qt6-charts-dev qt6-svg-dev qt6-qpa-plugins libqt6opengl6-dev libgl-dev
    nlohmann-json3-dev libyaml-cpp-dev libfmt-dev libcgif-dev fonts-inter fonts-jetbrains-mono
)

say() {
    echo "rollscope: $*" >&2
}

is_debian_12() {
    # shellcheck source=/dev/null
    [[ -r /etc/os-release && $(. /etc/os-release && echo "${ID-} ${VERSION_ID-}") == "debian 12" ]]
}

# On Debian 12, installs those of the named packages that are missing. Elsewhere it does nothing.
install_missing() {
    is_debian_12 || return 0
    local package missing=() as_root=()
    for package in "$@"; do
        if [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) != installed* ]]; then
            missing+=("$package")
        fi
    done
    ((${#missing[@]})) || return 0

    if (($(id -u) != 0)); then
        if ! command -v sudo >/dev/null; then
            say "as root, run: apt-get update && apt-get install ${missing[*]}"
            exit 1
        fi
        as_root=(sudo)
    fi
    say "installing with ${as_root[*]:+sudo }apt-get: ${missing[*]}"
    "${as_root[@]}" apt-get update </dev/null >&2
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install --yes --no-install-recommends "${missing[@]}" </dev/null >&2
}

# Builds the named targets of the release preset, or all of them.
build() {
    install_missing "${build_packages[@]}"
    if [[ ! -f $root/build/release/build.ninja ]]; then
        if ! is_debian_12; then
            say "packages are installed for you on Debian 12 only. The build needs a C++20"
            say "compiler, Qt 6.4 or later, and your system's equivalents of: ${build_packages[*]}"
        fi
        say "building; the first time takes a few minutes."
        cmake -S "$root" --preset release </dev/null >&2
    fi
    cmake --build "$root/build/release" --parallel "$(getconf _NPROCESSORS_ONLN)" \
        ${1:+--target "$@"} </dev/null >&2
}
