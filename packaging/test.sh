#!/usr/bin/env bash
# Installs what is missing, builds everything, and runs every test. Arguments go to ctest.
set -euo pipefail
# shellcheck source=packaging/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/setup.sh"

set_up poppler-utils # reads the exported PDFs back

# shellcheck disable=SC2119 # no target means all of them
build

ctest --test-dir "$build_folder" --output-on-failure --no-tests=error --parallel "$cores" "$@"
