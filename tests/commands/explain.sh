#!/usr/bin/env bash
# classview explain. The expected sums and readings are worked out from the JVM specification.
# shellcheck source=../support/test.sh
source "$(dirname "$0")/../support/test.sh"

# with_constant WORD: a class whose #1 is that assembler entry.
with_constant() {
    assemble A.class <<<"cafebabe 0000 u2:61 pool quiet:$1 0021 class:A class:java/lang/Object 00*8"
}

test_the_header() {
    run 0 explain --demo 0x7
    assert_has out 'major_version · u2 at 0x0006 · 00 3D = 61 = Java 17 · JVMS 4.1' \
        'Java 16 and older cannot load'
    run 0 explain --demo constant_pool_count
    assert_has out '109 − 1 = 108 slots' '107 entries'
    run 0 explain --demo access_flags
    assert_has out '0000 0000 0010 0001' '0x0001 ACC_PUBLIC' '0x0020 ACC_SUPER'
}

test_a_branch_is_a_sum() {
    run 0 explain --demo sum@4
    assert_has out '4 + 19 = 23' 'JVMS 6.5'
    run 0 explain --demo ' sum @ 21 '
    assert_has out 's2 at' 'FF EE = -18' '20 − 18 = 2'
}

test_a_reference_is_resolved_and_its_descriptor_taken_apart() {
    run 0 explain --demo '#29'
    assert_has out '├─ #30 Class → #32 Utf8 "java/io/PrintStream"' '└─ #31 NameAndType' \
        'JVMS 4.4.2' \
        '#29 is used by: main@5, main@59'
    assert_matches out 'Ljava/lang/String; +takes java.lang.String'
    assert_matches out 'V +returns void'
}

test_characters_and_numbers_show_their_encoding() {
    with_constant "'utf8:a\\303\\251\\300\\200\\355\\240\\275\\355\\270\\200'"
    run 0 explain A.class 0xd
    assert_has out '4 characters in 11 bytes' 'C3 A9 = U+00E9' '(110)00011 (10)101001'
    run 0 explain A.class 0x11
    assert_has out 'C0 80 = U+0000'
    run 0 explain A.class 0x12
    assert_has out 'U+1F600' 'D83D and DE00'
    with_constant float:-6.5
    run 0 explain A.class '#1'
    assert_has out 'Sign 1, exponent 129 − 127 = 2, fraction 0x500000: -6.5f'
}

test_a_frame_shows_its_real_offset() {
    assemble A.class <<'END'
cafebabe 0000 u2:61 pool 0021 class:A class:java/lang/Object 0000 0000
0001 0009 utf8:f 'utf8:()V' 0001 utf8:Code { 0000 0000 { 00*9 b1 } 0000
0001 utf8:StackMapTable { 0002 02 04 } } 0000
END
    run 0 explain A.class $(($(wc -c <A.class) - 3))
    assert_has out '2 + 4 + 1 = 7' 'JVMS 4.7.4' 'since Java 6'
}

# shellcheck disable=SC2016
test_lambdas_are_known_by_each_compilers_names() {
    write src/L.java <<<'class L { Runnable f() { return () -> {}; } }'
    cp "$(compiled src)/L.class" .
    local name
    for name in 'f$lambda$0' '$anonfun$f$1' 'f$$anonfun$1'; do
        run 0 edit L.class -o Renamed.class --force --rename-member 'L#lambda$f$0' "$name"
        run 0 explain Renamed.class f@0
        assert_has out 'A lambda' "$name"
    done
}

test_invokedynamic_is_made_plain() {
    # shellcheck disable=SC2016
    local body='lambda$main$0'
    run 0 explain --demo main@8
    assert_has out 'A lambda' IntUnaryOperator "$body" 'since Java 7' 'bootstrap method 0'
    run 0 explain --demo main@54
    assert_has out '"Twice the sum up to {int} is {int}"'
    write src/Pair.java <<'END'
record Pair(int left, String right) {
    static int kind(Object o) { return switch (o) { case String s -> 1; case Pair p -> 2; default -> 3; }; }
    static Runnable collect() { return System::gc; }
}
END
    local classes release
    release=$(javac -version 2>&1 | grep -oE '[0-9]+' | head -n 1)
    classes=$(compiled src --enable-preview --release "$release")
    run 0 explain "$classes" toString@1
    assert_has out "A record's toString()" 'components: left, right.'
    run 0 explain "$classes" collect@0
    assert_has out 'A method reference' System::gc
    run 0 explain "$classes" "kind@$(javap -c -p "$classes/Pair.class" |
        awk '/typeSwitch/ { print $1 + 0 }')"
    assert_has out 'A pattern switch' 'String, Pair'
}

test_the_value_class_preview() {
    local rest="pool 0021 class:A class:java/lang/Object 0000 0001 0810 utf8:x utf8:I 0000 0000
        0001 utf8:LoadableDescriptors { 0001 'utf8:LV;' }"
    assemble A.class <<<"cafebabe ffff u2:72 $rest"
    run 0 explain A.class access_flags
    assert_has out ACC_IDENTITY
    run 0 explain A.class "$(classview explain --json A.class x | jq .offset)"
    assert_has out ACC_STRICT_INIT
    run 0 explain A.class LoadableDescriptors
    assert_has out '"LV;"' 'since Java 28'
    assemble A.class <<<"cafebabe 0000 u2:72 $rest"
    run 0 explain A.class access_flags
    assert_has out ACC_SUPER
}

test_json() {
    run 0 explain --demo --json 4
    assert_json '[.class, .name, .offset, .length]' '["Demo","minor_version",4,2]'
    assert_json '.text | contains("preview")' true
}

test_wrong_places_and_inputs_are_named() {
    run 2 explain --demo
    assert_has err quotes
    run 2 explain --demo '#0'
    assert_has err 'runs from #1 to #108'
    run 2 explain --demo 0xffff
    assert_has err 'past the end'
    run 2 explain --demo nosuch@1
    assert_has err 'no method nosuch'
    run 2 explain "$(fixture zoo)" magic
    assert_has err --class
    run 0 explain "$(fixture zoo)" --class zoo.Opcodes magic
    assemble A.class <<<"cafebabe 0000 u2:61 pool 0421 class:A class:java/lang/Object 0000 0000
        0002 0401 utf8:f 'utf8:()V' 0000 0401 utf8:f 'utf8:(I)V' 0000 0000"
    run 2 explain A.class f
    assert_has err 'f:()V, f:(I)V'
    run 0 explain A.class 'f(I)'
    assert_has out 'void f(int)'
}

test_damage_is_explained_and_reported() {
    with_constant raw:07ffff
    run 1 explain A.class '#1'
    assert_has out 'Problem at 0x000B' '#65535'
    assert_has err A.class
}

test_an_instruction_says_once_what_it_pops_and_in_which_order() {
    run 0 explain --demo sum@13
    assert_equal "$(grep -c Pops out)" 1
    run 0 explain --demo sum@4
    assert_has out 'b from the top and then a, and jumps if a > b'
}

# explain_first METHOD PATTERN: the first instruction of Sugar's method that javap shows so.
explain_first() {
    run 0 explain "$classes/Sugar.class" "$1@$(javap -c "$classes/Sugar.class" |
        awk -v method=" $1[(]" -v pattern="$2" \
            '$0 ~ method { seen = 1 } seen == 1 && $0 ~ pattern { print $1 + 0; seen++ }')"
}

test_constructs_without_an_instruction_are_named() {
    write src/Sugar.java <<'END'
class Sugar {
    static int shared(String s) { switch (s) { case "Aa": return 1; case "BB": return 2; } return 0; }
    static int wide(String s) { switch (s) { case "\ud83d\ude00": return 1; } return 0; }
    static int number(int n, String s) { switch (n) { case 5: if (s.equals("a")) return 1; } return 0; }
    static int state(Thread.State s) { switch (s) { case NEW: return 1; } return 0; }
    static void guard() { try { System.gc(); } finally { Thread.yield(); } }
    static Object box(int n) { assert n > 0; return n; }
    static Object parse(String s) { return Integer.valueOf(s); }
}
END
    local classes
    classes=$(compiled src)
    explain_first shared lookupswitch
    assert_has out '2112 is that of "BB" "Aa".'
    explain_first wide lookupswitch
    assert_has out "$((0xD83D * 31 + 0xDE00)) is that of"
    explain_first number lookupswitch
    assert_lacks out hashCode
    explain_first state SwitchMap
    assert_has out 'A switch on an enum'
    explain_first guard astore
    assert_has out 'from pc 0 to just before 3 throws anything, it goes on at 9' finally
    explain_first box getstatic
    assert_has out 'An assert'
    explain_first box valueOf
    assert_has out Boxing
    explain_first parse valueOf
    assert_lacks out Boxing
    run 0 explain --demo parse@5
    assert_has out 'throws NumberFormatException, it goes on at 5'
    assert_lacks out finally
}

test_a_frame_type_shows_how_many_locals_change() {
    assemble A.class <<'END'
cafebabe 0000 u2:61 pool 0021 class:A class:java/lang/Object 0000 0000
0001 0009 utf8:f 'utf8:()V' 0001 utf8:Code { 0000 0002 { 03 3b 03 3c 00 00 b1 } 0000
0001 utf8:StackMapTable { 0002 fd 0004 01 01 fa 0000 } } 0000
END
    run 0 explain A.class $(($(wc -c <A.class) - 10))
    assert_has out '253 − 251 = 2 locals added'
    run 0 explain A.class $(($(wc -c <A.class) - 5))
    assert_has out '251 − 250 = 1 local dropped'
}

test_an_explanation_is_true_of_the_place_at_hand() {
    write src/A.java <<'END'
class A {
    int n;
    static Object alone(Object other) { return other; }
    Object own() { return this; }
    Object make() { return new A(); }
    int count() { return n++; }
    void guard() { try { own(); } catch (ArithmeticException | ClassCastException e) {} }
}
END
    local class
    class=$(compiled src)/A.class
    run 0 explain "$class" alone@0
    assert_lacks out '"this"'
    run 0 explain "$class" own@0
    assert_has out '"this"'
    run 0 explain "$class" make@3
    assert_has out '"new"'
    run 0 explain "$class" count@1
    assert_lacks out '"new"'
    run 0 explain "$class" guard@8
    tr '\n' ' ' <out >joined
    assert_has joined 'ArithmeticException or ClassCastException' multi-catch
    assemble Old.class <<<'cafebabe 0000 u2:48 pool 0021 class:Old class:java/lang/Object 00*8'
    run 0 explain Old.class major_version
    assert_has out 'Java 1.4'
    assert_lacks out ' 44'
}

run_tests
