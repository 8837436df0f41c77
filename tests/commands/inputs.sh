#!/usr/bin/env bash
# The ways to name an input, and the limits on one.
# shellcheck source=../support/test.sh
source "$(dirname "$0")/../support/test.sh"

test_standard_input_and_pipes() {
    local classes
    classes=$(fixture hello)
    make_jar a.jar "$classes"
    run 0 list --json - <"$classes/Hello.class"
    assert_json '.source + " " + .class' '(standard input) Hello'
    run 0 list --json --class Hello - <(cat a.jar) < <(cat "$classes/Hello.class")
    assert_json .class $'Hello\nHello'
}

test_content_decides_the_kind() {
    mkdir d
    cp "$(fixture hello)/Hello.class" d/class.jar
    (cd d && zip -q archive.class class.jar && ln -s . loop)
    run 0 list --json d/class.jar d
    assert_json .source $'d/class.jar\nd/archive.class!/class.jar\nd/class.jar'
}

test_a_name_is_found_on_the_class_path_or_in_the_jdk() {
    make_jar a.jar "$(fixture zoo)"
    CLASSPATH=a.jar run 0 list --json zoo.Opcodes java.util.Map.Entry 'Ljava/lang/String;'
    assert_json .class $'zoo.Opcodes\njava.util.Map$Entry\njava.lang.String'
    CLASSPATH=a.jar run 2 list --class-path "$(fixture hello)" zoo.Opcodes
    cp "$(fixture hello)/Hello.class" .
    run 0 list Hello
    run 2 list --jdk . java.lang.String
    assert_has err 'not a JDK'
}

test_the_filter_goes_by_this_class() {
    write d/out/Renamed.class <"$(fixture zoo)/zoo/Opcodes.class"
    run 0 list --json --class 'zoo.*' d
    assert_json .source d/out/Renamed.class
}

test_a_named_resource_is_not_passed_over_in_silence() {
    echo 'plain words' >a.txt
    zip -q a.jar a.txt
    run 1 list 'a.jar!/a.txt'
    assert_has err 'a.jar!/a.txt: not a class file or an archive, but ASCII text'
}

test_more_inputs_than_descriptors() {
    mkdir d
    make_jar a.jar "$(fixture hello)"
    for i in {1..100}; do
        cp a.jar "d/$i.jar"
        cp "$(fixture hello)/Hello.class" "$i.class"
    done
    ulimit -n 32
    run 0 list --class Hello d ./*.class
    assert_equal "$(grep -c Hello out)" 200
}

# The sanitizers reserve more address space than any cap allows.
cap() {
    [[ -n ${SANITIZERS:-} ]] || ulimit -v $(($1 * 1024))
    ulimit -t 20
}

test_a_class_past_the_limit_is_refused_unread() {
    assemble Big.class <<<'cafebabe 0000 003d'
    truncate -s 65M Big.class
    cp "$(fixture hello)/Hello.class" .
    zip -q1 a.jar Big.class Hello.class
    cap 60
    run 2 list Big.class
    assert_has err 'Big.class: larger than 64 MiB, the limit for a class'
    run 1 list --jobs 1 a.jar
    assert_has err 'a.jar!/Big.class: larger than 64 MiB, the limit for a class'
    assert_has out Hello
}

test_large_resources_and_archives_need_little_memory() {
    truncate -s 100M zeros
    cp "$(fixture hello)/Hello.class" .
    zip -q0 inner.jar zeros Hello.class
    zip -q1 -n none outer.jar zeros inner.jar
    cap 60
    run 0 list --jobs 1 --json outer.jar - < <(cat inner.jar)
    assert_json .source $'outer.jar!/inner.jar!/Hello.class\n(standard input)!/Hello.class'
}

test_an_endless_stream_is_refused() {
    cap 60
    run 2 list - < <(yes)
    assert_has err 'not a class file or an archive'
}

test_nesting_past_the_limit_is_refused() {
    make_jar 1.jar "$(fixture hello)"
    for i in {2..9}; do zip -q "$i.jar" $((i - 1)).jar; done
    cap 60
    run 0 list --jobs 1 8.jar
    assert_has out Hello
    run 1 list --jobs 1 9.jar
    assert_has err '1.jar: archives are nested more than 8 deep'
}

test_a_gate_does_not_pass_on_nothing() {
    local gate
    mkdir empty
    for gate in check 'list --max-release 8' 'frames --problems'; do
        read -ra gate <<<"$gate"
        run 2 "${gate[@]}" empty
        assert_has err 'found no class'
        run 2 "${gate[@]}" --demo --class Nope
        assert_has err 'no class matches --class'
        unset gate
    done
    run 2 frames --problems --demo -m nope
    run 0 list empty
}

test_there_may_be_more_jars_than_open_files() {
    local number
    mkdir lib
    make_jar one.jar "$(fixture hello)"
    for number in {1..150}; do
        cp one.jar "lib/$number.jar"
    done
    ulimit -n 48
    run 0 diff lib lib
    run 0 check lib/*.jar
    assert_empty err
    run 0 which --json Hello --class-path 'lib/*'
    assert_equal "$(wc -l <out)" 150
}

run_tests
