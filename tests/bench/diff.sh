#!/usr/bin/env bash
# The java.base of OLD_JDK, by default the JDK on the PATH, against that of JDK. If they are one JDK,
# against a copy that ASM has rewritten and edited. OLD_MANY_JARS is an earlier version of MANY_JARS.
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

[[ ${MANY_JARS:-} && ${OLD_MANY_JARS:-} ]] || exit 0
peer "classview list of OLD_MANY_JARS and MANY_JARS" 3 "$CLASSVIEW" list "$OLD_MANY_JARS" "$MANY_JARS"
for form in '' --json --breaking; do
    ours "diff $form of them" 3 diff --jdk "$JDK" ${form:+"$form"} "$OLD_MANY_JARS" "$MANY_JARS"
    target_within 2.5
    target_memory 300
done

# The library that most of Spark uses.
libraries=("$OLD_MANY_JARS"/scala-library-*.jar "$MANY_JARS"/scala-library-*.jar)
[[ -f ${libraries[0]} && -f ${libraries[1]} ]] || exit 0
used_by=(--jdk "$JDK" "${libraries[@]}" --used-by "$OLD_MANY_JARS")
peer "classview list of OLD_MANY_JARS" 3 "$CLASSVIEW" list "$OLD_MANY_JARS"
ours "diff of scala-library --used-by them" 3 diff "${used_by[@]}"
target_within 4
target_memory 300
tool drive 200 50 "$CLASSVIEW" diff -i "${used_by[@]}" <<<"first old:" >screen
read -r _ wall < <(grep '^first' screen)
read -r _ peak < <(grep '^peak' screen)
report "the same with -i, until the changes show" "$wall" "$peak"
target_within 4
target_memory 300
