#!/usr/bin/env bash
# Which jars a JVM reads, and which it refuses.
# shellcheck disable=SC2119
# shellcheck source=../support/loading.sh
source "$(dirname "$0")/../support/loading.sh"

# poke SIGNATURE OFFSET BYTES: overwrites part of the last such record of lib.jar.
poke() {
    local at
    at=$(LC_ALL=C grep -obUaP "PK$1" lib.jar | tail -n 1 | cut -d : -f 1)
    printf '%b' "$3" | dd of=lib.jar bs=1 seek=$((at + $2)) conv=notrunc status=none
}

# noted [ZIP_OPTION...]: a library whose last entry is a resource, with zip's extra fields.
noted() {
    lib
    echo words >note.txt
    zip -q "$@" lib.jar note.txt
}

# refused REASON: a JVM gets nothing from lib.jar, and we name the cause but still list it.
refused() {
    on_path NoClassDefFoundError lib.jar
    assert_has out lib.jar "$1" '1 error'
    "$CLASSVIEW" list lib.jar >out 2>err || true
    assert_has out p.L
}

test_a_directory_that_a_jvm_refuses() {
    app
    noted && poke '\x01\x02' 8 '\x01'
    refused 'note.txt is marked as encrypted'
    verdict NoClassDefFoundError lib.jar
    run 1 which p.L --class-path lib.jar
    assert_has out 'not from' encrypted
    noted && poke '\x01\x02' 10 '\x0c'
    refused 'neither stored nor deflated'
    noted && poke '\x01\x02' 46 '\xe9'
    refused 'not UTF-8'
    poke '\x01\x02' 9 '\x08'
    refused 'not UTF-8'
    noted && poke '\x01\x02' 56 '\xff'
    refused 'extra field that overruns'
    noted && poke '\x05\x06' 20 '\x05'
    refused 'cut short, in its comment'
    noted -fz
    on_path ok lib.jar
    printf '#!/bin/sh\n' | cat - lib.jar >scripted && mv scripted lib.jar
    refused zip64
}

test_a_refused_jar_is_passed_over() {
    app
    lib && mv lib.jar good.jar
    noted && poke '\x01\x02' 8 '\x01'
    on_path ok lib.jar:good.jar
    run 0 which --json p.L --class-path lib.jar:good.jar
    assert_json '[.source, .loaded]' $'["good.jar!/p/L.class",true]\n["lib.jar!/p/L.class",false]'
}

test_a_directory_that_a_jvm_takes() {
    app
    noted && poke '\x05\x06' 8 '\x01\x00\x01\x00'
    on_path ok lib.jar
    noted && poke '\x01\x02' 9 '\x08' && poke '\x01\x02' 46 '\x01'
    on_path ok lib.jar
    noted && echo rest >>lib.jar
    on_path ok lib.jar
    lib && poke '\x01\x02' 16 '\x01\x02\x03\x04'
    on_path ok lib.jar
    verdict ok lib.jar
    assert_has err 'wrong CRC'
}

test_a_directory_on_which_releases_differ() {
    app
    noted && poke '\x05\x06' 8 '\x63\x00\x63\x00'
    on_path '' lib.jar
    noted && printf '\xe9\n' | zip -qc lib.jar note.txt
    on_path '' lib.jar
    noted && poke '\x01\x02' 54 '\x01\x00\x14\x00'
    on_path '' lib.jar
    noted && printf '#!/bin/sh\n' | cat - lib.jar >scripted && mv scripted lib.jar
    zip -qA lib.jar && echo rest >>lib.jar
    on_path '' lib.jar
}

test_the_declared_size_decides() {
    app
    lib && poke '\x01\x02' 24 '\x40\x00'
    on_path ClassFormatError lib.jar
    lib && poke '\x01\x02' 24 '\x00\x10'
    on_path NoClassDefFoundError lib.jar
    assert_has out 'ends before the size'
    verdict NoClassDefFoundError lib.jar
}

test_an_entry_whose_header_is_damaged() {
    app
    lib && poke '\x03\x04' 3 '\x05'
    on_path NoClassDefFoundError lib.jar
    assert_has out 'header has no signature'
    lib && poke '\x01\x02' 22 '\x01'
    on_path ok lib.jar
}

test_a_manifest_that_a_jvm_cannot_read() {
    local manifest
    app
    for manifest in 'A: b\nOops\n' 'A:b\n' ' A: b\n' 'A.B: c\n' 'A: b\n\nC: d\n' 'A: %0509d\n' \
        '\xef\xbb\xbfA: b\n'; do
        lib "$manifest"
        refused 'cannot read the manifest: line'
    done
    for manifest in 'A: b\nOops' 'A: %0508d\n' 'A: b\r c\r\r\rname: x\rA: b\r' '\n'; do
        lib "$manifest"
        on_path ok lib.jar
    done
}

test_a_bad_manifest_is_passed_over_only_if_it_is_read_on_opening() {
    app
    lib && mv lib.jar good.jar
    lib 'Oops\n'
    on_path NoClassDefFoundError lib.jar:good.jar
    lib 'Class-Path: a.jar\nOops\n'
    on_path ok lib.jar:good.jar
    lib 'Class-Path: C:/a.jar\n'
    refused 'C:/a.jar, which is no URL'
}

run_tests
