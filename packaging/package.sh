#!/usr/bin/env bash
# Installs what is missing, builds Rollscope, and makes a Debian package of it in build/package.
set -euo pipefail
# shellcheck source=packaging/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/setup.sh"

ROLLSCOPE_PACKAGES=apt set_up dpkg-dev file git # dpkg-shlibdeps works out the dependencies
build rollscope

maintainer=${MAINTAINER:-$(git -C "$root" log -1 --format='%an <%ae>')} || {
    say "a package names its maintainer: set MAINTAINER to \"Name <address>\"."
    exit 1
}
cpack --config "$build_folder/CPackConfig.cmake" -B "$root/build/package" \
    -D "CPACK_PACKAGE_CONTACT=$maintainer"
