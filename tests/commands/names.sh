#!/usr/bin/env bash
# Typed names mean the same in every command.
# shellcheck source=../support/test.sh
source "$(dirname "$0")/../support/test.sh"

CLASSES=$(fixture names) || exit

# Java's, the descriptor's, javap's, and those of a JVM's errors.
ADD=('Lic.add(int, int)' 'Lic#add(int,int)' 'Lic::add(int a, int b)' 'Lic#add:(II)I' 'Lic.add:(II)I'
    'Lic.add(II)I' "'int Lic.add(int, int)'")

test_every_spelling_of_a_member_works_in_every_command() {
    make_jar app.jar "$CLASSES"
    local name
    for name in "${ADD[@]}"; do
        run 0 refs --json "$name" app.jar
        assert_json .target 'Lic#add:(II)I'
        run 0 frames --json -m "$name" app.jar
        assert_json '.method + .descriptor' 'add(II)I'
        run 0 explain app.jar "$name"
        assert_has out 'static int add(int, int)'
        run 0 which --json "$name" app.jar
        assert_json .class Lic
        run 1 edit app.jar -o new.jar --force --remove "$name"
        assert_equal "$(javap -cp new.jar Lic | grep ' add')" '  static long add(long, long);'
    done
}

test_the_class_may_be_left_out_where_it_is_known() {
    run 0 explain "$CLASSES/Lic.class" 'add(long, long)@2'
    assert_has out ladd
    run 0 frames --json -m 'add(long, long)' "$CLASSES/Lic.class"
    assert_json .descriptor '(JJ)J'
    run 2 explain "$CLASSES/Lic.class" add
    assert_has err 'add:(II)I' 'add:(JJ)J'
}

test_the_place_in_a_verify_error_is_understood() {
    local name
    for name in 'Lic.valid(Ljava/lang/String;)Z @3' '    Lic.valid(Ljava/lang/String;)Z @3: invokevirtual'; do
        run 0 explain "$CLASSES" "$name"
        assert_has out 'valid@3' 'invokevirtual'
        run 0 frames --json -m "$name" "$CLASSES"
        assert_json .method valid
        run 0 refs --json "$name" "$CLASSES"
        assert_json .method main
    done
}

test_the_line_of_a_stack_trace_picks_the_overload() {
    make_jar app.jar "$CLASSES"
    local frame=$'\tat Lic.add(Lic.java:11)'
    run 0 refs --json "$frame" app.jar
    assert_json .target 'Lic#add:(JJ)J'
    run 0 frames --json -m "$frame" app.jar
    assert_json .descriptor '(JJ)J'
    run 1 edit app.jar -o new.jar --remove "$frame"
    assert_equal "$(javap -cp new.jar Lic | grep ' add')" '  static int add(int, int);'
}

test_each_declaration_that_javap_prints_names_its_member() {
    write src/p/Box.java <<'END'
package p;
public class Box {
    static java.util.Map<String, int[]> count = new java.util.HashMap<>();
    Box() throws Exception {}
    public Box(java.util.List<? extends java.util.List<String>> all, int... rest) {}
    public <T> java.util.List<T> twice(java.util.Map<T, T> map) throws Exception { return null; }
}
END
    run_javac src -d .
    javap -p p/Box.class | grep ';$' >lines
    while IFS= read -r line; do
        run 0 explain --json p/Box.class "$line"
        jq -r .place out
    done <lines >places
    assert_equal "$(xargs <places)" 'count <init> <init> twice <clinit>'
}

test_an_input_may_be_a_class_without_its_package() {
    run 0 list --json HashMap
    assert_json .class java.util.HashMap
    run 0 list --json -cp "$CLASSES" Process
    assert_json .class a.Process
    run 2 list -cp "$CLASSES" Twin
    assert_has err b.Twin c.Twin
}

test_a_simple_name_prefers_the_inputs_everywhere() {
    make_jar app.jar "$CLASSES"
    run 0 edit app.jar -o new.jar --class Lic --super Process --add-field 'Process p' \
        --add-field 'String s' --add-interface Serializable
    javap -cp new.jar Lic >listing
    assert_has listing 'Lic extends a.Process implements java.io.Serializable' 'a.Process p;' \
        'java.lang.String s;'
    run 0 which --json Process app.jar
    assert_json .class a.Process
    run 0 find --json --subtypes Process new.jar
    assert_json .class Lic
}

test_an_ambiguous_name_is_refused_with_its_candidates() {
    make_jar app.jar "$CLASSES"
    local words
    for words in 'refs Twin app.jar' 'which Twin app.jar' 'find --subtypes Twin app.jar' \
        'explain app.jar Twin#<init>' 'frames -m Twin#<init> app.jar' 'edit app.jar -o new.jar --class Lic --super Twin' \
        'edit app.jar -o new.jar --rename-class Twin Other'; do
        # shellcheck disable=SC2086 # the words are arguments
        run 2 $words
        assert_has err b.Twin c.Twin
    done
    run 2 edit app.jar -o new.jar --class Lic --add-field 'Twin t'
    assert_has err b.Twin c.Twin
}

test_an_edit_refuses_an_unknown_simple_name() {
    make_jar app.jar "$CLASSES"
    run 2 edit app.jar -o new.jar --class Lic --super Proces
    assert_has err a.Process
    run 2 edit app.jar -o new.jar --class Lic --add-field 'Strng s'
    assert_has err String
    run 0 edit app.jar -o new.jar --class Lic --add-field 'LLater; l' --add-field 'x.Later m'
    javap -cp new.jar Lic >listing
    assert_has listing ' Later l;' 'x.Later m;'
}

test_a_number_is_read_alike_by_find_and_edit() {
    assemble A.class <<<'cafebabe 0000 u2:61 pool quiet:int:5 0021 class:A class:java/lang/Object 00*8'
    local typed
    for typed in 1_000 0x3E8 0b1111101000 +1000; do
        run 0 edit A.class -o B.class --force --set "#1=$typed"
        javap -v B.class >listing
        assert_matches listing '#1 = Integer +1000$'
    done
    run 2 edit A.class -o C.class --set '#1=2147483648'
}

run_tests
