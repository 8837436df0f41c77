#!/usr/bin/env bash
# `classview run`: what it takes, what it prints, and that the program does as it would unrecorded.
# shellcheck disable=SC2016 # A $ is part of a nested class's name.
# shellcheck source=../support/test.sh
source "$(dirname "$0")/../support/test.sh"

# ends STATUS FILTER EXPECTED METHOD [ARG...]: for a method of the fixture.
ends() {
    run "$1" run -q --json --time-limit 100 "$(fixture runs)" "${@:4}"
    assert_json "$2" "$3"
}

gives() {
    ends 0 .result "$@"
}

steps() {
    run "$1" run --json --time-limit 100 "$(fixture runs)" "${@:2}"
}

refuses() {
    run 2 run "$(fixture runs)" "${@:2}"
    assert_has err "$1"
    assert_empty out
}

test_a_source_file_runs() {
    write Loop.java <<'END'
class Loop {
    static int sum(int limit) {
        int total = 0;
        for (int i = 1; i <= limit; i++)
            total += i;
        return total;
    }
}
END
    run 0 run Loop.java sum 3 --json
    assert_json 'select(.opcode == "iadd") | [.class, .method, .pc, .depth, .stack, .locals]' \
        '["Loop","sum",11,0,[0,1],[3,0,1]]
["Loop","sum",11,0,[1,2],[3,1,2]]
["Loop","sum",11,0,[3,3],[3,3,3]]'
    assert_json 'select(has("result")) | [.opcode, .result]' '["ireturn",6]'
}

test_a_method_with_no_tables_runs() {
    write Bare.java <<<'class Bare { static int twice(int n) { return 2 * n; } }'
    javac -g:none Bare.java
    run 0 run -q --json Bare.class twice 21
    assert_json '[.steps, .result]' '[4,42]'
}

test_the_text_tells_what_each_step_did() {
    run 0 run --demo main 2
    assert_has out 'the JVM loads Demo' 'Demo.main({"2"})' '> Hello, class file!' '  Demo.sum(2)' \
        'reaches Demo.sum, which gives 3' '[3, 2]  jumps to 23' '[2, 2]  does not jump' 'i = 2' \
        '[lambda#1, uninitialized Demo]' '> Twice the sum up to 2 is 6'
}

test_the_stack_follows_each_form_of_dup() {
    run 0 run --json "$(fixture steps)" Numbers.mix 1 2L x 0.5 false 1 7
    assert_json 'select(.opcode == "putstatic") | .stack' '[17179869184,17179869184]'
    run 0 run --json "$(fixture steps)" Numbers.main 2
    assert_json 'select(.opcode == "lastore") | .stack' \
        '[0,"long[]#1",0,0]
[-3000000000,"long[]#1",1,-3000000000]'
}

test_arguments_are_typed_as_in_java() {
    gives 'true -1 x 2 -3 4 1.5 -2000.0' all true -1 "'x'" 0x2 -3 4L 1.5 -2e3
    gives $'a\té' text '"a\té"'
    gives '[[1,2],[],null]' grid '{{1, 2}, {}, null}'
    gives '[null,null]' grid 'new int[2][]'
    gives '1 2 [1, a] GREEN Point[x=1, y=2]' show 1 2 '{1, "a"}' GREEN 'new Point(1, 2)'
}

test_a_shell_may_take_the_quotes_and_braces() {
    gives 'two words, 1' text 'two words, 1'
    gives '' text ''
    gives 2 count first 1 2
    gives 0 count first
    gives h initial hello
    gives '1 2 [1, a] RED null' show 1 2, 'List.of(1, "a")' RED null
}

test_arguments_choose_among_overloads() {
    gives int which 1
    gives long which 1L
    gives double which 1.0
    gives String which one
    gives long 'which(long)' 1
}

test_an_instance_method_gets_an_object() {
    gives 3 Point.sum --new '1, 2'
    gives wufwuf Animal.twice --new 'new Dog()'
    gives wufwuf Dog.twice
    gives 1 place --new GREEN
}

test_mistakes_are_refused_before_anything_runs() {
    refuses 'did you mean twice?' Edge.twise 1
    refuses 'Edge.twice(int): it takes 1 argument, not 0' Edge.twice
    refuses '1.5 is no int' Edge.twice 1.5
    refuses '300 is no byte' all true 300 x 2 3 4 5 6
    refuses 'the arguments fit none of Calls.which(int)' which 1 2
    refuses 'sum needs an object' Point.sum
    refuses 'there is no class Nowhere' Nowhere.sum
    refuses '--max-steps takes' Edge.spin --max-steps lots
    run 2 run --demo
    assert_has err 'name an input and a method'
}

test_without_a_jvm_it_says_so() {
    JAVA_HOME='' PATH=$PWD "$CLASSVIEW" run --demo main 2>err && fail "it ran"
    assert_has err 'running needs a JVM'
}

test_output_and_stack_traces_are_those_of_java() {
    java -cp "$(fixture runs)" Edge a -5 >expected 2>&1
    assert_has expected 'because "next" is null'
    run 0 run -q --json "$(fixture runs)" Edge.main a -5
    jq -j .output out | assert_file expected
}

test_the_programs_own_methods_are_not_called() {
    ends 1 '[.output, .thrown, .message]' '["","Edge$Loud",null]' Edge.loud
}

test_an_object_is_not_kept_alive() {
    gives true Edge.collected
}

test_the_stack_and_the_heap_may_run_out() {
    gives true Edge.overflow
    gives 'no memory' Edge.exhaust
    ends 1 .thrown java.lang.StackOverflowError Edge.dive
}

test_runaway_recursion_overflows_before_the_limit_of_steps() {
    write source/Odd.java <<'END'
class Odd {
    static int product(int n) {
        if (n == 0)
            return 1;
        int next = n - 2, square = n * n, cube = square * n;
        return cube * product(next);
    }

    public static void main(String[] a) { product(5); }
}
END
    java -cp "$(compiled source)" Odd 2>plain || true
    assert_has plain java.lang.StackOverflowError
    run 1 run -q --json --time-limit 100 "$(compiled source)" main
    assert_json .thrown java.lang.StackOverflowError
}

test_recursion_goes_as_deep_as_without_recording() {
    write source/Down.java <<'END'
class Down {
    static long down(int n) { return n == 0 ? 0 : n + down(n - 1); }
    public static void main(String[] a) { System.out.print(down(9000)); }
}
END
    run 0 run -q --json --time-limit 100 "$(compiled source)" main
    # That is about all that the default stack holds, so whether it does is up to the JIT.
    assert_json .output "$(java -Xss2m -cp "$(compiled source)" Down)"
}

test_a_result_is_shown_as_it_is_at_the_end() {
    write source/Ends.java <<'END'
import java.math.BigInteger;
import java.util.*;

class Ends {
    static class Base { long wide = -1; }
    static class Box extends Base { int v = 1; char c = 'x'; boolean z; Box next; }

    static Box box() throws Exception {
        Box box = new Box();
        Thread other = new Thread(() -> { box.v = 9; box.next = new Box(); });
        other.start();
        other.join();
        return box;
    }

    static Object[] holders() {
        return new Object[] {new TreeMap<>(Map.of("b", 2, "a", 1)), new TreeSet<>(Set.of(2, 1)),
            List.of(3), Optional.of(4), BigInteger.TEN.pow(20)};
    }

    static void fails() { throw new IllegalStateException(null, new Error("root")); }
    static void leaves() { new Timer(); }
}
END
    local classes
    classes=$(compiled source)
    run 0 run -q --json "$classes" box
    assert_json .result \
        '{"wide":-1,"v":9,"c":"x","z":false,"next":{"wide":-1,"v":1,"c":"x","z":false,"next":null}}'
    run 0 run -q --json "$classes" holders
    assert_json .result '[[["a",1],["b",2]],[1,2],[3],[4],"100000000000000000000"]'
    run 0 run -q "$classes" holders
    assert_has out '{"a"=Integer(1), "b"=Integer(2)}'
    run 1 run -q "$classes" fails
    assert_has out 'threw IllegalStateException, caused by Error: root'
    run 0 run -q "$classes" leaves
    assert_has out 'left threads'
}

test_classes_without_an_initialiser_are_initialised_in_the_jvms_order() {
    write source/Order.java <<'END'
class Order {
    interface Plain {}
    interface Defaults { default void m() {} }
    static class A { static int count; }
    static class B extends A implements Plain, Defaults {}
    static class C { static int count; }
    static class D extends C {}
    public static void main(String[] a) { new B(); D.count++; }
}
END
    java -Xlog:class+init -cp "$(compiled source)" Order |
        grep -oP "Initializing '\KOrder[^']*" >expected
    run 0 run --json "$(compiled source)" main
    jq -r '.initialises[]?' out | assert_file expected
    assert_json 'select(.initialises) | .opcode' $'new\ngetstatic'
}

test_other_threads_run_unrecorded() {
    steps 0 Edge.threads
    assert_json 'select(.method == "twice" and .pc == 0 or has("result")) | .result // .locals' \
        $'[1]\n42'
}

test_classes_load_and_initialise_at_their_step() {
    steps 0 Edge.late
    assert_json 'select(.opcode == "getstatic") | [.loads[-1], .initialises]' '["Edge$Late",["Edge","Edge$Late"]]'
    assert_json 'select(.opcode == "putstatic") | [.method, .depth, .stack]' '["<clinit>",1,[42]]'
    steps 1 Edge.broken
    assert_json '.throws // empty' $'java.lang.ExceptionInInitializerError\njava.lang.ArithmeticException'
}

test_a_virtual_call_names_what_it_reached() {
    steps 0 Edge.size '{1}'
    assert_json '.reaches // empty' 'java.util.ArrayList#size:()I'
    steps 0 Dog.twice
    assert_has out '"reaches":"Calls$Dog#sound:()Ljava/lang/String;"'
}

test_an_array_is_followed_through_the_jdk() {
    run 0 run "$(fixture runs)" Edge.sorted 3 2 1
    assert_has out 'Edge.sorted({3, 2, 1})' 'returns {1, 2, 9}'
    steps 0 Edge.cycle
}

test_the_program_may_end_the_jvm() {
    ends 0 '[.output, .exit]' '["bye",0]' Edge.exit 0
    ends 1 '[.steps, .exit]' '[3,3]' Edge.halt
}

test_limits_keep_what_was_recorded() {
    ends 1 '[.stopped, .steps]' '["steps",1000]' Edge.spin --max-steps 1000
    ends 1 '[.stopped, (.output | length)]' '["output",1048576]' Edge.flood
    ends 1 .stopped time Edge.sleep --time-limit 1
}

test_standard_input_is_given_only_on_request() {
    gives nothing Edge.read <<<'typed'
    assert_has err 'read System.in' --stdin
    gives typed Edge.read --stdin - <<<'typed'
}

test_nothing_outlives_a_kill() {
    local classes pid deadline=$((SECONDS + 60))
    classes=$(fixture runs)
    mkdir temporary
    TMPDIR=$PWD/temporary "$CLASSVIEW" run --time-limit 100 "$classes" Edge.sleep &
    until pid=$(compgen -G 'asleep-*'); do
        ((SECONDS < deadline)) || fail "it never ran"
        sleep 0.05
    done
    kill -KILL $!
    while [[ $(ps -o stat= -p "${pid#*-}") == [!Z]* || $(ls -A temporary) ]]; do
        ((SECONDS < deadline)) || fail "the JVM or its folder is still there"
        sleep 0.05
    done
}

test_a_method_that_is_too_large_is_one_step() {
    {
        echo 'class Big { static int small(int n) { return n; } static int large(int n) {'
        printf 'n += n %% 7 + %s;\n' {1..2000}
        echo 'return small(n); } public static void main(String[] a) {'
        echo 'System.out.println(large(1)); } }'
    } | write source/Big.java
    run 0 run "$(compiled source)" main
    assert_has out 'Big.large runs as one step, as it is too large to record' 'Big.small(' \
        "> $(java -cp "$(compiled source)" Big)"
}

test_a_class_that_does_not_verify_gets_the_jvms_own_error() {
    local at
    cp "$(fixture runs)"/Edge*.class .
    # iconst_2, iload_0, imul, ireturn: the first becomes aconst_null.
    at=$(LC_ALL=C grep -obUaP '\x05\x1a\x68\xac' Edge.class | cut -d : -f 1)
    printf '\1' | dd of=Edge.class bs=1 seek="$at" conv=notrunc status=none
    run 1 run --json Edge.class twice 1
    assert_json .thrown java.lang.VerifyError
    assert_has out 'Edge.twice(I)I @2: imul'
}

test_a_signed_and_sealed_jar_runs() {
    write source/p/A.java <<'END'
package p;
public class A {
    static String f() {
        return B.g() + " " + A.class.getPackage().isSealed() + " " + A.class.getSigners().length;
    }
}
class B { static int g() { return 7; } }
END
    jar cfm a.jar <(echo 'Sealed: true') -C "$(compiled source)" p
    keytool -genkeypair -keystore keys -storepass secret -alias a -keyalg EC -dname CN=test &>/dev/null
    jarsigner -keystore keys -storepass secret a.jar a >/dev/null
    run 0 run --json a.jar f
    assert_json 'select(.method == "g" or has("result")) | .result // .opcode' $'bipush\nireturn\n7 true 1'
}

test_classes_run_from_wherever_they_were_opened() {
    write source/p/A.java <<<'package p; class A { static int f() { return B.g(); } }'
    write source/p/B.java <<<'package p; class B { static int g() { return 7; } }'
    mkdir -p boot/BOOT-INF/{classes/p,lib} library/p deep/er
    cp "$(compiled source)/p/A.class" boot/BOOT-INF/classes/p
    cp "$(compiled source)/p/B.class" library/p
    cp -r "$(compiled source)/p" deep/er
    make_jar boot/BOOT-INF/lib/b.jar library
    make_jar boot.jar boot
    for input in boot.jar deep/er/p/A.class deep/er/p deep; do
        run 0 run -q --json "$input" f
        assert_json '[.steps, .result]' '[4,7]'
    done
    run 0 run -q --json boot/BOOT-INF/classes f --class-path library
    assert_json '[.steps, .result]' '[2,7]'
}

test_a_class_of_the_jdk_may_be_the_input() {
    run 0 run --json java.util.Arrays binarySearch '{1, 3, 5}' 5
    assert_json '.result // empty' 2
    assert_has out '"method":"binarySearch0"'
    run 0 run -q --json java.lang.String indexOf l --new '"hello"'
    assert_json .result 2
}

run_tests
