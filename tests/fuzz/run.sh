#!/usr/bin/env bash
# Builds the fuzzers, and runs each for ten minutes. Arguments go to libFuzzer.
# TARGETS picks some of them; FUZZ_BUILD names a folder that is built already.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."

build=${FUZZ_BUILD:-build/fuzz}
if [[ -z ${FUZZ_BUILD:-} ]]; then
    cmake --preset fuzz
    cmake --build --preset fuzz
fi

# Each line of standard input becomes a file in a folder.
# shellcheck disable=SC2016 # split sets $FILE
seed_lines() { sort -u | split --lines=1 --suffix-length=4 --filter='tr -d "\n" > "$FILE"' - "$1/seed-"; }

seed_scenario() { cp scenarios/*.scenario.* tests/cases/field/*.scenario.* "$1"; }
# Short seeds are quick to play, so a log is cut off, and a dump loses its Events.
seed_capture() {
    local folder
    for folder in tests/cases/captures/*/; do
        awk '/^- /{ printf "%s", item ~ /kind: Event/ ? "" : item; item = "" } { item = item $0 "\n" }' \
            "$folder/during.yaml" > "$1/$(basename "$folder").yaml"
        { head -n 3 "$folder/deployments.watch.json"; head -n 3 "$folder/replicasets.watch.json"
          head -n 12 "$folder/pods.watch.json"; } > "$1/$(basename "$folder").json"
    done
}

seed_quantity() {
    grep -rhoP '(cpu|memory|gpu)"?: "?\K[0-9][0-9.A-Za-z]*' scenarios tests/cases | seed_lines "$1"
}
seed_kubectl() {
    {
        grep -rhoP 'kubectl [^"]*' scenarios tests/cases |
            sed -E 's#(deployment|deploy)/[a-z-]+#\1/web#; s# [a-z]+=[a-z]+:# web=web:#'
        grep -oP '^[$!] \Kkubectl .*' tests/model/kubectl/recorded.txt
    } | seed_lines "$1"
}

# A dictionary is every word that a part of the model spells out, so it cannot fall behind.
words_in() { grep -rhoP '"[-A-Za-z$][-A-Za-z0-9./]{1,40}"' "$@"; }

words_scenario() { words_in model/kubernetes/api model/input; }
words_capture() { words_in model/input/observed; }

words_quantity() { words_in model/kubernetes/api/resources.cpp; }
words_kubectl() {
    words_in model/kubernetes/kubectl model/kubernetes/api
    grep -oP '\b[a-z][a-z-]{2,}(?=[,= "])' model/kubernetes/kubectl/kubectl.cpp | sed 's/.*/" --&"/'
}

for target in ${TARGETS:-scenario capture quantity kubectl}; do
    corpus=$build/corpus/$target
    mkdir -p "$corpus"
    "seed_$target" "$corpus"
    { cat "tests/fuzz/${target/capture/scenario}.dict"; "words_$target" | sort -u; } > "$build/$target.dict"
    "$build/bin/fuzz_$target" -dict="$build/$target.dict" -artifact_prefix="$build/$target-" \
        -max_total_time=600 -timeout=120 -print_final_stats=1 "$@" "$corpus"
done
