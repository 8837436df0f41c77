#!/usr/bin/env bash
# refs and find from cold, against searches written in Java and against only inflating the jar.
# shellcheck source=../support/bench.sh
source "$(dirname "$0")/../support/bench.sh"

jar=$(corpus jdk.jar)
asm=$(compiled "$TESTS/bench/peers/refs_asm" -cp "$ASM")
api=
if javap java.lang.classfile.ClassFile >/dev/null 2>&1; then
    api=$(compiled "$TESTS/bench/peers/refs_api" 2>/dev/null) || api=
fi

# race PEER_ARGUMENTS ARG...
race() {
    local words fastest
    read -ra words <<<"$1"
    peer "ASM: $1" 3 java -cp "$asm:$ASM" AsmSearch "$jar" "${words[@]}"
    fastest=$peer_wall
    if [[ $api ]]; then
        peer "class-file API: $1" 3 java -cp "$api" ApiSearch "$jar" "${words[@]}"
        fastest=$((peer_wall < fastest ? peer_wall : fastest))
    fi
    peer "open and inflate jdk.jar" 9 "$BUILD/tests/tools/inflate.bin" "$jar"
    for format in --color=never --json; do
        ours "${*:2} ${format#--color*never}" 9 "${@:2}" $format --jdk "$JDK" "$jar"
        target "faster than the faster peer" "$fastest / $wall" at-least 5 x
        target_within 1.25
        target_memory 100
    done
}

race "java/lang/StringBuilder append" refs 'java.lang.StringBuilder#append'
race "java/lang/Runtime halt" refs 'java.lang.Runtime#halt'
race "password" find --string password

peer "classview refs, one jdk.jar" 5 "$CLASSVIEW" refs 'java.util.List#size' --jdk "$JDK" "$jar"
single_peak=$peak
ours "refs, ten of them" 3 refs 'java.util.List#size' --jdk "$JDK" "$jar"{,,,,,,,,,}
target_within 11
target "memory against the peer's" "$peak / $single_peak" at-most 6 x
