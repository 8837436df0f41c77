#!/usr/bin/env bash
# check against a JVM that loads and verifies every class of $JARS, taken as one class path. For the
# JDK's own classes there must be no finding at all.
# shellcheck source=../support/corpus.sh
source "$(dirname "$0")/../support/corpus.sh"

mapfile -t jars <<<"${JARS:?}"
classview check --json --jdk "$JDK" "${jars[@]}" >findings
(($? <= 1)) || exit 1
if unzip -Z1 "${jars[0]}" java/lang/Object.class &>/dev/null; then
    echo "$(wc -l <findings) findings"
    ! grep -m 10 . findings
else
    jq -r 'select(.error != "DuplicateClass") | [.error, .use, .class, .target] | @tsv' findings |
        java -cp "$(compiled "$TESTS/conformance/peers/linker")" Linker "${jars[@]}"
fi
