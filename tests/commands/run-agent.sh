#!/usr/bin/env bash
# The recorder's Java side is a table of bytes. These tests tie it to its sources.
# shellcheck source=../support/test.sh
source "$(dirname "$0")/../support/test.sh"

# listing JAR: another javac may number the pool differently.
listing() {
    unzip -qd "$1.d" "$1"
    grep -v Created-By "$1.d/META-INF/MANIFEST.MF"
    (cd "$1.d" && javap -c -p -constants classview/*.class) |
        sed -E 's/#[0-9]+,? *//; s/ldc_w/ldc/' | tr -s ' '
}

unpack() {
    grep -oE '0x[0-9a-f]{2}' | cut -c 3- | assemble "$1"
}

test_the_table_matches_its_sources() {
    [[ $(javac -version) == 'javac 17'* ]] || skip "the table is from javac 17"
    unpack shipped.jar <"$TOP/src/record/agent/jar.def"
    bash "$TOP/src/record/agent/pack" | unpack fresh.jar
    listing shipped.jar >shipped
    listing fresh.jar | assert_file shipped
}

test_it_is_for_java_8() {
    unpack shipped.jar <"$TOP/src/record/agent/jar.def"
    assert_equal "$(javap -v -cp shipped.jar classview.Recorder | grep 'major version')" \
        '  major version: 52'
}

run_tests
