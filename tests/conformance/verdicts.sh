#!/usr/bin/env bash
# check against a JVM that loads and verifies changed classes of $JARS: MUTANTS of them (20,000),
# made from SEED (1). A JDK's own classes cannot be loaded twice, so libraries stand in for those.
# shellcheck source=../support/corpus.sh
source "$(dirname "$0")/../support/corpus.sh"

mapfile -t jars <<<"${JARS:?}"
if [[ $JARS == "$(corpus jdk.jar)" ]]; then jars=("$JAVA_LIBRARIES/guava.jar" "$ASM"); fi
peer=$(compiled "$TESTS/conformance/peers/verdicts" -cp "$ASM"):$ASM

java -cp "$peer" Mutants "${SEED:-1}" "${MUTANTS:-20000}" mutants.jar "${jars[@]}" || exit
classview check --json --jdk "$JDK" mutants.jar --class-path "$(IFS=: && echo "${jars[*]}")" >findings
(($? <= 1)) || exit
# The rest is thrown only by code that runs.
jq -r 'select(.severity == "error" and .use != "code" and .error != "AbstractMethodError"
        and (.reason | contains("a default body") | not))
    | [(.source | sub(".*!/"; "")), .error, .reason] | @tsv' findings |
    java -cp "$peer" Verdicts mutants.jar "${jars[@]}"
