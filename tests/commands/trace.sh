#!/usr/bin/env bash
# classview trace: where frames point. The traces are a JVM's, and the pcs javap's.
# shellcheck source=../support/test.sh
source "$(dirname "$0")/../support/test.sh"
# shellcheck source=../support/traces.sh
source "$TESTS/support/traces.sh"

# pc_of CLASS METHOD TEXT [N]: that of the Nth instruction with that text in javap's listing.
pc_of() {
    javap -J-Dfile.encoding=UTF-8 -p -c -cp app.jar:shop-1.jar "$1" | awk -v method=" $2" -v text="$3" -v n="${4:-1}" '
        /^  [^ ]/ { inside = index($0, method) }
        inside && index($0, text) && --n == 0 { print $1 + 0 }'
}

test_each_frame_gets_its_jar_and_its_java() {
    trace_jars
    java_trace shop-1.jar nested >log
    run 0 trace log app.jar shop-1.jar
    assert_empty err
    sed -n '/^Caused by: app/,$p' out | grep -vE 'java\.base|accept\(' >shown
    assert_file shown <<END
Caused by: app.Main\$Refusal: checkout failed
  for two reasons
  at app.Main.nested(Main.java:31)  [app.jar]
       throw new Refusal(e);
  $(grep -m1 -o '\.\.\. .*' log)
Caused by: java.lang.ArithmeticException: / by zero
  at shop.Cart.share(Cart.java:7)  [shop-1.jar]
       return total / this.items;
  at app.Main.lambda\$größe\$0(Main.java:24)  [app.jar]
       … -> System.out.println(cart.self().share(n))
  at app.Main.größe(Main.java:24)  [app.jar]
       Arrays.asList(1).forEach(n -> System.out.println(cart.self().share(n)));
  at app.Main.nested(Main.java:29)  [app.jar]
       größe(new Cart());
  $(grep -m1 -o '\.\.\. .*' log)
  Suppressed: java.lang.UnsupportedOperationException: no long totals
    at shop.Cart.share(Cart.java:11)  [shop-1.jar]
         throw new UnsupportedOperationException("no long totals");
    at app.Main.lambda\$nested\$1(Main.java:28)  [app.jar]
         … -> new Cart().share(1L)
    at app.Main.nested(Main.java:28)  [app.jar]
         try (AutoCloseable closing = () -> new Cart().share(1L)) {
    $(grep -m1 -o '\.\.\. .*' log)

1 trace, $(grep -cP '\tat ' log) frames
END
}

test_a_source_comes_before_decompiled_java() {
    trace_jars
    java_trace shop-1.jar nested >log
    run 0 trace --json - app.jar shop-1.jar --source-path "$TESTS/fixtures/trace/v1" <log
    assert_json 'select(.line == 7 or .line == 31) | [.source, .code, .decompiled]' \
        '["app.jar!/app/Main.class","throw new Refusal(e);",true]
["shop-1.jar!/shop/Cart.class","return total / items;",false]'
}

test_the_frame_above_or_the_throwable_tells_the_instruction() {
    trace_jars
    java_trace shop-1.jar nested >log
    run 0 trace --json log app.jar shop-1.jar
    assert_json 'select(.class == "shop.Cart") | "\(.descriptor) \(.pc) \(.role)"' \
        "(I)I $(pc_of shop.Cart 'share(int' idiv) cause
(J)I $(pc_of shop.Cart 'share(long' '"<init>"') suppressed"
    assert_json 'select(.method | test("^lambda.g")) | .pc' \
        "$(pc_of app.Main "lambda\$g" Cart.share)"
    java_trace shop-1.jar chain >log
    run 0 trace --json log app.jar
    assert_json 'select(.method == "chain") | .pc' "$(pc_of app.Main chain 'Field name' 2)"
    java_trace shop-1.jar initialize >log
    run 0 trace --json log app.jar
    assert_json 'select(.trace == 1 and .method == "initialize") | .pc' \
        "$(pc_of app.Main initialize Broken.value)"
}

test_hidden_frames_are_no_problem() {
    trace_jars
    java_trace shop-1.jar nested -XX:+UnlockDiagnosticVMOptions -XX:+ShowHiddenFrames >log
    run 0 trace log app.jar shop-1.jar
    assert_matches out 'at app.Main[$][$]Lambda.*accept.*\[made at run time, from app.jar\]'
    run 0 trace --json log app.jar shop-1.jar
    assert_json 'select(.problem)' ''
    assert_json 'select(.generated and .method == "accept") | .code | contains("forEach")' true
}

test_frames_without_lines_are_placed_by_their_calls() {
    trace_jars
    java_trace shop-1.jar nested >lines
    make_jar shop-1.jar "$(compiled "$TESTS/fixtures/trace/v1" --release 17 -g:none)"
    java_trace shop-1.jar nested >log
    assert_has log 'shop.Cart.share(Unknown Source)'
    run 0 trace --json log app.jar shop-1.jar
    assert_json 'select(.class == "shop.Cart") | [.descriptor, .line, .problem]' \
        '["(I)I",null,null]
["(J)I",null,null]'
    run 1 trace lines app.jar shop-1.jar
    assert_has out 'the method has no line 7 here, nor any other'
}

test_another_version_is_flagged() {
    trace_jars
    java_trace shop-1.jar nested >log
    run 1 trace log app.jar shop-2.jar
    assert_has out 'another version: the method has no line 7 here, only 16' '2 of another version'
    printf '\tat shop.Cart.%s\n' 'self(Cart.java:7)' 'share(Cart.java:7)' 'share(Cart.java:16)' >log
    run 1 trace --json log shop-2.jar
    assert_json 'select(.line == 16) | .problem | contains("probably not the line that ran")' true
    echo 'at shop.Cart.emptied(Cart.java:11)' >log
    run 1 trace --json log shop-1.jar
    assert_json '[.pc, .problem]' '[null,"another version: the class has no such method here"]'
    run 0 trace log app.jar
    assert_has out 'not in the inputs, on the class path or in the JDK' '1 not found'
}

test_the_copy_that_fits_is_taken() {
    trace_jars
    java_trace shop-1.jar nested >log
    run 0 trace log app.jar shop-2.jar shop-1.jar
    assert_has out '(Cart.java:7)  [shop-1.jar]' 'not the one that comes first here, in shop-2.jar'
}

# packaged SUFFIX JAR STATUS
packaged() {
    echo "at shop.Cart.share(Cart.java:7) $1" >log
    run "$3" trace log "$2"
}

test_the_jar_that_a_logger_names_is_compared() {
    trace_jars
    packaged '~[shop-1.jar:?]' shop-1.jar 0
    packaged '~[classes/:na]' shop-1.jar 0
    packaged '[shop-1.jar!/:7.0]' shop-1.jar 0
    packaged '~[shop-1.1.jar:na]' shop-1.jar 1
    assert_has out 'another version: shop-1.1.jar ran, and this is shop-1.jar' 'total / this.items'
    echo 'Implementation-Version: 1.0' | write META-INF/MANIFEST.MF
    cp shop-1.jar shop.jar
    zip -q shop.jar META-INF/MANIFEST.MF
    packaged '~[renamed-9.jar:1.0]' shop.jar 0
    packaged '~[shop.jar:1.2]' shop.jar 1
    assert_has out 'shop.jar 1.2 ran, and this is shop.jar 1.0'
}

test_another_jdk_is_only_a_note() {
    echo 'at java.lang.Object.hashCode(Native Method) ~[?:1.8.0_292]' >log
    run 0 trace log
    assert_has out 'another version of the JDK: 1.8.0_292 ran' '1 of another JDK'
}

# The number in a trace is past the end of the file, and the class says what it stands for.
test_kotlins_inlined_lines() {
    local map
    map=$(printf '%s\n' SMAP K.kt Kotlin '*S Kotlin' '*F' '+ 1 K.kt' K '+ 2 Other.kt' Other '*L' \
        '1#1,3:1' '9#2:4' '*S KotlinDebug' '*F' '+ 1 K.kt' K '*L' '2#1:4' '*E' | od -An -v -tx1 | xargs)
    assemble K.class <<END
cafebabe 0000 0034 pool 0021 class:K class:java/lang/Object 0000 0000
0001 0009 utf8:main 'utf8:([Ljava/lang/String;)V' 0001 utf8:Code { 0002 0001 { 04 03 6c 57 b1 } 0000
0001 utf8:LineNumberTable { 0002 0000 0004 0004 0003 } }
0002 utf8:SourceFile { utf8:K.kt } utf8:SourceDebugExtension { $map }
END
    printf '%s\n' 'fun main() {' '    divide(1, 0)' '}' >K.kt
    ! java -cp . K 2>log || fail "the JVM ran it"
    run 0 trace --json log K.class
    assert_json '[.line, .pc, .code, .problem]' '[4,2,"divide(1, 0)",null]'
}

test_wrong_calls() {
    trace_jars
    run 2 trace absent.log app.jar
    assert_has err 'absent.log: No such file'
    run 2 trace . app.jar
    assert_has err '.: Is a directory'
    run 2 trace app.jar shop-1.jar
    assert_has err 'name the trace first'
    run 2 trace - - </dev/null
    echo 'all is well at noon (really)' >log
    run 1 trace log app.jar
    assert_has err 'log: found no stack trace'
    assert_empty out
}

test_a_recursion_is_folded_and_a_lambda_is_quoted_alone() {
    write src/Deep.java <<'JAVA'
public class Deep {
    static int even(int n) { return n == 0 ? 1 / n : odd(n - 1); }
    static int odd(int n) { return even(n - 1); }
    static void run(Runnable first, Runnable second) { second.run(); }
    public static void main(String[] args) { run(() -> odd(1), () -> even(40)); }
}
JAVA
    make_jar deep.jar "$(compiled src)"
    java -cp deep.jar Deep 2>log && fail 'it ran'
    run 0 trace log deep.jar
    assert_has out '19 more turns of these 2 frames'
    assert_matches out '^ +… -> even\(40\)$'
    run 0 trace --json log deep.jar
    assert_equal "$(wc -l <out)" "$(grep -c $'^\tat ' log)"
}

test_a_packed_log_is_named_as_such() {
    write log <<<'nothing'
    zip -q log.zip log
    run 2 trace log.zip
    assert_has err 'log.zip is packed with zip'
}

run_tests
