#!/usr/bin/env bash
# check against jdeps, which looks for missing classes only, and against the JDK's verifier.
# MANY_JARS names a folder with all the jars of a large program.
# shellcheck source=../support/bench.sh
source "$(dirname "$0")/../support/bench.sh"

guava=$JAVA_LIBRARIES/guava.jar
peer "jdeps --missing-deps guava.jar" 5 jdeps --missing-deps "$guava"
ours "check guava.jar" 21 check --jdk "$JDK" "$guava"
target_faster 10
target_memory 300
peer "ClassFile.verify of guava.jar" 5 java -cp "$(compiled "$TESTS/bench/peers/verify")" VerifyAll "$guava"
ours "check guava.jar" 21 check --jdk "$JDK" "$guava"
target_faster 15

large=$(corpus jdk.jar)
peer "jdeps --missing-deps jdk.jar" 3 jdeps --missing-deps "$large"
ours "check jdk.jar" 5 check --jdk "$JDK" "$large"
target_faster 5
target_memory 300
ours "check --json jdk.jar" 5 check --json --jdk "$JDK" "$large"
target_faster 5

[[ ${MANY_JARS:-} ]] || exit 0
peer "classview list of MANY_JARS" 3 "$CLASSVIEW" list "$MANY_JARS"/*.jar
ours "check of MANY_JARS" 3 check --jdk "$JDK" "$MANY_JARS"/*.jar
target_within 4
target_memory 300

baseline=$(mktemp)
"$CLASSVIEW" check --jdk "$JDK" --write-baseline "$baseline" "$MANY_JARS"/*.jar >/dev/null
ours "check --baseline of MANY_JARS" 3 check --jdk "$JDK" --baseline "$baseline" "$MANY_JARS"/*.jar
target_within 4
target_memory 300
rm "$baseline"
