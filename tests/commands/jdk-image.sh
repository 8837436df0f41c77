#!/usr/bin/env bash
# Images as jlink writes them, compared class by class with what the JDK's own reader extracts.
# shellcheck source=../support/test.sh
source "$(dirname "$0")/../support/test.sh"

# link_and_extract OPTION DIRECTORY
link_and_extract() {
    jlink -J-XX:TieredStopAtLevel=1 --add-modules java.logging "$1" --output "$2/jre"
    jimage extract --include 'regex:.*\.class' --dir "$2/classes" "$2/jre/lib/modules"
    (cd "$2/classes" && find -- * -type f -exec sha1sum {} + | sort) >"$2/digests"
    rm -r "$2/classes" "$2/jre/lib/server"
}

assert_image_reads() {
    local linked
    linked=$(cached "image-$(checksum "$1" <"$(default_jdk)/release")" link_and_extract "$1")
    tool digests "$linked/jre/lib/modules" | sort >found
    assert_has found java.base/java/lang/String.class java.logging/module-info.class
    assert_file found <"$linked/digests"
    run 0 list --json --jdk "$linked/jre" java.util.logging.Level
    assert_json .source "$linked/jre/lib/modules!/java.logging/java/util/logging/Level.class"
}

test_uncompressed() {
    assert_image_reads --no-man-pages
}

test_string_sharing() {
    assert_image_reads --compress=1
}

test_zip() {
    assert_image_reads --compress=2
}

run_tests
