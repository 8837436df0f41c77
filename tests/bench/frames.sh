#!/usr/bin/env bash
# The peer only works out the kind of each value. classview also finds classes, constants and
# origins, checks the stack maps, and prints it all.
# shellcheck source=../support/bench.sh
source "$(dirname "$0")/../support/bench.sh"

jar=$(corpus base.jar)
peer=$(compiled "$TESTS/bench/peers/frames" -cp "$ASM")
peer "ASM's analyzer on base.jar, all cores" 3 java -cp "$peer:$ASM" AnalyzeAll "$jar"
ours "frames base.jar" 7 frames "$jar"
target_faster 3
ours "frames --json base.jar" 7 frames --json "$jar"
target_faster 3
ours "frames --problems base.jar" 7 frames --problems "$jar"
target_faster 3
