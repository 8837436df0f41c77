#!/usr/bin/env bash
# In the explorer, once it has its index: from x or t to the first screen of the answer.
# shellcheck source=../support/keys.sh
source "$(dirname "$0")/../support/keys.sh"

# questions LABEL TEXT, where TEXT is on the first screen.
questions() {
    local subject
    # Only the index knows the subtypes.
    printf '%s\n' "wait $2" idle 'send oAbstractList\r' "send t" "send G" "wait extended by" "send ["
    for subject in java.lang.{Object,String,Runnable} java.util.{List,Spliterators} \
        'Object#toString' 'Object#<init>' 'StringBuilder#append' 'Runtime#halt' 'List#size' \
        'Comparable#compareTo' 'System#out' 'MethodHandle#invokeExact' 'Component#paint'; do
        printf '%s\n' "send o$subject\\r"
        # A search that is still running takes the first Back to stop it.
        printf '%s\n' "time t" "send [" "time x" "send [" "send ["
    done
    echo "report $1, usages and hierarchies"
}

jar=$(corpus jdk.jar)
time_keys 20 --jdk "$JDK" "$jar" < <(questions jdk.jar magic)
target_memory 200

single_peak=$peak
time_keys 200 --jdk "$JDK" "$jar"{,,,,,,,,,} < <(questions "ten of them" Overview)
target "memory against one" "$peak / $single_peak" at-most 8 x
