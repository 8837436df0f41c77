#!/usr/bin/env bash
# deps against jdeps, and against the cost of reading the classes. MANY_JARS names a folder with all
# the jars of a large program. jdeps refuses one whose modules do not resolve, so both get copies
# with no module-info.
# shellcheck source=../support/bench.sh
source "$(dirname "$0")/../support/bench.sh"

guava=$JAVA_LIBRARIES/guava.jar
peer "jdeps -s guava.jar" 5 jdeps -s "$guava"
ours "deps guava.jar" 21 deps --jdk "$JDK" "$guava"
target_faster 10

[[ ${MANY_JARS:-} ]] || exit 0
cp "$MANY_JARS"/*.jar .
for jar in ./*.jar; do
    zip -qd "$jar" module-info.class '*/module-info.class' &>/dev/null || true
done
RUNS=1 peer "jdeps -s of MANY_JARS" 1 jdeps -s --multi-release 17 ./*.jar
ours "deps of MANY_JARS" 5 deps --jdk "$JDK" ./*.jar
target_faster 20
peer "classview list of MANY_JARS" 5 "$CLASSVIEW" list "$MANY_JARS"/*.jar
ours "deps of MANY_JARS" 5 deps --jdk "$JDK" "$MANY_JARS"/*.jar
target_within 1.5
target_memory 200
