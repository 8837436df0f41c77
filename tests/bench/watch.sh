#!/usr/bin/env bash
# How soon the explorer notices a change in a folder of 18,000 classes, and what watching costs.
# shellcheck source=../support/keys.sh
source "$(dirname "$0")/../support/keys.sh"

jar=$(corpus jdk.jar)
unzip -qo "$jar" -d classes
find classes -type f | sort | tail -n +18001 | xargs rm -f
mapfile -t files < <(find classes -type f | sort | sed -n '6000p;12000p;18000p')

changes() {
    local file
    echo "wait magic"
    for file in "${files[@]}"; do
        printf '%s\n' "send 2" calm "run Reloaded|touch '$file'"
    done
    printf '%s\n' calm "rest 1" "rest 5" "report changes"
}

time_step "a change among 18,000 files, the slowest of 3" classes < <(changes)
target "time to the reload" "$wall / 1e6" at-most 2 " s"
idle=$(awk '$1 == "rest" { time = $2 } END { print time }' timings)
target "CPU while idle" "$idle / 5e4" at-most 0.2 %
