#!/usr/bin/env bash
# The instructions that `refs` finds, with their method, line and kind, against a scan written on
# ASM with a resolver of its own. That scan does not tell lambdas from other method handles.
# shellcheck source=../support/corpus.sh
source "$(dirname "$0")/../support/corpus.sh"

peer=$(compiled "$TESTS/conformance/refs" -cp "$ASM") || exit 2

# Of a class's uses, only the instructions that name the class itself are compared.
# shellcheck disable=SC2016 # the variables are jq's
rows='select(.pc != null and (.role | IN("descriptor", "local", "catch") | not))
    | select(($target | contains("#")) or .target == $target)
    | "\(.class)#\(.method):\(.descriptor) \(.line) \(.kind | sub("lambda"; "handle")) \(.target)"'

status=0
for jar in $JARS; do
    rm -rf expected && mkdir expected
    java -cp "$peer:$ASM" Uses "$jar" "${TARGETS:-12}" >targets || exit 2
    number=0 differing=0
    while read -r target; do
        classview refs --json --jdk "$JDK" "$target" "$jar" 2>/dev/null |
            jq -r --arg target "$target" "$rows" | sort >ours
        if ! sort "expected/$number" | diff - ours >difference; then
            echo "    $target" && head -n 6 difference
            differing=$((differing + 1)) status=1
        fi
        number=$((number + 1))
    done <targets
    echo "  $jar: $number targets, $(cat expected/* | wc -l) uses, $differing targets differ"
done
exit $status
