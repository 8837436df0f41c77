#!/usr/bin/env bash
# classview frames. Sources are shared between threads, so this is threaded.
# shellcheck source=../support/test.sh
source "$(dirname "$0")/../support/test.sh"
# shellcheck source=../support/flow.sh
source "$TESTS/support/flow.sh"

test_text() {
    flow_class
    run 0 frames -m pick Flow.class
    tr -s ' ' <out >squeezed
    assert_file squeezed <<'END'
flow.Flow.pick(boolean) static, max_stack 1, max_locals 1
 locals 0 first: int
 0: iload_0 first []
 1: ifeq 9 [int @0]

 4: ldc #7 "one" []
 6: goto 11 [String = "one" @4]

 9: ldc #9 "a \"b\" & c" []

 11: areturn [String @4|9]

END
}

test_loops_handlers_and_switches() {
    flow_class
    run 0 frames Flow.class
    assert_has out 'loop to 19' 'locals 0 numbers: int[], 1 total: int, 2 i: int' \
        'try 0 to 4 catch NumberFormatException at 5' '[NumberFormatException @catch]' \
        '500: 30' 'default: 32' '[long = 77 @32]' '[uninitializedThis @0]'
}

test_json() {
    flow_class
    run 0 frames --json -m sum Flow.class
    assert_json '[.class, .method, .descriptor, .max_stack, .stack_used, .problems]' \
        '["flow.Flow","sum","([I)I",3,3,[]]'
    assert_json '.frames[] | select(.pc == 13) | [.stack, .from, .locals]' \
        '[["int","int[]","int"],[[10],[11],[12]],["int[]","int","int"]]'
    assert_json '.variables[2]' '{"slot":2,"name":"i","start":4,"end":22}'
    assert_json '.frames[3] | [.constants, .local_constants]' '[{"0":"0"},{"1":"0"}]'
    run 0 frames --json -m pick Flow.class
    assert_json '.frames[3].constants["0"], .frames[-1].stack[0]' $'one\njava.lang.String'
}

test_dot() {
    flow_class
    run 0 frames --dot -m sum -m parse -m pick Flow.class
    assert_has out 'pc4 -> pc22 [label="true"];' 'pc4 -> pc10 [label="false"];' \
        'pc10 -> pc4 [label="", style=bold' 'pc0 -> pc5 [label="NumberFormatException", style=dashed]' \
        '\"a \\\"b\\\" &amp; c\"\l'
    assert_equal "$(grep -c '^digraph {' out)" 3
    run 2 frames --dot --json Flow.class
}

test_picking_methods() {
    flow_class
    run 0 frames --json -m 'p*' -m '*:(I)J' -m 'sum:()V' Flow.class
    assert_json .method $'pick\nparse\nsize'
    run 0 frames -m missing Flow.class
    assert_has err 'no method with code matches'
}

test_what_javac_writes_adds_up() {
    run 0 frames --problems "$(fixture zoo)"
    assert_empty out
    run 0 frames --problems --no-stack-maps "$(fixture zoo)"
    assert_empty out
}

test_a_problem_is_at_its_instruction() {
    bad_class
    run 1 frames Bad.class
    assert_has err 'Bad.class: f@2: expected an int on the stack, found a float'
    assert_equal "$(grep -A 1 iadd out | tail -n 1 | tr -s ' ')" \
        ' ! expected an int on the stack, found a float, from the fconst_1 at pc 1'
    assert_matches out 'nop +unreachable'
    run 1 frames --json Bad.class
    assert_json '[.problems[].pc], [.frames[].pc]' $'[2]\n[0,1,2,3]'
    assert_json '.problems[] | [(.reason | type), .reason == .message]' '["string",true]'
    java -cp . Bad 2>jvm || true
    assert_has jvm VerifyError
}

test_a_method_past_the_limit_is_refused() {
    assemble Wide.class <<END
cafebabe 0000 u2:49 pool 0021 class:Wide class:java/lang/Object 0000 0000
0001 0009 utf8:f 'utf8:()V' 0001 utf8:Code { 0001 ffff { a70003*20000 03 c436fffe b1 } 0000 0000 }
0000
END
    run 1 frames --json Wide.class
    assert_json '[.refused, .frames]' '["past the limit of 4,194,304 values kept for one method",[]]'
}

test_a_subroutine_may_not_call_itself() {
    local code
    # Directly, and through another.
    for code in 'a80004 b1 4b a8ffff a900' 'a80004 b1 4b a80005 a900 4c a8fff9 a901'; do
        assemble A.class <<END
cafebabe 0000 u2:49 pool 0021 class:A class:java/lang/Object 0000 0000
0001 0009 utf8:f 'utf8:()V' 0001 utf8:Code { 0001 0002 { $code } 0000 0000 }
0000
END
        run 1 frames A.class
        assert_has out 'found a call from within the subroutine at pc 4'
    done
}

test_source_is_found() {
    local line='// 8: total += numbers[i];'
    flow_class
    run 0 frames --source Flow.class
    assert_lacks out '//'
    run 0 frames --source-path "$PWD:$TESTS/fixtures/flow" Flow.class
    assert_has out "$line"
    run 2 frames --source-path nowhere Flow.class
    assert_has err '--source-path: nowhere'

    make_jar flow.jar "$(fixture flow)"
    make_jar flow-sources.jar "$TESTS/fixtures/flow"
    run 0 frames --source --jobs 2 flow.jar flow.jar
    assert_has out "$line"

    sed 's/$/\r/' "$TESTS/fixtures/flow/flow/Flow.java" >Flow.java
    run 0 frames --source Flow.class
    assert_has out "$line"
    assert_lacks out '\r'
}

test_source_of_a_jdk() {
    mkdir -p jdk/lib jdk/jmods sources/m
    touch jdk/lib/modules sources/m/module-info.java
    cp -r "$TESTS/fixtures/flow/flow" sources/m
    make_jar jdk/lib/src.zip sources
    make_jar jdk/lib/rt.jar "$(fixture flow)"
    run 0 frames --source jdk/lib/rt.jar
    assert_has out '// 8: total += numbers[i];'
}

test_a_class_cannot_name_any_file() {
    echo private >notes
    mkdir classes
    (cd classes && bad_class ../notes)
    run 1 frames --source-path classes classes/Bad.class
    assert_lacks out private
    printf 'red\033[31m\n' >classes/notes
    run 1 frames --source classes/Bad.class
    assert_has out 'red\u001b[31m'
}

run_tests
