#!/usr/bin/env bash
# The resolver against a real JVM, which runs every reference into random hierarchies.
# shellcheck source=../support/test.sh
source "$(dirname "$0")/../support/test.sh"

test_resolution_and_selection_agree_with_the_jvm() {
    java -XX:TieredStopAtLevel=1 -cp "$(fixture hierarchies)" Hierarchies classes 150 >expected
    assert_has expected NoSuchFieldError NoSuchMethodError AbstractMethodError \
        IncompatibleClassChangeError
    tool resolve classes <expected >actual
    assert_file actual <expected
}

run_tests
