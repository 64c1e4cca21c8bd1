# shellcheck shell=bash
# Sourced by the scripts beside it and by .ci/run: installs what is missing, and builds.
# Whatever it says goes to standard error, and it reads nothing from standard input.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build_folder=$root/build/release
conda_prefix=$root/build/conda-env
cores=$(getconf _NPROCESSORS_ONLN)

build_packages=(
    g++ cmake ninja-build ccache pkg-config
    qt6-base-dev qt6-charts-dev qt6-svg-dev qt6-qpa-plugins libgl-dev
    nlohmann-json3-dev libyaml-dev libfmt-dev libgif-dev
    fonts-inter fonts-jetbrains-mono
)
# Parts of Qt that are packages of their own in some releases only: the first in Debian 12, the
# second in Debian 13.
split_packages=(libqt6opengl6-dev qt6-svg-plugins)
oldest_versions=('g++=4:12' cmake=3.25 qt6-base-dev=6.4 nlohmann-json3-dev=3.11)

say() {
    echo "rollscope: $*" >&2
}

has() {
    command -v "$1" >/dev/null
}

is_installed() {
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$1" 2>/dev/null) == installed* ]]
}

# Prints the version of a package that apt has installed or would install, if there is one.
apt_version() {
    if is_installed "$1"; then
        dpkg-query -W -f '${Version}\n' "$1" | head -n 1
    else
        LC_ALL=C apt-cache -o APT::Cmd::Pattern-Only=true policy "$1" |
            sed -n 's/^  Candidate: \([0-9].*\)/\1/p'
    fi
}

apt_is_new_enough() {
    local entry package oldest version
    for entry in "${oldest_versions[@]}"; do
        package=${entry%=*} oldest=${entry#*=}
        version=$(apt_version "$package")
        if ! dpkg --compare-versions "$version" ge "$oldest"; then
            say "apt has ${version:-no version} of $package, and the build needs $oldest or later."
            return 1
        fi
    done
}

# Prints those of the build's packages, and of the named ones, that are not installed.
missing_packages() {
    local package
    for package in "${build_packages[@]}" "$@"; do
        is_installed "$package" || echo "$package"
    done
    for package in "${split_packages[@]}"; do
        is_installed "$package" || [[ -z $(apt_version "$package") ]] || echo "$package"
    done
}

as_root() {
    if (($(id -u) == 0)); then "$@"; else sudo "$@"; fi </dev/null >&2
}

# Installs the build's packages, and the named ones, with apt. Fails if that cannot be done.
use_apt() {
    has apt-get && has dpkg-query || return 1
    local missing
    mapfile -t missing < <(missing_packages "$@")
    if ((${#missing[@]} == 0)); then
        apt_is_new_enough
        return
    fi

    say "these packages are missing: ${missing[*]}"
    if (($(id -u) != 0)) && ! { has sudo && as_root true; }; then
        say "installing them with apt-get needs root or sudo."
        return 1
    fi
    # One broken source fails the update, though the others have been read.
    as_root apt-get update || true
    apt_is_new_enough || return 1
    mapfile -t missing < <(missing_packages "$@")
    as_root env DEBIAN_FRONTEND=noninteractive \
        apt-get install --yes --no-install-recommends "${missing[@]}"
}

# A conda that is set up as a shell function leaves the program's path in a variable.
find_conda() {
    local program
    for program in micromamba mamba conda "${MAMBA_EXE-}" "${CONDA_EXE-}"; do
        command -v "$program" && return
    done
    return 1
}

# Makes the environment of environment.yml, if need be, and builds with it from here on.
use_conda() {
    local file=$root/packaging/environment.yml conda
    if ! cmp -s "$file" "$conda_prefix/environment.yml"; then
        [[ $OSTYPE == linux* ]] && conda=$(find_conda) || return 1
        say "installing the compiler and libraries from conda-forge into $conda_prefix"
        rm -rf "$conda_prefix" "$root/build/conda"
        CONDA_ALWAYS_YES=true MAMBA_ALWAYS_YES=true \
            "$conda" env create --prefix "$conda_prefix" --file "$file" </dev/null >&2 || return 1
        cp "$file" "$conda_prefix" # last, so that an interrupted installation is begun again
    fi
    export PATH=$conda_prefix/bin:$PATH CXX=$conda_prefix/bin/g++ CMAKE_PREFIX_PATH=$conda_prefix
    build_folder=$root/build/conda
}

name_packages() {
    say "nothing was installed, so the build uses what this system has. It needs a C++20 compiler,"
    say "CMake 3.25, Qt 6.4 or later, and the rest of what Debian calls:"
    say "  ${build_packages[*]} $*"
    say "With micromamba, mamba or conda on the PATH, this command installs them without root."
}

# Installs what the build needs. Arguments are more Debian packages.
# ROLLSCOPE_PACKAGES chooses where they come from; docs/installing.md has the default's order.
set_up() {
    case ${ROLLSCOPE_PACKAGES-} in
        apt) use_apt "$@" ;;
        conda) use_conda ;;
        none) ;;
        '')
            # Whoever has the environment already is not asked for a password on every run.
            { [[ -f $conda_prefix/environment.yml ]] && use_conda; } ||
                use_apt "$@" || use_conda || name_packages "$@"
            ;;
        *) false ;;
    esac || {
        say "cannot set up with ROLLSCOPE_PACKAGES=$ROLLSCOPE_PACKAGES. Its values are apt, conda"
        say "(which needs micromamba, mamba or conda) and none."
        exit 1
    }
}

# Builds the named targets of the release preset, or all of them, in $build_folder.
build() {
    # Each new compiler has new warnings, so only .ci/run turns them into errors.
    local werror=CMAKE_COMPILE_WARNING_AS_ERROR:BOOL=${ROLLSCOPE_WERROR:-OFF}
    if [[ ! -f $build_folder/build.ninja ]] || ! grep -qx "$werror" "$build_folder/CMakeCache.txt"; then
        say "building; the first time takes several minutes."
        cmake -S "$root" --preset release -B "$build_folder" -D "$werror" </dev/null >&2
    fi
    cmake --build "$build_folder" --parallel "$cores" ${1:+--target "$@"} </dev/null >&2
}
