#!/usr/bin/env bash
# Installs what is missing, builds everything, and runs every test. Arguments go to ctest.
set -euo pipefail
# shellcheck source=packaging/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/setup.sh"

# The tests read exported PDFs back, and play exported web pages. Ubuntu has no such Chromium.
test_packages=(poppler-utils)
if grep -qsx ID=debian /etc/os-release; then
    test_packages+=(chromium chromium-sandbox)
fi
set_up "${test_packages[@]}"

# shellcheck disable=SC2119 # no target means all of them
build

ctest --test-dir "$build_folder" --output-on-failure --no-tests=error --parallel "$cores" "$@"
