#!/usr/bin/env bash
# check against a JVM that loads and verifies changed classes of $JARS: MUTANTS of them (20,000),
# made from SEED (1). A JDK's own classes cannot be loaded twice, so libraries stand in for those.
# The jars must be neither signed nor sealed, as the changed classes join their packages.
# shellcheck source=../support/corpus.sh
source "$(dirname "$0")/../support/corpus.sh"

mapfile -t jars <<<"${JARS:?}"
if [[ $JARS == "$(corpus jdk.jar)" ]]; then jars=("$JAVA_LIBRARIES/guava.jar" "$ASM"); fi
peer=$(compiled "$TESTS/conformance/peers/verdicts"):$ASM
peer+=:$(compiled "$TESTS/conformance/peers/mutants" -cp "$peer")

java -cp "$peer" Mutants "${SEED:-1}" "${MUTANTS:-20000}" mutants.jar "${jars[@]}" || exit
classview check --json --jdk "$JDK" mutants.jar --class-path "$(IFS=: && echo "${jars[*]}")" >findings
(($? <= 1)) || exit
# What is left out is thrown only by a call, or by the launcher.
jq -r 'select(.severity == "error" and .error != "AbstractMethodError"
        and [.use, .error] != ["method", "NoClassDefFoundError"]
        and (.reason | test("a default body|implements the interface method") | not))
    | [(.source | sub(".*!/"; "")), .error, .reason, .use] | @tsv' findings |
    java -cp "$peer" Verdicts mutants.jar "${jars[@]}"
