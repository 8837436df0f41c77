#!/usr/bin/env bash
# Every frame of every method agrees with ASM, with the class's stack maps and with max_stack.
# shellcheck source=../support/corpus.sh
source "$(dirname "$0")/../support/corpus.sh"
set -o pipefail

peer=$(compiled "$TESTS/conformance/peers/frames" -cp "$ASM") || exit 2
status=0
for jar in $JARS; do
    echo "  $jar"
    classview frames --json "$jar" | java -cp "$peer:$ASM" CompareFrames "$jar" |
        sed 's/^/    /' || status=1
done
exit $status
