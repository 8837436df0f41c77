#!/usr/bin/env bash
# The java.base of OLD_JDK, by default the JDK on the PATH, against that of JDK. If they are one JDK,
# against a copy that ASM has rewritten and edited.
OLD_JDK=${OLD_JDK:-$(dirname "$(dirname "$(realpath "$(command -v javac)")")")}
# shellcheck source=../support/bench.sh
source "$(dirname "$0")/../support/bench.sh"

new=$(corpus base.jar)
if [[ $OLD_JDK -ef $JDK ]]; then
    old=rewritten.jar
    java -cp "$(compiled "$TESTS/conformance/reshuffle" -cp "$ASM"):$ASM" Reshuffle "$new" $old edit >edits
else
    old=$(JDK=$OLD_JDK corpus base.jar)
fi
peer "classview dump -c -p, two versions of java.base" 5 "$CLASSVIEW" dump -c -p "$old" "$new"
for form in '' --json --breaking; do
    ours "diff $form" 5 diff ${form:+"$form"} "$old" "$new"
    target_within 2
    target_memory 300
done

# The worst case for the alignment: 65,535 instructions of a few kinds, in unrelated orders.
for seed in 1 2; do
    code=$(RANDOM=$seed && for ((i = 0; i < 65534; i++)); do echo "0$((RANDOM % 9))"; done)
    assemble "random$seed.class" <<<"cafebabe 0000 u2:49 pool 0021 class:A class:java/lang/Object
        0000 0000 0001 0009 utf8:f 'utf8:()V' 0001 utf8:Code { 0000 0000 { $code b1 } 0000 0000 } 0000"
done
ours "diff, two unrelated methods of 64 KB" 5 diff random1.class random2.class
target "time" "$wall / 1000" at-most 250 " ms"
