#!/usr/bin/env bash
# The resolver against a real JVM, which runs every reference into random hierarchies.
# shellcheck source=../support/test.sh
source "$(dirname "$0")/../support/test.sh"

test_resolution_and_selection_agree_with_the_jvm() {
    java -XX:TieredStopAtLevel=1 -cp "$(fixture hierarchies)" Hierarchies classes 150 >expected
    assert_has expected NoSuchFieldError NoSuchMethodError AbstractMethodError \
        IncompatibleClassChangeError
    tool resolve classes <expected >actual
    # For conflicting defaults reached by invokeinterface (types 0 to 4 are the interfaces), HotSpot
    # throws AbstractMethodError, a subclass of the error that the specification asks for.
    paste -d ' ' expected actual | awk '$4 != $8 && !($2 ~ /_[0-4]$/ &&
        $4 == "AbstractMethodError" && $8 == "IncompatibleClassChangeError")' >differences
    assert_empty differences
}

test_inherited_members_are_those_of_reflection() {
    local types=(java.util.{ArrayList,LinkedList,AbstractQueue,Properties,Deque,NavigableSet}
        java.lang.StringBuilder java.util.stream.IntStream java.util.jar.JarInputStream
        java.nio.channels.{ByteChannel,FileChannel} java.time.DayOfWeek javax.management.MBeanServer)
    java -cp "$(fixture hierarchies)" Inherited "${types[@]}" | sort >expected
    JAVA_HOME=$(default_jdk) tool inherited "${types[@]}" | sort >actual
    assert_file actual <expected
}

run_tests
