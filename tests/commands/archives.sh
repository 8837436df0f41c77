#!/usr/bin/env bash
# Odd archives, made by the usual tools. Where a JVM has an opinion, it is asked.
# shellcheck source=../support/test.sh
source "$(dirname "$0")/../support/test.sh"

# exiting FILE STATUS: class A, whose main exits with STATUS. STATUS is its minor version too, so
# that a listing tells the copies apart.
exiting() {
    assemble "$1" <<END
cafebabe u2:$2 u2:50 pool 0021 class:A class:java/lang/Object 0000 0000
0001 0009 utf8:main 'utf8:([Ljava/lang/String;)V' 0001
utf8:Code { 0001 0001 { 10 u1:$2 b8 'method:java/lang/System:exit:(I)V' b1 } 0000 0000 } 0000
END
}

# jvm_picks JAR [OPTION...]: which copy of A a JVM runs.
jvm_picks() {
    java -Xshare:auto -XX:TieredStopAtLevel=1 "${@:2}" -cp "$1" A >&2 || echo $?
}

# assert_picks JAR STATUS [RELEASE]: both a JVM and a lookup by name take that copy.
assert_picks() {
    assert_equal "$(jvm_picks "$1" ${3:+"-Djdk.util.jar.version=$3"})" "$2"
    run 0 list --json ${3:+--release "$3"} --class-path "$1" A
    assert_json .minor "$2"
}

# replace FILE OLD NEW: changes bytes in place, for texts of one length.
replace() {
    LC_ALL=C sed -i "s|$2|$3|g" "$1"
}

test_a_launch_script_before_the_zip() {
    local zip64 adjust
    exiting A.class 11
    for zip64 in -fz- -fz; do
        for adjust in no yes; do
            rm -f plain.jar
            zip -q "$zip64" plain.jar A.class
            printf '#!/bin/sh\nexit\n' | cat - plain.jar >app
            # zip cannot adjust a zip64; the unit tests write that one.
            [[ $adjust == no || $zip64 == -fz ]] || zip -qA app
            run 0 list --json app
            assert_json .source 'app!/A.class'
        done
    done
}

test_the_last_duplicate_is_loaded() {
    exiting A.class 11
    exiting B.class 12
    exiting C.class 13
    exiting x/a.class 14
    zip -qj a.jar A.class B.class C.class x/a.class
    replace a.jar '[BC]\.class' A.class
    assert_picks a.jar 13
    run 0 list --json a.jar
    assert_json '[.minor, .duplicate]' $'[11,"shadowed"]\n[12,"shadowed"]\n[13,"loaded"]\n[14,null]'
}

test_a_class_stored_as_a_folder() {
    exiting A.classX 11
    exiting A.class 12
    zip -q alone.jar A.classX
    zip -q after.jar A.class A.classX
    zip -q before.jar A.classX A.class
    for jar in *.jar; do replace "$jar" A.classX A.class/; done
    assert_picks alone.jar 11
    assert_picks before.jar 12
    assert_picks after.jar 12
}

test_multi_release_variants() {
    exiting d/A.class 7
    for release in 9 11 99; do exiting d/META-INF/versions/$release/A.class $release; done
    make_jar undeclared.jar d
    echo 'Multi-Release: true' >d/META-INF/MANIFEST.MF
    make_jar a.jar d
    assert_picks undeclared.jar 7
    assert_picks a.jar 11
    assert_picks a.jar 9 10
    assert_picks a.jar 7 8
    run 0 list --json a.jar
    assert_json .variant $'null\n11\n9\n99'
}

test_boot_jar_in_a_war_in_an_ear() {
    exiting boot/BOOT-INF/classes/A.class 1
    exiting lib/A.class 2
    mkdir -p boot/BOOT-INF/lib war/WEB-INF/lib
    make_jar boot/BOOT-INF/lib/lib.jar lib
    (cd boot && zip -qr0 ../war/WEB-INF/lib/boot.jar BOOT-INF/classes BOOT-INF/lib)
    make_jar web.war war
    zip -q app.ear web.war
    local boot='app.ear!/web.war!/WEB-INF/lib/boot.jar!/BOOT-INF'
    run 0 list --json app.ear
    assert_json '.class + " " + .source' "A $boot/classes/A.class
A $boot/lib/lib.jar!/A.class"
    run 0 list --json "$boot/lib/lib.jar" "$boot/classes/A.class"
    assert_json .minor $'2\n1'
}

test_aar_and_jmod() {
    make_jar classes.jar "$(fixture hello)"
    zip -q lib.aar classes.jar
    jmod create --class-path "$(fixture modular)" sample.jmod
    run 0 list --json --class Hello --class Greeter lib.aar sample.jmod
    assert_json .source 'lib.aar!/classes.jar!/Hello.class
sample.jmod!/classes/sample/api/Greeter.class'
}

test_a_nested_archive_cut_short_is_reported_once() {
    exiting A.class 1
    zip -q whole.jar A.class
    head -c 100 whole.jar >cut.jar
    zip -q outer.jar A.class cut.jar
    run 1 check outer.jar
    assert_equal "$(grep -c 'cut short' err)" 1
    run 1 refs java.lang.Object outer.jar
    assert_equal "$(grep -c 'cut short' err)" 1
    run 0 which A outer.jar
    assert_equal "$(grep -c 'cut short' err)" 1
}

test_mac_files_are_resources() {
    exiting d/A.class 1
    assemble d/__MACOSX/._A.class <<<'00051607 00020000 20*16 0000'
    assemble d/lib.jnilib <<<'cafebabe u4:1 01000007 u4:3 u4:4096 u4:32 u4:12 00*64'
    make_jar a.jar d
    run 0 list --json a.jar
    assert_json .class A
    assert_empty err
    run 2 list d/lib.jnilib d/__MACOSX/._A.class
    assert_has err Mach-O AppleDouble
    assemble two.jnilib <<<'cafebabe u4:2 01000007 u4:3 u4:4096 u4:32 u4:12 0100000c 00*64'
    run 2 list two.jnilib
    assert_has err arm64
    assert_lacks err '\012'
}

test_a_wrong_crc_is_shown_with_a_problem() {
    exiting A.class 1
    zip -q0 a.jar A.class
    replace a.jar main mane
    run 1 tree a.jar
    assert_has out mane
    assert_has err 'a.jar!/A.class: wrong CRC'
}

test_unreadable_entries_say_why() {
    cp "$(fixture hello)/Hello.class" Packed.class
    exiting Secret.class 1
    exiting A.class 2
    zip -q -P word a.jar Secret.class
    zip -q -Z bzip2 a.jar Packed.class
    zip -q a.jar A.class
    run 1 list --json a.jar
    assert_json .source 'a.jar!/A.class'
    assert_has err 'Secret.class: the entry is encrypted' 'Packed.class: unknown compression method 12'
}

test_refusals_name_the_cause() {
    mkdir d
    make_jar whole.jar "$(fixture zoo)"
    head -c 3000 whole.jar >d/cut.jar
    : >d/empty.jar
    echo '<!DOCTYPE html><html><title>404</title></html>' >d/page.jar
    printf 'version https://git-lfs.github.com/spec/v1\nsize 9\n' >d/pointer.jar
    assemble d/dex.jar <<<'6465780a 30333500 00*104'
    local causes=('cut.jar: .*cut short' 'empty.jar: .*is empty' 'page.jar: .*HTML.*error page'
        'pointer.jar: .*Git LFS pointer' 'dex.jar: .*Dalvik.*Android') cause
    run 2 list d/*
    for cause in "${causes[@]}"; do assert_matches err "$cause"; done
    run 1 list d
    for cause in "${causes[@]}"; do assert_matches err "$cause"; done
}

run_tests
