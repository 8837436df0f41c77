#!/usr/bin/env bash
# dump: javap's listing, threaded over whole jars. What javap 17 and 25 print alike is compared with
# the javap at hand; where they differ, the expected lines are javap 25's.
# shellcheck source=../support/test.sh
source "$(dirname "$0")/../support/test.sh"
# shellcheck source=../support/javap.sh
source "$TESTS/support/javap.sh"

# same_as_javap DIRECTORY FLAG...
same_as_javap() {
    find "$1" -name '*.class' | sort >classes
    run_dump "${@:2}" <classes | comparable >out
    run_javap "${@:2}" <classes | comparable | assert_file out
}

# assert_lines TEXT...: `out` has each, apart from runs of spaces.
assert_lines() {
    tr -s ' ' <out >squeezed
    assert_has squeezed "$@"
}

# class_with_code WORD...: class A, whose method f has that code, and a method g after it.
class_with_code() {
    assemble A.class <<END
cafebabe 0000 u2:${VERSION:-61} pool ${ACCESS:-0021} class:A class:java/lang/Object 0000 0000 0002
0009 utf8:f 'utf8:()V' 0001 utf8:Code { 0001 0001 { $* } 0000 0000 }
0109 utf8:g 'utf8:()V' 0000
0000
END
}

test_the_full_listing_is_javaps() {
    same_as_javap "$(fixture zoo)" -v -p
}

test_other_flags_are_javaps() {
    local zoo
    zoo=$(fixture zoo)
    same_as_javap "$zoo"
    same_as_javap "$zoo" -private -constants -s
    same_as_javap "$zoo" -protected -c -l
    same_as_javap "$zoo" -public -verbose -constants
    same_as_javap "$zoo" -package -sysinfo -c
    same_as_javap "$(fixture modular)"
}

test_odd_names_are_quoted_and_escaped() {
    odd_classes .
    run 0 dump -v -p -constants Names.class
    assert_lines 'public class odd.Na-mes extends odd.Su per implements a b.C,odd.é' \
        '// "a/1b"' '// €uro' '// "😀"' '// "a\tb\nc"' "// \"a'b\":La'b;" '= Utf8 ?x?' \
        '// Method "[I".clone:()Ljava/lang/Object;' '<no name> mandated' \
        "static final char c = '\\ud800';" '= Double 2.0E23d' '= Float 1.4E-45f' \
        'f=[#' ',(byte) 300,(short) -70000]'
}

test_rare_instructions_and_attributes() {
    odd_classes .
    run 0 dump -v -p Rare.class Misplaced.class Old.class
    assert_lines '13: iinc_w 256, -256' '// Dynamic #0:d:J' 'lookupswitch { // 0' \
        '0, 1, 401, 1234567, 1ff // 0, 1, 1:01, 18641:359, statement, block' \
        'stack = [ uninitialized 0 ]' 'stack = [ this ]' 'locals = [ top, float, double ]' \
        '{start_pc=0, length=1, index=2; start_pc=1, length=4, index=3}, location=[INNER_TYPE, W' \
        'Custom: length = 0x20 (unknown attribute)' 'StackMap: length = 0xC (unknown attribute)' \
        ' throws E' ' line 1: 0' ' public void m(java.util.List<A>);'
}

test_the_narrowest_of_several_access_flags_counts() {
    odd_classes .
    run 0 dump Rare.class
    assert_has out 'public protected boolean z;'
    assert_lacks out ' all'
    run 0 dump -public Rare.class
    assert_lacks out 'boolean z'
}

test_a_module_in_full() {
    odd_classes .
    run 0 dump -v Module.class
    assert_lines 'open module odd.mod@1.0"x' ',9020 // "odd.mod" ACC_OPEN ACC_MANDATED ACC_SYNTH' \
        ',1060 // a ACC_TRANSITIVE ACC_STATIC_PHASE ACC_SYNTHETIC' '// ... to "b-c"' \
        '// p/q/S with ... 2' 'hash: [01abcdef]' '// linux-amd64' ' f // DO_NOT_RESOLVE_BY_DEFAULT'
}

test_a_jar_is_its_classes_in_order_at_any_jobs() {
    make_jar zoo.jar "$(fixture zoo)"
    find "$(fixture zoo)" -name '*.class' | LC_ALL=C sort | run_dump -c -p >expected
    run 0 dump -c -p --jobs 4 zoo.jar
    assert_file out <expected
    run 0 dump -v zoo.jar --class zoo.Constants
    assert_has out 'Classfile zoo.jar!/zoo/Constants.class'
    assert_matches out '^  Last modified [A-Z][a-z]{2} [0-9]+, [0-9]{4}; size [0-9]+ bytes$'
}

test_with_no_command_a_pipe_gets_the_listing() {
    run 0 -c "$(fixture hello)/Hello.class"
    classview dump -c "$(fixture hello)/Hello.class" | assert_file out
    assert_has out 'public class Hello {' 'invokevirtual'
}

test_colour_changes_nothing_else() {
    run 0 dump -v -p --color=always "$(fixture zoo)/zoo/Opcodes.class"
    assert_has out $'\e[0;1minvokestatic'
    sed 's/\x1b\[[0-9;]*m//g; s/ *$//' out >plain
    classview dump -v -p "$(fixture zoo)/zoo/Opcodes.class" | assert_file plain
}

test_text_from_the_file_cannot_command_a_terminal() {
    assemble A.class <<'END'
cafebabe 0000 u2:61 pool 0021 'class:A\033c' class:java/lang/Object 0000 0000 0000
0003 utf8:SourceFile { 'utf8:\007\342\200\256' } utf8:SourceDebugExtension { 1b 5d c29b }
utf8:RuntimeVisibleAnnotations { 0001 'utf8:LB;' 0001 utf8:c 43 int:27 }
END
    run 0 dump -v A.class
    assert_lacks out $'\e' $'\a' $'\xc2\x9b'
    assert_has out 'class A\u001bc' '\u001b]\u009b' "c='\\u001b'"
    run 0 dump -v --color=always A.class
    assert_lacks out $'\xe2\x80\xae'
}

test_damage_is_shown_in_place_and_the_rest_follows() {
    class_with_code 00 fe b8 0999 b1
    run 1 dump -c A.class
    grep -v '^$' out | sed 's|at 0x.*: expected|expected|' | tr -s ' ' >shown
    assert_file shown <<'END'
public class A {
 public static void f();
 Code:
 0: nop
Error: f › Code › code.unreadable expected an opcode at pc 1, found the undefined 0xFE
 2: invokestatic #2457 // <bad #2457>
Error: f@2.index expected an index of kind Methodref or InterfaceMethodref, found #2457 (past the end of the pool)
 5: return
 public static native void g();
}
END
    assert_has err 'A.class: damaged at 0x'
}

test_a_file_cut_anywhere_shows_what_there_is() {
    local class size
    class=$(fixture zoo)/zoo/Annotated.class
    mkdir cut
    for ((size = $(wc -c <"$class") - 1; size > 4; size -= 7)); do
        head -c $size "$class" >cut/$size.class
    done
    run 1 dump -v -p cut
    assert_equal "$(grep -c '^Classfile' out)" "$(wc -l <err)"
    (($(grep -c '^Error: ' out) >= $(wc -l <err))) || fail "a cut file shows no error"
    assert_has out 'Constant pool:' 'RuntimeVisibleAnnotations:'
}

test_unknown_flags_and_newer_versions_are_listed() {
    VERSION=99 ACCESS=0023 class_with_code b1
    run 0 dump -v A.class
    assert_has out 'major version: 99' 'flags: (0x0023) ACC_PUBLIC, 0x0002, ACC_SUPER' '0: return'
}

test_a_listing_stops_at_its_limit() {
    class_with_code "quiet:string:$(printf '%060000d' 0)" '1209*9000' b1
    status=0
    classview dump -c A.class 2>err | tail -n 1 >out || status=$?
    assert_equal $status 1
    assert_has out 'Error: the listing stops at 64 MB'
    assert_has err 'limit of 64 MB'
}

test_wrong_calls() {
    run 2 dump --json --demo
    assert_has err 'tree --json'
    run 2 dump -public -p --demo
    assert_has err 'only one of'
    run 0 dump -l --demo
    assert_has err 'only with -c'
}

# As javap 17 lists them; javap 25 has no operands, and calls both entries Unknown.
test_subroutines_and_modules_are_listed_whole() {
    assemble A.class <<'END'
cafebabe 0000 u2:49 pool quiet:module:m quiet:package:p 0021 class:A class:java/lang/Object 0000 0000
0001 0009 utf8:f 'utf8:()V' 0001 utf8:Code { 0001 0002 { a8 0004 b1 4c a9 01 } 0000 0000 } 0000
END
    "$CLASSVIEW" dump -v A.class 2>/dev/null | tr -s ' ' >out || true
    assert_has out '0: jsr 4' '5: ret 1' '#2 = Module #1 // m' '#4 = Package #3 // p'
}

run_tests
