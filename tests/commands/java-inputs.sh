#!/usr/bin/env bash
# .java files as inputs and as donors. The oracles are javac and a JVM.
# shellcheck source=../support/test.sh
source "$(dirname "$0")/../support/test.sh"

classes_of() {
    run 0 list --json "$@"
    jq -r .class out | xargs
}

test_the_class_is_that_of_javac_with_debug_tables() {
    write 'my work/Loop.java' <<<'package a.b; public class Loop { String f(int n) { return "n" + n; } }'
    local release
    for release in 8 11; do
        javac -g --release $release -d classes 'my work/Loop.java'
        run 0 tree --release $release 'my work/Loop.java'
        tail -n +2 out >compiled
        classview tree classes/a/b/Loop.class | tail -n +2 | assert_file compiled
    done
    assert_equal "$(ls 'my work')" Loop.java
}

test_several_classes_and_a_name_of_another_file() {
    write ./-@first-try.java <<'END'
// public class Wrong {
@SuppressWarnings({"public class Wrong {"}) class Before { char c = '}'; }
public final class Main { class Inner {} }
END
    assert_equal "$(classes_of -- -@first-try.java)" "Main Before Main\$Inner"
    assert_json .source "$(printf -- '-@first-try.java!/%s.class\n' Main Before "Main\$Inner")"
    assert_equal "$(classes_of -- '-@first-try.java!/Before')" Before
}

test_every_usual_encoding_gives_the_same_class() {
    local file text=$'class T {\n    String s = "d\xc3\xa9j\xc3\xa0";\n}'
    write clean/T.java <<<"$text"
    write marked/T.java <<<$'\xef\xbb\xbf'"${text//$'\n'/$'\r\n'}"
    iconv -f UTF-8 -t ISO-8859-1 <<<"$text" | write latin/T.java
    iconv -f UTF-8 -t UTF-16 <<<"$text" | write wide/T.java
    javac -g -encoding UTF-8 clean/T.java
    for file in marked latin wide; do
        LC_ALL=C run 0 diff --debug clean/T.class $file/T.java
    done
}

test_siblings_are_found_whatever_the_folder_is_called() {
    write 'week:1/Main.java' <<<'package p; class Main { String s = Helper.text(); }'
    write 'week:1/Helper.java' <<<$'package p; class Helper { static String text() { return "\xe9"; } }'
    write 'week:1/Unrelated.java' <<<'not Java'
    assert_equal "$(classes_of 'week:1/Main.java')" 'p.Main p.Helper'
    run 0 find --string é 'week:1/Main.java'

    write src/module-info.java <<<'module m {}'
    write src/a/Main.java <<<'package a; class Main extends b.Base {}'
    write src/b/Base.java <<<'package b; public class Base {}'
    cd src/a || fail
    assert_equal "$(classes_of Main.java)" 'a.Main b.Base'
}

test_several_files_and_libraries() {
    write lib/Library.java <<<'public class Library {}'
    javac -d classes lib/Library.java
    write one/A.java <<<'class A extends B {}'
    write two/B.java <<<'class B extends Library {}'
    assert_equal "$(classes_of one/A.java two/B.java classes)" 'A B Library'
    run 0 check one/A.java two/B.java --class-path classes
}

test_two_files_are_compared() {
    write old/A.java <<<'class A {}'
    write new/A.java <<<'class A {} class B {}'
    run 1 diff old/A.java new/A.java
    assert_has out '+ class B'
}

test_content_decides() {
    write A.java <<<'class A {}'
    javac A.java
    mv A.class Class.java
    assert_equal "$(classes_of Class.java)" A
}

test_errors_have_their_places() {
    write A.java <<<$'class A {\n\tint f() { return B.n + m; }\n}'
    write B.java <<<'class B { static int n = ""; }'
    run 2 list A.java
    assert_has err 'A.java:2:25: cannot find symbol; symbol: variable m; location: class A' \
        'B.java:1:26: incompatible types: String cannot be converted to int'
    assert_lacks err classview-
    : >Empty.java
    run 2 list Empty.java
    assert_has err 'Empty.java: it declares no class'
    run 2 list Missing.java
    assert_has err 'Missing.java: No such file'
    run 2 list --release 5 A.java
    assert_matches err 'compiles for releases [0-9]+ to [0-9]+, and not for 5'
}

test_a_compact_source_file() {
    local release
    release=$(javac -version 2>&1 | grep -oE '[0-9]+' | head -n 1)
    ((release >= 21)) || skip 'needs JDK 21'
    write hello-world.java <<<'public class Point {} void main() { System.out.println(1); }'
    assert_equal "$(classes_of hello-world.java)" "hello_world hello_world\$Point"
}

test_annotation_processors_do_not_run() {
    write processor/META-INF/services/javax.annotation.processing.Processor <<<NoSuchProcessor
    write A.java <<<'@Deprecated class A {}'
    run 0 list A.java --class-path processor
}

test_as_a_donor_and_as_what_is_edited() {
    write Main.java <<'END'
public class Main {
    static String word() { return "old"; }
    public static void main(String[] args) { System.out.println(word()); }
}
END
    write Donor.java <<<'class Aside {} class Donor { static String word() { return "new"; } }'
    mkdir new
    run 0 edit Main.java --copy-method 'Donor.java#word' -o new/Main.class
    assert_equal "$(java -cp new Main)" new
    run 2 edit Main.java --copy-method 'Donor.java#word' -o Main.java --force
    assert_has Main.java '"old"'
}

# A JDK whose javac is the script on standard input; without one if that is empty.
fake_jdk() {
    write jdk/bin/javac
    write jdk/lib/modules </dev/null
    [[ ! -s jdk/bin/javac ]] || chmod +x jdk/bin/javac
    write A.java <<<'class A {}'
}

test_with_no_javac() {
    fake_jdk </dev/null
    run 2 list --jdk jdk A.java
    assert_has err 'compiling needs javac'
}

is_gone() {
    [[ $(ps -o stat= -p "$1") != [^Z]* ]]
}

test_nothing_outlives_a_signal() {
    local signal pid deadline=$((SECONDS + 60))
    fake_jdk <<END
#!/bin/sh
sleep 600 &
echo \$! >"$PWD/child"
wait
END
    mkdir scratch
    for signal in TERM HUP KILL; do
        rm -f child
        TMPDIR=$PWD/scratch "$CLASSVIEW" list --jdk jdk A.java &
        pid=$!
        # One watchdog for the folder, javac, and one for that.
        until [[ -s child && $(pgrep -c -P $pid) == 3 ]]; do kill -0 $pid; done
        kill -$signal $pid
        wait $pid || true
        [[ $signal == KILL ]] || assert_equal "$(ls -A scratch)" ''
        until is_gone "$(<child)" && [[ -z $(ls -A scratch) ]]; do
            ((SECONDS < deadline)) || fail "something outlived $signal"
        done
    done
}

# finds CLASS_FOLDER SOURCE_FILE [INPUT]: the line of a class built there is quoted from that file.
finds() {
    rm -rf project
    write "project/$2" <<<'package a.b; class C { int f() { return 42; } }'
    mkdir -p "project/$1"
    cp built/a/b/C.class "project/$1"
    run 0 frames --source "project/${3:-$1/C.class}"
    assert_has out 'return 42;'
}

test_sources_are_found_in_the_usual_layouts() {
    write C.java <<<'package a.b; class C { int f() { return 0; } }'
    javac -d built C.java
    finds target/classes/a/b src/main/java/a/b/C.java
    finds target/classes/a/b src/main/java/a/b/C.java target/classes
    finds target/classes/a/b src/main/java/a/b/C.java .
    finds target/test-classes/a/b src/test/java/a/b/C.java
    finds app/build/classes/java/main/a/b app/src/main/java/a/b/C.java
    finds out/a/b src/a/b/C.java out
    finds out/production/app/a/b app/src/a/b/C.java
    finds bin/a/b src/a/b/C.java
    jar cf project/bin/c.jar -C built .
    run 0 frames --source project/bin/c.jar
    assert_has out 'return 42;'
}

test_a_file_outside_its_package_folder_is_found_by_what_it_declares() {
    write Ab.java <<<'package a.b; class Ab { int f() { return 0; } }'
    javac -d build/classes/kotlin/main Ab.java
    LC_ALL=C sed -i 's/Ab\.java/Util.kt/' build/classes/kotlin/main/a/b/Ab.class
    write src/main/kotlin/another/Util.kt <<<'package a.c; fun wrong() = 0'
    write src/main/kotlin/flat/Util.kt <<<$'@file:JvmName("Ab") package a.`b` // right\nfun f() = 0'
    run 0 frames --source build/classes
    assert_has out '// right'
    mkdir lib
    jar cf lib/x.jar -C build/classes/kotlin/main .
    jar cf lib/x-sources.jar -C src/main kotlin
    run 0 frames --source lib/x.jar
    assert_has out '// right'
}

run_tests
