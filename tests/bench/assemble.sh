#!/usr/bin/env bash
# shellcheck source=../support/bench.sh
source "$(dirname "$0")/../support/bench.sh"

guava=$JAVA_LIBRARIES/guava.jar
classes=$(compiled "$TESTS/bench/peers/recompute" -cp "$ASM")

peer "ASM with COMPUTE_FRAMES, Guava" 5 java -cp "$ASM:$classes:$guava" Recompute "$guava" asm.jar
# shellcheck disable=SC2016 # The inner shell expands them.
timed "classview disassemble, then edit --assemble" 9 sh -c \
    '"$1" disassemble "$2" >all.txt && "$1" edit "$2" -o new.jar --force --assemble all.txt' \
    sh "$CLASSVIEW" "$guava"
target_faster 3
target_memory 100

# many_methods COUNT: each calls the next by its name alone.
many_methods() {
    awk -v count="$1" 'BEGIN {
        for (i = 0; i < count; i++)
            printf ".method static int Big.m%d(int n)\niload n\ninvokestatic m%d\nireturn\n", i,
                (i + 1) % count
    }'
}

# many_labels COUNT: and as many variables.
many_labels() {
    awk -v count="$1" 'BEGIN {
        print ".method static void Big.m()"
        for (i = 0; i < count; i++)
            printf ".var v%d int from a%d to a%d\na%d: push 0\nistore v%d\n", i, i, i + 1, i, i
        printf "a%d: return\n", count
    }'
}

mkdir empty
echo >empty/file
make_jar empty.jar empty
classview edit empty.jar -o big.jar --add-class Big >/dev/null
for text in many_methods many_labels; do
    $text 3000 >small.txt
    $text 12000 >large.txt
    peer "classview edit --assemble, ${text/_/ }: 3,000" 5 \
        "$CLASSVIEW" edit big.jar -o new.jar --force --assemble small.txt
    ours "edit --assemble, ${text/_/ }: 12,000" 5 edit big.jar -o new.jar --force --assemble large.txt
    target_within 5
done
