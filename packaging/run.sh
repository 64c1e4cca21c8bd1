#!/usr/bin/env bash
# Installs what is missing, builds Rollscope, and starts it with the arguments given.
set -euo pipefail
# shellcheck source=packaging/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/setup.sh"

# shellcheck disable=SC2119 # no more packages
set_up
build rollscope

if (($# == 0)) && [[ $OSTYPE != darwin* && -z ${DISPLAY-}${WAYLAND_DISPLAY-}${QT_QPA_PLATFORM-} ]]; then
    set -- run rolling-vs-recreate
    say "there is no display to open the window on, so this is \`rollscope $*\` instead."
fi
exec "$build_folder/bin/rollscope" "$@"
