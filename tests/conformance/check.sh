#!/usr/bin/env bash
# check against a JVM that loads and verifies every class of $JARS, taken as one class path, and of
# a Guava that lacks some classes, so that there is something to find.
# shellcheck source=../support/corpus.sh
source "$(dirname "$0")/../support/corpus.sh"

# compare JAR...
compare() {
    classview check --json --jdk "$JDK" "$@" >findings
    (($? <= 1)) || return
    jq -r 'select(.error != "DuplicateClass") | [.error, .use, .class, .target] | @tsv' findings |
        java -Xverify:all --add-modules ALL-SYSTEM \
            -cp "$(compiled "$TESTS/conformance/peers/linker")" Linker "$@"
}

mapfile -t jars <<<"${JARS:?}"
compare "${jars[@]}" || exit

cp -L "$JAVA_LIBRARIES/guava.jar" cut.jar
zip -qd cut.jar com/google/common/{collect/AbstractMultiset,hash/HashCode,io/ByteSink}.class
compare cut.jar && grep -q NoClassDefFoundError findings
