#!/usr/bin/env bash
# Upgrades after which a class is there, but does not load, and inputs that diff cannot read.
# shellcheck source=../support/loading.sh
source "$(dirname "$0")/../support/loading.sh"

# breaks ERROR ARG...: diff finds that error and no other; with "ok", none.
breaks() {
    run "$([[ $1 == ok ]] && echo 0 || echo 1)" diff --breaking --json "${@:2}"
    assert_equal "$(jq -r .error out | sort -u)" "${1#ok}"
}

# upgrade OUTCOME: the JVM and diff both say so of new.jar in place of lib.jar.
upgrade() {
    assert_equal "$(jvm -cp app.jar:new.jar app.Main)" "$1"
    breaks "$1" lib.jar new.jar
}

# lay JAR PATH=CLASS...: packs classes of the fixture, or files, at those paths.
lay() {
    local pair
    rm -rf laid
    for pair in "${@:2}"; do
        if [[ -f ${pair#*=} ]]; then
            write "laid/${pair%=*}" <"${pair#*=}"
        else
            write "laid/${pair%=*}.class" <"$CLASSES/${pair#*=}.class"
        fi
    done
    make_jar "$1" laid
}

# class FILE NAME SUPERCLASS [METHOD]: a public class, with a native method of that name.
class() {
    local methods=0000
    [[ -z ${4:-} ]] || methods="0001 0101 utf8:$4 'utf8:()V' 0000"
    assemble "$1" <<<"cafebabe 0000 u2:52 pool 0021 class:$2 class:$3 0000 0000 $methods 0000"
}

test_a_class_out_of_reach() {
    app '' && lib ''
    lay new.jar p/L=p/L q/M=p/M
    upgrade NoClassDefFoundError
    assert_json '[.what, .old, .new]' '["place","p/M.class","q/M.class"]'
    breaks ok new.jar lib.jar
    lay new.jar p/L=p/L BOOT-INF/classes/p/M=p/M
    upgrade NoClassDefFoundError
    lay new.jar BOOT-INF/lib/lib.jar=lib.jar
    upgrade NoClassDefFoundError
    breaks ok lib.jar 'new.jar!/'
    lay new.jar lib/lib.jar=lib.jar
    upgrade NoClassDefFoundError
    pack new.jar 'A: b\nno header\n' p/L p/M
    upgrade NoClassDefFoundError
}

test_a_move_that_keeps_it_in_reach() {
    lib ''
    lay classes.war WEB-INF/classes/p/L=p/L WEB-INF/classes/p/M=p/M
    lay jars.war WEB-INF/lib/lib.jar=lib.jar
    breaks ok classes.war jars.war
    lay all.zip lib/lib.jar=lib.jar
    breaks ok lib.jar all.zip
    lay new.jar p/L=p/L q/M=p/M
    pack rest.jar '' p/M
    breaks ok lib.jar new.jar --class-path rest.jar
}

test_a_folder_may_be_deeper_but_not_in_part() {
    lib ''
    lay new.jar out/p/L=p/L out/p/M=p/M
    breaks ok lib.jar laid
    lay new.jar p/L=p/L out/p/M=p/M
    breaks NoClassDefFoundError lib.jar laid
}

test_multi_release_is_lost() {
    app ''
    echo 'Multi-Release: true' >with
    printf 'Multi-Release: true' >unended
    lay lib.jar p/L=p/L META-INF/versions/9/p/M=p/M META-INF/MANIFEST.MF=with
    lay new.jar p/L=p/L META-INF/versions/9/p/M=p/M META-INF/MANIFEST.MF=unended
    assert_equal "$(jvm -cp app.jar:lib.jar app.Main)" ok
    upgrade NoClassDefFoundError
    assert_has out Multi-Release
    lay lib.jar p/L=p/L p/M=p/M META-INF/versions/9/p/M=p/M META-INF/MANIFEST.MF=with
    lay new.jar p/L=p/L p/M=p/M META-INF/versions/9/p/M=p/M
    upgrade ok
    run 1 diff lib.jar new.jar
    assert_has out '* links: no JVM loads this variant'
}

test_no_version_on_the_class_path_hides_a_removal() {
    local path
    lib ''
    pack new.jar '' p/L
    cp lib.jar copy.jar
    pack fat.jar '' p/L p/M app/Main
    for path in lib.jar copy.jar fat.jar packed new.jar:lib.jar; do
        breaks NoClassDefFoundError lib.jar new.jar --class-path $path
    done
    CLASSPATH=lib.jar breaks NoClassDefFoundError lib.jar new.jar
    pack rest.jar '' p/M
    breaks ok lib.jar new.jar --class-path lib.jar:rest.jar
}

test_a_class_that_moved_to_a_library_is_judged_there() {
    class old/A.class A java/lang/Object f
    class old/B.class B java/lang/Object
    class new/B.class B java/lang/Object
    class rest/A.class A java/lang/Object g
    breaks NoSuchMethodError old new --class-path rest
    assert_has out rest/A.class
}

test_a_lost_bridge() {
    local flags
    for flags in 1041 0001; do
        assemble $flags.class <<<"cafebabe 0000 u2:52 pool 0021 class:A class:java/lang/Object 0000 0000
            0001 $flags utf8:f$flags 'utf8:()V' 0001 utf8:Code { 0000 0001 { b1 } 0000 0000 } 0000"
    done
    breaks NoSuchMethodError 1041.class 0001.class
}

test_a_class_that_a_jvm_now_refuses() {
    local code
    for code in b1 ac; do
        assemble $code.class <<<"cafebabe 0000 u2:52 pool 0021 class:A class:java/lang/Object 0000 0000
            0001 0009 utf8:f 'utf8:()V' 0001 utf8:Code { 0001 0000 { 03 $code } 0000 0000 } 0000"
    done
    breaks VerifyError b1.class ac.class
    breaks ok ac.class b1.class
    assemble plain.class <<<'cafebabe 0000 u2:61 pool 0020 class:A class:java/lang/Object 00*8'
    assemble flags.class <<<'cafebabe 0000 u2:61 pool 0430 class:A class:java/lang/Object 00*8'
    assemble preview.class <<<'cafebabe ffff u2:61 pool 0020 class:A class:java/lang/Object 00*8'
    breaks ClassFormatError plain.class flags.class
    breaks UnsupportedClassVersionError plain.class preview.class
}

# module FILE FLAGS: the descriptor of a.b.
module() {
    assemble "$1" <<<"cafebabe 0000 u2:53 pool 8000 class:module-info 00*8 0001
        utf8:Module { module:a.b $2 0000 0001 module:java.base 8000 0000 00*8 }"
}

test_a_module_stops_being_open() {
    module open.class 0020
    module closed.class 0000
    run 1 diff --json open.class closed.class
    assert_json '[.impact, .error]' '["note","InaccessibleObjectException"]'
    run 1 diff --json closed.class open.class
    assert_json .impact none
}

test_a_module_loses_its_name() {
    local jar outcome
    module descriptor 0000
    lay named.jar p/L=p/L module-info.class=descriptor
    pack automatic.jar 'Automatic-Module-Name: a.b\n' p/L
    pack other.jar 'Automatic-Module-Name: a.c\n' p/L
    pack plain.jar '' p/L
    pack a-b-2.0.jar '' p/L
    for jar in named automatic other plain a-b-2.0; do
        outcome=ok
        java -p $jar.jar --describe-module a.b >trace || outcome=FindException
        breaks $outcome named.jar $jar.jar
        breaks $outcome automatic.jar $jar.jar
    done
}

test_a_method_that_becomes_native_is_noted() {
    write old/A.java <<<'public class A { public static void main(String[] args) {} }'
    write new/A.java <<<'public class A { public static native void main(String[] args); }'
    java -cp "$(compiled "$PWD/new")" A 2>trace || true
    assert_has trace UnsatisfiedLinkError
    run 1 diff --json "$(compiled "$PWD/old")" "$(compiled "$PWD/new")"
    assert_json 'select(.impact != "none") | "\(.impact) \(.error)"' 'note UnsatisfiedLinkError'
}

test_a_gate_needs_a_class() {
    lib ''
    write a/notes.txt <<<one
    write b/notes.txt <<<two
    run 2 diff --breaking a b
    assert_has err 'found no class'
    run 2 diff --breaking lib.jar lib.jar --class Nope
    assert_has err 'no class matches --class'
    run 2 diff lib.jar lib.jar --class Nope
    run 2 diff --breaking a lib.jar
    assert_has err 'the old version has no class'
    run 1 diff a lib.jar
    run 1 diff a b
    run 0 diff a a
}

test_an_unread_archive_is_no_finding() {
    class base/Base.class Base java/lang/Object f
    class old/Lib.class Lib Base f
    class new/Lib.class Lib Base
    make_jar old/base-1.jar base
    head -c 100 old/base-1.jar >new/base-2.jar
    run 1 diff --json old new
    assert_has err base-2.jar 'not judged in full, as Base could not be read'
    assert_json 'select(.class == "Base" or .breaking)' ''
    run 1 diff --json new old
    assert_json 'select(.class == "Base")' ''
    class old/Gone.class Gone java/lang/Object
    breaks NoClassDefFoundError old new
    assert_json .class Gone
    # Anything may have moved to an archive that is new.
    mv new/base-2.jar new/all.jar
    run 1 diff --breaking old new
    assert_empty out
}

test_an_unread_class_is_no_finding() {
    class old/Base.class Base java/lang/Object f
    class old/Lib.class Lib Base f
    class new/Lib.class Lib Base
    ln -s nowhere new/Base.class
    run 1 diff --breaking old new
    assert_empty out
    assert_has err new/Base.class
    run 1 diff --breaking old new --class Lib
    assert_empty out
    assert_has err 'Base could not be read'
    mkdir deep
    mv new deep
    run 1 diff --json old deep
    assert_json 'select(.class == "Base")' ''
}

test_an_unread_folder_is_no_finding() {
    class old/p/A.class p/A java/lang/Object
    class old/B.class B java/lang/Object
    cp -r old new
    chmod 0 new/p
    if [[ -r new/p ]]; then skip "this user can read any folder"; fi
    run 1 diff old new
    chmod 755 new/p
    assert_empty out
    assert_has err new/p
}

run_tests
