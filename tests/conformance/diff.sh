#!/usr/bin/env bash
# A jar that ASM has rewritten means the same, and each instruction that ASM adds is found, alone.
# shellcheck source=../support/corpus.sh
source "$(dirname "$0")/../support/corpus.sh"

rewriter=$(compiled "$TESTS/conformance/reshuffle" -cp "$ASM") || exit 2
status=0
for jar in $JARS; do
    java -cp "$rewriter:$ASM" Reshuffle "$jar" same.jar || exit 2
    java -cp "$rewriter:$ASM" Reshuffle "$jar" edited.jar edit | sort >expected || exit 2
    classview diff --debug "$jar" same.jar >false-changes || status=1
    classview diff --json "$jar" edited.jar |
        jq -r '"\(.class) \(.member)\(.descriptor) -\(.removed) +\(.added)"' | sort >found
    diff expected found >wrong || status=1
    echo "  $jar: $(wc -l <expected) edits, $(grep -c '^[<>]' wrong) misreported," \
        "$(grep -c '^[-+~]' false-changes) classes falsely changed"
    head -q -n 20 false-changes wrong | sed 's/^/    /'
done
exit $status
