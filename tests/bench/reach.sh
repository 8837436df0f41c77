#!/usr/bin/env bash
# --from on Apache Spark, whose jars MANY_JARS names.
# shellcheck source=../support/bench.sh
source "$(dirname "$0")/../support/bench.sh"

[[ ${MANY_JARS:-} ]] || exit 0
peer "classview list of MANY_JARS" 3 "$CLASSVIEW" list "$MANY_JARS"/*.jar
ours "refs --from SparkSubmit#main JndiLookup" 3 \
    refs --jdk "$JDK" --from 'SparkSubmit#main' JndiLookup "$MANY_JARS"/*.jar
target_within 3
target_memory 400
