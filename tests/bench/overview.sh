#!/usr/bin/env bash
# The pass behind the Overview should cost little more than inflating the classes does.
# shellcheck source=../support/bench.sh
source "$(dirname "$0")/../support/bench.sh"

input=${MANY_JARS:-$(corpus jdk.jar)}
peer "classview list" 5 "$CLASSVIEW" list "$input"
ours "list --archives" 5 list --archives "$input"
target_within 1.5
target_memory 200
ours "list --libraries" 5 list --libraries "$input"
target_faster 3
