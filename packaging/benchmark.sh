#!/usr/bin/env bash
# Installs what is missing, builds the benchmarks, and prints their table. Arguments name its groups.
set -euo pipefail
# shellcheck source=packaging/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/setup.sh"

# shellcheck disable=SC2119 # no more packages
set_up
build benchmarks

exec "$build_folder/bin/benchmarks" "$@"
