#!/usr/bin/env bash
# tree writes far more than dump does, so they are compared by output bytes a second.
# shellcheck source=../support/bench.sh
source "$(dirname "$0")/../support/bench.sh"

jar=$(corpus base.jar)

# rate ARG...: the last timing as bytes a microsecond, for awk.
rate() {
    echo "($(classview "$@" "$jar" | wc -c) / $wall)"
}

ours "dump -v -p base.jar" 3 dump -v -p "$jar"
dump_rate=$(rate dump -v -p)
for format in --color=never --json; do
    ours "tree $format base.jar" 3 tree $format "$jar"
    target "output rate against dump's" "$(rate tree $format) / $dump_rate" at-least 1 x
    target_memory 64
done
