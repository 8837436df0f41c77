#!/usr/bin/env bash
# Every byte of every class belongs to exactly one leaf, and no class is called damaged.
# shellcheck source=../support/corpus.sh
source "$(dirname "$0")/../support/corpus.sh"

status=0
for jar in $JARS; do
    echo "  $jar"
    tool leaves "$jar" | sed 's/^/    /' || status=1
done
exit $status
