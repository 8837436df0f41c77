#!/usr/bin/env bash
# decompile against CFR, whose jar CFR names; the Java view; and, with MANY_JARS, a large program.
# shellcheck source=../support/keys.sh
source "$(dirname "$0")/../support/keys.sh"

guava=$JAVA_LIBRARIES/guava.jar
[[ ! ${CFR:-} ]] || peer "CFR on guava.jar" 3 java -jar "$CFR" "$guava" --outputdir cfr --silent true
ours "decompile -d of guava.jar" 11 decompile --jdk "$JDK" -d java "$guava"
[[ ! ${CFR:-} ]] || target_faster 40
target_memory 100
ours "decompile guava.jar" 11 decompile --jdk "$JDK" "$guava"
ours "decompile --json guava.jar" 11 decompile --json --jdk "$JDK" "$guava"

for _ in {1..11}; do
    tool drive 200 50 "$CLASSVIEW" --jdk "$JDK" java.util.HashMap <<<$'wait magic\nuntil 5 DEFAULT_LOAD_FACTOR\nreport 5' |
        awk '$1 == "keys" { print $2 }'
done >timings
wall=$(sort -n timings | sed -n 6p)
report "HashMap, from the key to its Java" "$wall"
target "time" "$wall / 1000" at-most 20 " ms"

time_keys 5 --jdk "$JDK" java.util.HashMap < <(
    printf '%s\n' "wait magic" 'send :putVal@0\r' "send 5" "wait onlyIfAbsent"
    repeat 20 j l l l h '\033[6~' j l '\033[5~' k G g 3 5
    echo "report HashMap, Java"
)

[[ ${MANY_JARS:-} ]] || exit 0
peer "classview list of MANY_JARS" 1 "$CLASSVIEW" list "$MANY_JARS"/*.jar
ours "decompile of MANY_JARS" 1 decompile --jdk "$JDK" "$MANY_JARS"/*.jar
