#!/usr/bin/env bash
# classview decompile, which is threaded. The fixtures are laid out as it writes, so that their own
# source is what it must give.
# shellcheck source=../support/test.sh
source "$(dirname "$0")/../support/test.sh"

# assert_round_trip FIXTURE JAVAC_OPTION...
assert_round_trip() {
    local source
    run 0 decompile -d "$1" "$(compiled "$TESTS/fixtures/$1" "${@:2}")"
    for source in "$TESTS/fixtures/$1"/round/*.java; do
        tail -n +2 "$1/round/${source##*/}" >text
        assert_file text <"$source"
    done
}

# class_with FILE NAME CODE [METHOD]: a class with one static method, which has no handlers.
class_with() {
    assemble "$1" <<END
cafebabe 0000 u2:49 pool 0021 'class:$2' class:java/lang/Object 0000 0000
0001 0009 'utf8:${4:-f}' 'utf8:()V' 0001 utf8:Code { 0009 0009 { $3 } 0000 0000 } 0000
END
}

readonly OUT='b2 field:java/lang/System:out:Ljava/io/PrintStream;'
readonly PRINT="b6 'method:java/io/PrintStream:println:(Ljava/lang/String;)V'"

test_classes_of_java_8_give_their_source() {
    assert_round_trip java-8 --release 8 -g
}

test_classes_of_java_17_give_their_source() {
    assert_round_trip java-8 --release 17 -g
    assert_round_trip java-17 --release 17 -g
}

test_without_debug_tables_names_come_from_types_and_it_compiles() {
    run 0 decompile -d src "$(compiled "$TESTS/fixtures/java-8" --release 8 -g:none)"
    assert_has src/round/Statements.java 'int loops(int[] ints, List<String> list,' \
        'for (String string : list) {' 'try (StringReader stringReader = new StringReader('
    run_javac src -d classes
}

test_a_shorter_spelling_is_not_taken_where_it_would_do_something_else() {
    local tables before
    for tables in -g -g:none; do
        before=$(compiled "$TESTS/fixtures/traps" --release 17 $tables)
        run 0 decompile -d src "$before"
        run_javac src --release 17 -d after
        java -ea -cp after Traps >results
        java -ea -cp "$before" Traps | assert_file results
    done
}

test_a_nested_class_that_is_missing_is_named() {
    cp "$(fixture java-8)/round/Classes.class" .
    run 0 decompile Classes.class
    assert_has out "// Not found, and so not shown: Classes\$Cursor"
}

test_the_folder_has_the_text_that_is_printed() {
    run 0 decompile -d src --class Shapes "$(fixture java-17)"
    assert_empty out
    run 0 decompile "$(fixture java-17)/round/Shapes\$Circle.class"
    assert_file out <src/round/Shapes.java
}

test_method_picks_a_method_with_its_lambdas() {
    run 0 decompile -m lambdas "$(fixture java-8)"
    assert_has out 'class Expressions' 'word -> word.startsWith(prefix)'
    assert_lacks out 'class Statements' 'join(' 'import java.util.Arrays'
    run 0 decompile -m 'pick(String)' "$(fixture java-8)"
    assert_has out 'pick(String value)'
    assert_lacks out 'pick(Object value)'
}

test_made_up_shows_what_the_compiler_added() {
    local classes
    classes=$(compiled "$TESTS/fixtures/java-8" --release 8 -g)
    run 0 decompile --made-up "$classes"
    assert_has out "this\$0" "access\$" "lambda\$lambdas\$0" "\$VALUES" '/* bridge */'
}

test_every_instruction_is_in_exactly_one_span() {
    local classes file
    classes=$(compiled "$TESTS/fixtures/java-8" --release 8 -g)
    run 0 decompile --json "$classes"
    jq -r '.spans[] | "\(.class) \(.descriptor) \(.pcs[])"' out | sort >spans
    for file in "$classes"/round/*.class; do
        javap -c -p -s "$file" | awk -v name="round.$(basename "$file" .class)" '
            $1 == "descriptor:" { descriptor = $2 }
            /^ +[0-9]+: [a-z]/ { print name, descriptor, $1 + 0 }'
    done | sort | assert_file spans
}

test_a_span_is_the_text_of_its_instructions() {
    cp "$(fixture flow)/flow/Flow.class" .
    run 0 decompile --json -m sum Flow.class
    # shellcheck disable=SC2016 # The variable is jq's.
    assert_json '.text as $text | .spans[] | select(.pcs == [13]) | $text[.start:.end]' 'numbers[i]'
    assert_json '[.class, .source, .problems]' '["flow.Flow","Flow.class",[]]'
}

test_spans_count_characters() {
    class_with A.class A "$OUT 12 'byte:string:é€' $PRINT b1"
    run 0 decompile --json A.class
    # shellcheck disable=SC2016 # The variable is jq's.
    assert_json '.text as $text | .spans[] | select(.pcs == [3]) | $text[.start:.end]' '"é€"'
}

test_what_java_cannot_say_is_marked_and_the_rest_is_java() {
    assemble A.class <<'END'
cafebabe 0000 u2:49 pool 0021 class:A class:java/lang/Object 0000 0000 0002
0009 utf8:locks 'utf8:(Ljava/lang/Object;)V' 0001 utf8:Code { 0001 0001 { 2a c2 b1 } 0000 0000 }
0009 utf8:seven 'utf8:()I' 0001 utf8:Code { 0001 0000 { 10 07 ac } 0000 0000 } 0000
END
    run 1 decompile A.class
    assert_has out '// NOT DECOMPILED: its locks' '1: monitorenter' 'throw new LinkageError(' \
        'return 7;'
    assert_has err 'A.class: locks: not decompiled'
    run 1 decompile --json A.class
    assert_json '.problems[] | [.method, .descriptor]' '["locks","(Ljava/lang/Object;)V"]'
}

test_code_that_does_not_verify_is_not_guessed_at() {
    class_with A.class A '04 0c 60 57 b1'
    run 1 decompile A.class
    assert_has out 'NOT DECOMPILED: a JVM rejects it at pc 2' '2: iadd'
}

test_a_cut_class_gives_what_there_is() {
    head -c -40 "$(fixture flow)/flow/Flow.class" >Flow.class
    run 1 decompile Flow.class
    assert_has out 'class Flow' 'A JVM REFUSES THIS CLASS'
    assert_has err 'Flow.class: damaged at'
}

test_code_is_not_trusted_behind_a_wrong_version_or_a_module_flag() {
    local start
    for start in '0001 u2:61 pool 0021' '0000 u2:61 pool 8000'; do
        assemble A.class <<END
cafebabe $start class:A class:java/lang/Object 0000 0000 0002 0008 'utf8:<clinit>' 'utf8:()V' 0000
0009 utf8:f 'utf8:()V' 0001 utf8:Code { 0001 0000 { b8 quiet:raw:0affffffff 0001 b1 } 0000 0000 } 0000
END
        run 1 decompile A.class
        assert_has out 'A JVM REFUSES THIS CLASS' 'NOT DECOMPILED'
    done
}

test_code_cannot_hide_behind_a_name_or_a_flag() {
    local flags name
    while read -r flags name; do
        assemble A.class <<END
cafebabe 0000 u2:49 pool 4031 class:A class:java/lang/Enum 0000 0000
0001 $flags 'utf8:$name' 'utf8:()V' 0001 utf8:Code { 0002 0001 {
    $OUT 12 byte:string:hidden $PRINT 01 b6 'method:A:$name:()V' b1 } 0000 0000 } 0000
END
        run 0 decompile A.class
        assert_has out 'System.out.println("hidden");'
    done <<'END'
1041 bridge
0009 values
100a $values
1008 access$000
100a $deserializeLambda$
100a $closeResource
1008 $SWITCH_TABLE$A
100a lambda$f$0
END
}

# String.valueOf runs the object's toString, so it is no boxing.
test_a_bridge_that_does_more_than_box_is_shown() {
    assemble A.class <<END
cafebabe 0000 u2:49 pool 0021 class:A class:java/lang/Object 0000 0000
0001 1041 utf8:f 'utf8:(Ljava/lang/Object;)V' 0001 utf8:Code { 0002 0002 {
    2a 2b b8 'method:java/lang/String:valueOf:(Ljava/lang/Object;)Ljava/lang/String;'
    b6 'method:A:f:(Ljava/lang/String;)V' b1 } 0000 0000 } 0000
END
    run 0 decompile A.class
    assert_has out 'f(String.valueOf(object));'
}

test_text_from_a_file_stays_text() {
    class_with A.class A "$OUT 12 'byte:string:\\\\u0022\");\\033[2J\\n' $PRINT b1" 'a b\033'
    class_with B.class B "01 c2 12 'byte:string:\\\\u000a int x; //' 57 b1"
    run 0 decompile -d src A.class
    run 1 decompile -d src B.class
    assert_lacks src/A.java $'\e'
    run_javac src -d classes
    javap -c -p classes/B.class >listing
    assert_lacks listing 'int x'
    assert_equal "$(classview find --json --string 2J classes/A.class | jq .target)" \
        "$(classview find --json --string 2J A.class | jq .target)"
}

test_a_name_never_leads_out_of_the_folder() {
    class_with in/1.class ../../Up b1
    class_with in/2.class /Root b1
    class_with in/3.class linked/A b1
    mkdir -p deep/src elsewhere
    ln -s ../../elsewhere deep/src/linked
    run 2 decompile -d deep/src in
    assert_has err 'a link or a file is in the place of a folder'
    assert_equal "$(find . -name '*.java' ! -path './deep/src/*')" ''
    assert_equal "$(find deep/src -name '*.java' | wc -l)" 2
}

test_no_class_takes_the_file_of_another() {
    class_with in/1.class p/A b1 first
    class_with in/2.class p/a b1 second
    class_with in/3.class p/A b1 third
    run 0 decompile -d src in
    assert_has src/p/A.java first
    assert_has src/2/p/a.java second
    assert_has src/3/p/A.java third
}

test_only_decompiled_files_are_replaced() {
    class_with A.class A b1
    run 0 decompile -d src A.class
    run 0 decompile -d src A.class
    echo 'my own' >src/A.java
    run 2 decompile -d src A.class
    assert_has err 'src/A.java: a file that classview did not write is there'
    assert_equal "$(cat src/A.java)" 'my own'
}

test_a_loop_with_two_entrances_does_the_same() {
    # for (i = 3; ; ) { goto B; A: print "a"; B: print "b"; if (--i != 0) goto A }, entered at A too.
    assemble before/A.class <<END
cafebabe 0000 u2:49 pool 0021 class:A class:java/lang/Object 0000 0000
0001 0009 utf8:main 'utf8:([Ljava/lang/String;)V' 0001 utf8:Code { 0002 0002 {
    06 3c 2a be 99 000b $OUT 12 byte:string:a $PRINT $OUT 12 byte:string:b $PRINT
    84 01 ff 1b 9a ffec b1 } 0000 0000 } 0000
END
    run 0 decompile -d src before
    run_javac src -d after
    assert_equal "$(java -cp after A | xargs)" 'b a b a b'
    assert_equal "$(java -cp after A x | xargs)" 'a b a b a b'
}

# As javac 1.3 wrote it: each handler's range takes in the unlockings and the return.
test_old_synchronized_blocks_may_return() {
    assemble Old.class <<END
cafebabe 0003 u2:45 pool 0021 class:Old class:java/lang/Object 0000 0000
0001 0009 utf8:f 'utf8:(Ljava/lang/Object;Ljava/lang/Object;)I' 0001 utf8:Code { 0009 0009 {
2a 4d 2c c2  2b 4e 2d c2  2a b6 'method:java/lang/Object:hashCode:()I' 3604  2d c3 2c c3 1504 ac
3a05 2d c3 1905 bf  3a06 2c c3 1906 bf
} 0002 u2:8 u2:21 u2:21 0000 u2:4 u2:28 u2:28 0000 0000 } 0000
END
    run 0 decompile Old.class
    sed -n '/ f(/,$p' out >method
    assert_file method <<END
    public static int f(Object object, Object object2) {
        synchronized (object) {
            synchronized (object2) {
                return object.hashCode();
            }
        }
    }
}
END
}

# The same compiler's range for a finally takes in the jsr and the return.
test_an_old_finally_may_be_left_by_a_return() {
    assemble Old.class <<END
cafebabe 0003 u2:45 pool 0021 class:Old class:java/lang/Object 0000 0000
0001 0009 utf8:f 'utf8:(Ljava/lang/Object;)I' 0001 utf8:Code { 0009 0009 {
2a b6 'method:java/lang/Object:hashCode:()I' 3c a8000b 1b ac  4d a80005 2c bf
4e 2a b6 'method:java/lang/Object:notify:()V' a903
} 0001 u2:0 u2:10 u2:10 0000 0000 } 0000
END
    run 0 decompile Old.class
    sed -n '/ f(/,$p' out >method
    assert_file method <<END
    public static int f(Object object) {
        try {
            return object.hashCode();
        } finally {
            object.notify();
        }
    }
}
END
}

test_the_largest_method_and_the_deepest_expression_end() {
    giant_class Giant.class
    run 0 decompile Giant.class
    assert_has out 'void main('
    class_with Deep.class Deep '03 3b 1a 74*60000 3b b1'
    run 0 decompile -d src Deep.class
    assert_equal "$(tr -cd - <src/Deep.java | wc -c)" 60000
}

test_a_tangle_of_handlers_ends() {
    local i rows=''
    for ((i = 0; i < 3000; i++)); do
        rows+=" u2:$((i * 7 % 900 * 4)) u2:$((3604 + i * 13 % 90 * 4)) u2:$((i % 999 * 4 + 3)) 0000"
    done
    assemble A.class <<END
cafebabe 0000 u2:49 pool 0021 class:A class:java/lang/Object 0000 0000
0001 0009 utf8:f 'utf8:()V' 0001 utf8:Code { 0001 0000 {
    $(for ((i = 0; i < 1000; i++)); do echo "b2 'field:A:x:Ljava/lang/Object;' 57"; done) b1 }
    u2:3000 $rows 0000 } 0000
END
    run 1 decompile A.class
    assert_matches out 'NOT DECOMPILED: .* limit'
}

test_diff_shows_a_changed_method_as_java() {
    write old/A.java <<<'class A { int f(int n) { return n * 7; } }'
    write new/A.java <<<'class A { int f(int n) { return n * 9; } }'
    run 1 diff --java "$(compiled old -g)" "$(compiled new -g)"
    assert_matches out '^ +- .*return n \* 7;'
    assert_matches out '^ +\+ .*return n \* 9;'
    assert_lacks out bipush
}

run_tests
