#!/usr/bin/env bash
# Editing instructions and methods in the explorer, which is threaded when it calls javac. What is
# saved is run on a JVM.
# shellcheck source=../support/screen.sh
source "$(dirname "$0")/../support/screen.sh"

# open_calc [RELEASE]: opens Calc in calc.jar, which prints "9 big 3 red 4" as it is.
open_calc() {
    write src/Calc.java <<'END'
import java.util.concurrent.TimeUnit;
import java.util.function.IntSupplier;

public class Calc {
    private static int secret = 3;

    static class Box {
        private int first = 1, second = 4;
    }

    static int add(int a, int b) {
        return a + b;
    }

    static String size(int n) {
        return n > 5 ? "big" : "small";
    }

    static int later() {
        return new IntSupplier() {
            public int getAsInt() {
                return secret;
            }
        }.getAsInt();
    }

    static String colour(TimeUnit unit) {
        switch (unit) {
        case DAYS:
            return "red";
        default:
            return "grey";
        }
    }

    static int unbox(Box box) {
        return box.first * box.second;
    }

    public static void main(String[] args) {
        System.out.println(add(7, 2) + " " + size(9) + " " + later() + " " + colour(TimeUnit.DAYS)
                + " " + unbox(new Box()));
    }
}
END
    jar cf calc.jar -C "$(compiled src -g --release "${1:-17}")" .
    EDITOR=$PWD/editor VISUAL='' screen_start 100 36 calc.jar
    screen_wait quit
    screen_go Calc
}

answer() {
    screen_keys "$1"
    screen_type "$2"
    screen_keys Enter
}

# editor_runs SED...: the editor's turns, each a script for sed. Turn N leaves what it saw in seenN.
editor_runs() {
    printf '%s\n' "$@" >turns
    write editor <<END
#!/usr/bin/env bash
turn=\$((\$(find '$PWD' -maxdepth 1 -name 'seen*' | wc -l) + 1))
cp "\$1" "$PWD/seen\$turn"
sed -i -e "\$(sed -n "\${turn}p" '$PWD/turns')" "\$1"
END
    chmod +x editor
}

assert_saved_prints() {
    screen_go 'w! new.jar'
    screen_wait 'Wrote new.jar'
    assert_equal "$(java -Xverify:all -cp new.jar Calc)" "$1"
}

test_an_instruction_is_changed_by_name_in_every_view_and_undone() {
    open_calc
    screen_go add@2
    screen_keys e
    screen_wait '2: iadd' 'isub' 'int a, int b → int'
    screen_type isub
    screen_keys Enter
    screen_wait_match '2:\*isub'
    screen_wait_match '\*.?64'
    screen_keys 5
    screen_wait 'return a - b;'
    assert_saved_prints '5 big 3 red 4'
    assert_equal "$(cmp -l <(unzip -p calc.jar Calc.class) <(unzip -p new.jar Calc.class) | wc -l)" 1
    screen_keys u
    screen_wait 'return a + b;'
}

test_mnemonics_locals_and_members_are_completed() {
    open_calc
    screen_go add@2
    screen_keys A
    screen_type invokest
    screen_keys Tab
    screen_type Math.negateE
    screen_wait 'java/lang/Math.negateExact:(I)I'
    screen_keys Tab Enter
    screen_wait 'Math.negateExact(int)'
    screen_go add@1
    screen_keys e
    screen_type 'iload '
    screen_wait 'slot 0, int' 'slot 1, int'
    screen_keys Down Up Enter
    screen_wait_match '1:\*iload_0 a'
    assert_saved_prints '-14 big 3 red 4'
}

test_a_mistyped_instruction_is_kept_with_a_suggestion() {
    open_calc
    screen_go add@2
    answer e imull
    screen_wait 'there is no instruction imull; did you mean imul?' '2: imull'
    screen_keys BSpace Enter
    screen_go add@1
    answer e 100000
    screen_wait 'ldc'
    assert_saved_prints '700000 big 3 red 4'
}

test_a_branch_is_inverted_and_jumps_follow_inserted_code() {
    open_calc
    screen_go size@2
    screen_keys '~'
    screen_wait 'if_icmpgt 10'
    screen_go size@5
    answer I nop
    screen_wait 'if_icmpgt 11' 'goto 13'
    assert_saved_prints '9 small 3 red 4'
    screen_go size@0
    screen_keys '~'
    screen_wait 'Only a branch can be inverted'
}

test_a_class_is_broken_on_purpose_and_saving_it_asks() {
    open_calc
    screen_go add@1
    screen_keys X
    screen_wait 'a JVM would refuse it' 'expected an int on the stack, found it empty'
    screen_go 'w broken.jar'
    screen_wait 'Calc.class would throw VerifyError. Save it anyway?'
    screen_keys y
    screen_wait 'Wrote broken.jar'
    java -cp broken.jar Calc >printed 2>&1 || true
    assert_has printed 'Operand stack underflow'
    screen_keys X
    screen_wait_gone 'VerifyError'
    assert_saved_prints '7 big 3 red 4'
}

test_an_early_return_keeps_the_code_after_it() {
    open_calc
    screen_go size@0
    answer I 'ldc "any"'
    answer A areturn
    screen_wait '"any"' '"small"' 'Changed in memory only'
    assert_saved_prints '9 any 3 red 4'
}

test_a_mistake_leads_back_to_the_editor_with_the_text_kept() {
    editor_runs 's/iadd/imull \/\/ mine/' 's/imull/fmul/' '' 's/fmul/imul/'
    open_calc
    screen_go add@2
    screen_keys c
    screen_wait 'did you mean imul?' 'Back to the editor? (y/n)'
    assert_has seen1 '.method static Calc.add:(II)I'
    screen_keys Enter
    screen_wait 'expected a float on the stack, found an int' 'k to keep it broken'
    assert_has <(grep -A1 'imull // mine' seen2) 'did you mean imul?'
    screen_keys Escape
    screen_wait 'Nothing has changed'
    screen_keys c
    screen_wait 'k to keep it broken'
    assert_has seen3 'fmul // mine'
    screen_keys y
    screen_wait 'Changed in memory only'
    assert_saved_prints '14 big 3 red 4'
}

test_text_that_does_not_verify_can_be_kept() {
    editor_runs 's/iadd/fadd/'
    open_calc
    screen_go add@2
    screen_keys c
    screen_wait 'k to keep it broken'
    screen_keys k
    screen_wait 'a JVM would refuse it' 'fadd'
}

test_an_editor_that_fails_changes_nothing() {
    open_calc
    screen_go add@2
    screen_keys c
    screen_wait "The editor '" 'failed'
    screen_keys q
    screen_wait_exit 0
}

test_a_method_is_edited_as_java() {
    editor_runs 's/a + b/twice(a) + c/; $ i static int twice(int n) { IntSupplier s = () -> 2 * n; return s.getAsInt(); }' \
        's/+ c/+ b/'
    open_calc
    screen_go add@2
    screen_keys 5
    screen_wait 'return a + b;'
    screen_keys c
    screen_wait 'Line 2: return twice(a) + c;' 'cannot find symbol'
    assert_equal "$(head -n 1 seen1)" 'static int add(int a, int b) {'
    screen_keys y
    screen_wait 'return twice(a) + b;'
    assert_saved_prints '16 big 3 red 4'
}

edit_java() {
    screen_go "$1@0"
    screen_keys 5
    screen_wait "$2"
    screen_keys c
    screen_wait "$3"
}

check_what_a_compiler_adds() {
    editor_runs 's/return \(Calc.\)\?secret/& + 10/' 's/"red"/"pink"/' 's/box.first \* //; s/second/& + 1/'
    open_calc "$1"
    edit_java later 'secret;' 'secret + 10;'
    edit_java colour '"red"' '"pink"'
    edit_java unbox 'box.first' 'box.second + 1'
    assert_saved_prints '9 big 13 pink 5'
    screen_keys u u u
    screen_wait_gone edited
}

test_anonymous_classes_enum_switches_and_nests_follow_an_edit_of_java() {
    check_what_a_compiler_adds 17
}

test_the_same_with_the_accessors_of_java_8() {
    check_what_a_compiler_adds 8
}

test_a_method_with_a_lambda_is_edited_as_java_twice() {
    editor_runs 's/a + b/((IntSupplier) () -> a * b).getAsInt()/' 's/a \* b/a - b/' 's/a - b/a \/ b/'
    open_calc
    edit_java add 'a + b' 'a * b'
    edit_java add 'a * b' 'a - b'
    edit_java add 'a - b' 'a / b'
    assert_saved_prints '3 big 3 red 4'
    assert_equal "$(javap -p -cp new.jar Calc | grep -c 'lambda\$')" 1
    classview check new.jar
}

test_java_that_needs_a_new_class_is_refused() {
    editor_runs 's/a + b/new Object() { int n = 1; }.n/'
    open_calc
    edit_java add 'a + b' 'this needs a new class'
}

run_tests
