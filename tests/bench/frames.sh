#!/usr/bin/env bash
# The peer only works out the kind of each value. classview also finds classes, constants and
# origins, checks the stack maps, and prints it all.
# shellcheck source=../support/keys.sh
source "$(dirname "$0")/../support/keys.sh"

jar=$(corpus base.jar)
peer=$(compiled "$TESTS/bench/peers/frames" -cp "$ASM")
peer "ASM's analyzer on base.jar, all cores" 3 java -cp "$peer:$ASM" AnalyzeAll "$jar"
ours "frames base.jar" 7 frames "$jar"
target_faster 3
ours "frames --json base.jar" 7 frames --json "$jar"
target_faster 3
ours "frames --problems base.jar" 7 frames --problems "$jar"
target_faster 3

# Each key shows another instruction's stack and locals.
stack_keys() {
    printf '%s\n' "wait magic" "send :main@32007\\r" "wait Locals"
    repeat 15 j j k '\033[6~' G k '\033[5~' g '\033[6~' j
    echo "report a method of 64 KB, with its stack"
}

giant_class Giant.class
time_keys 5 Giant.class < <(stack_keys)
