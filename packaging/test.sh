#!/usr/bin/env bash
# Installs what is missing, builds everything, and runs every test. Arguments go to ctest.
set -euo pipefail
# shellcheck source=packaging/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/setup.sh"

install_missing poppler-utils # reads the exported PDFs back

# shellcheck disable=SC2119 # no target means all of them
build

cd "$root"
ctest --preset release --parallel 2 "$@"
