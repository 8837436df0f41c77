#!/usr/bin/env bash
# Takes every method of each jar to text and back, which computes its stack maps afresh. Then
# `diff --debug` must see no change, and a verifying JVM must give each class its old verdict.
# LIBRARIES is a class path for what the jars need.
# shellcheck source=../support/corpus.sh
source "$(dirname "$0")/../support/corpus.sh"

linkable=$(compiled "$TESTS/conformance/peers/linkable") || exit 2
failed=0

# linkable ACTION JAR [JAVA_OPTION...]
linkable() {
    java -XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Xshare:off --add-modules ALL-SYSTEM "${@:3}" \
        -cp "$2:$linkable:${LIBRARIES:-}" Linkable "$1" "$2" 2>jvm.log
}

# The JDK's own classes are loaded from the jar only if it patches their modules.
verdicts() {
    linkable patches "$1" >options && linkable verdicts "$1" -Xverify:all @options
}

round_trip() {
    classview disassemble "$1" >methods.txt &&
        classview edit "$1" -o new.jar --force --drop-signature --assemble methods.txt \
            ${LIBRARIES:+--class-path "$LIBRARIES"} &&
        classview diff --debug "$1" new.jar &&
        verdicts "$1" >before && verdicts new.jar >after && diff before after
}

for jar in $JARS; do
    if round_trip "$jar" >report 2>&1; then
        echo "  ${jar##*/}: $(grep -c '^\.method ' methods.txt) methods, $(wc -l <after) classes," \
            "of which $(grep -c ' links$' after) link, as before"
    else
        echo "  ${jar##*/}: FAILED"
        head -n 20 report jvm.log
        failed=1
    fi
done
exit $failed
