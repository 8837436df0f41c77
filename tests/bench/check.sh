#!/usr/bin/env bash
# check against jdeps, which looks for missing classes only.
# shellcheck source=../support/bench.sh
source "$(dirname "$0")/../support/bench.sh"

guava=$JAVA_LIBRARIES/guava.jar
peer "jdeps --missing-deps guava.jar" 5 jdeps --missing-deps "$guava"
ours "check guava.jar" 21 check --jdk "$JDK" "$guava"
target_faster 10
target_memory 300

large=$(corpus jdk.jar)
peer "jdeps --missing-deps jdk.jar" 3 jdeps --missing-deps "$large"
ours "check jdk.jar" 5 check --jdk "$JDK" "$large"
target_faster 5
target_memory 300
ours "check --json jdk.jar" 5 check --json --jdk "$JDK" "$large"
target_faster 5
