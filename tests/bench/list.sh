#!/usr/bin/env bash
# shellcheck source=../support/bench.sh
source "$(dirname "$0")/../support/bench.sh"

jar=$(corpus jdk.jar)
peer "unzip -tq jdk.jar" 3 unzip -tq "$jar"
ours "list jdk.jar" 9 list "$jar"
target_faster 3
ours "list --json jdk.jar" 9 list --json "$jar"
target_faster 3
