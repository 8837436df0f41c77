#!/usr/bin/env bash
# disassemble, and the text that edit --assemble takes. Each runs threaded.
# shellcheck disable=SC2016 # Names of nested classes hold a $.
# shellcheck source=../support/patching.sh
source "$(dirname "$0")/../support/patching.sh"

TEXTS=$TESTS/fixtures/assembler

# What the comments of a text say that it gives.
promised() {
    sed -nE 's,.*(//|/\*) (gives|prints) ,,p' "$1"
}

# mistake MESSAGE LINE...: the lines, under a heading unless they have one, get that message.
mistake() {
    { [[ $2 == .method* ]] || echo '.method Run.add'; } >bad.txt
    printf '%s\n' "${@:2}" >>bad.txt
    run 2 edit app.jar -o refused.jar --assemble bad.txt
    assert_has err "bad.txt:$1"
    [[ ! -e refused.jar ]] || fail "a copy was written"
}

test_each_example_of_the_manual() {
    local example
    app bare
    sed -e 's/^\\&//; s/\\-/-/g; s/\\(aq/'\''/g; s/\\e/\\/g' "$TOP/man/classview-assembler.5" |
        awk '/^\.EE/ { file = "" } file { print >file } /^\.EX/ { file = "example-" ++count }'
    cp example-1 hello.txt
    assert_equal "$(PATH=$BUILD:$PATH bash -e example-2 | tail -n 1)" "$(promised hello.txt)"
    rm example-[12]
    for example in example-*; do
        assembled --add-class Hello <"$example"
        prints Run Hello <<<"run $(promised "$example")"
    done
}

test_each_kind_of_constant() {
    app bare
    assembled --add-class Demo <"$TEXTS/constants.txt"
    ran Run Demo
    cut -d ' ' -f 2- printed >values
    promised patch.txt | assert_file values
    mv new.jar app.jar
    round_trip
}

# Plain text is passed over in blocks, so each mark is tried at each place in one.
test_comments_after_any_length_of_code() {
    local blanks mark
    app bare
    {
        printf '%s\n' '.method static int Demo.count()' 'push 0'
        for mark in '; not code' '# not code' '// not code' '/* not code */' $'\t' $'\xC2\xA0'; do
            for blanks in {1..70}; do printf "push 1%${blanks}s%s\niadd\n" '' "$mark"; done
        done
        echo ireturn
    } | assembled --add-class Demo
    prints Run Demo <<<'count 420'
}

test_each_directive() {
    app bare
    assembled --add-class Demo <"$TEXTS/directives.txt"
    ran Run Demo
    assert_has printed 'handlers 1' 'jasmin 0' 'at line 71' 'switches 1'
    listed Demo
    assert_has listing 'T described(T...) throws java.io.IOException, java.lang.InterruptedException' \
        'Deprecated: true' 'values final' 'all=[1,2l,LKind;.BIG,class V,@In]' 'parameter 0:' \
        '0 9 0 values [TT;' '4 5 1 first Ljava/lang/Object;' 'CAST, offset=5' 'line 12: 4'
    mv new.jar app.jar
    round_trip
}

test_a_method_keeps_what_the_text_does_not_name() {
    app bare
    assembled --add-class Demo <"$TEXTS/directives.txt"
    mv new.jar app.jar
    assembled <<<$'.method Demo.described\n.remove Exceptions\npush null\nareturn'
    listed Demo
    assert_has listing 'public static <T extends java.lang.Object> T described(T...);' 'values final'
    assert_lacks listing 'LocalVariableTable:' 'CAST'
}

# javap names each instruction of the result, so none is lost on the way.
test_every_instruction() {
    app opcodes
    round_trip
    assert_equal "$(jvm -cp new.jar Opcodes)" "$(jvm -cp app.jar Opcodes)"
    listed Opcodes
    sed -nE 's/^ [0-9]+: ([a-z][a-z0-9_]*).*/\1/p' listing | sort -u >used
    # All 202 but nop, swap, ldc_w, wide, goto_w and the three of subroutines, which encoder.sh has.
    assert_equal "$(wc -l <used)" 194
}

test_mistakes_in_instructions() {
    app bare
    mistake '4:3: there is no instruction isbu; did you mean isub?' iload_0 iload_1 '  isbu'
    mistake '2:1: there is no instruction iload_5; write iload 5' iload_5
    mistake '2:1: there is no instruction iconst; push takes any constant' 'iconst 5'
    mistake '2:8: no semicolon' 'iload_0;'
    mistake '2:9: expected the end of the line, as iload_0 takes no operand' 'iload_0 iload_1'
    mistake '2:8: expected an int, found 3000000000' 'bipush 3000000000'
    mistake '2:5: the closing " is missing' 'ldc "open'
    mistake '2:5: expected one char between single quotes' "ldc 'ab'"
    mistake '2:6: expected a constant; a text is "hello"' 'push hello'
    mistake '2:14: expected a member, such as' 'invokestatic #7'
    mistake '2:22: there is a case for 1 already' 'lookupswitch { 1: a, 1: a, default: a }'
    mistake '2:1: a switch needs a line such as default' 'tableswitch { 1: a }'
    mistake '2:1: this comment has no closing */' '/* open'
    mistake '2:1: there is no directive .stack; stack maps' '.stack same'
    mistake '2:38: (I)Ljava.lang.Integer; is malformed: expected a / between' \
        'invokestatic Integer.valueOf:(I)Ljava.lang.Integer;'
    mistake '2:12: there is no instruction' '/* éééé */ nope'
}

test_mistakes_in_names() {
    app bare
    mistake '2:11: Run has no field cuont; did you mean count?' 'getstatic cuont'
    mistake '2:10: count is static; write getstatic' 'getfield count'
    mistake '2:14: there is no class Mth; did you mean java.lang.Math?' 'invokestatic Mth.abs(int)'
    mistake '2:14: which abs is meant?' 'invokestatic Math.abs'
    mistake '2:14: java.lang.Math has no abs of those types; it has' 'invokestatic Math.abs:(I)J'
    mistake '2:15: run belongs to an interface; write invokeinterface' 'invokevirtual Runnable.run'
    mistake '2:6: this method has no label ned; did you mean end?' 'goto ned' 'end: return'
    mistake '3:1: the label a is on line 2 already' 'a: nop' 'a: nop'
    mistake '2:1: no instruction follows the label' 'goto end' 'end:'
    mistake '2:7: there is no variable a; name it among' 'iload a'
    mistake '2:7: a static method has no this' 'aload this'
    mistake '3:8: sum has another type; write lstore' '.var sum long' 'istore sum'
    mistake '2:1: the name comes before the type' '.var int sum'
    mistake '2:1: this variable ends before it starts' '.var v I from b to a' 'a: nop' 'b: nop'
    mistake '2:1: java/lang/String is not a Throwable' '.catch String from a to b using c'
    mistake '2:1: no instruction lies between' '.catch any from a to a using a' 'a: athrow'
}

test_mistakes_in_headings() {
    app bare
    mistake '1:9: the input has no class Rnu; did you mean Run?' '.method Rnu.add'
    mistake '1:1: the input has no class a/New; --add-class makes one' '.method a/New.f:()V' return
    mistake '1:9: Run has no method other; a new one needs its result' '.method Run.other'
    mistake '1:9: pubic is not a modifier of a method; did you mean public?' \
        '.method pubic static void Run.f()'
    mistake "1:9: 'a/b'" '.method Run."a/b":()V'
    mistake '1:20: only a method' '.method void Run.f(void x)'
    mistake '1:27: args[] cannot name a variable; the brackets' '.method void Run.f(String args[])'
    mistake "1:9: a constructor's name is <init>" '.method Run.Run(int x)'
    mistake '2:12: nonsense is malformed' '.signature nonsense'
    mistake '1:22: a method needs no braces' '.method void Run.f() {'
    mistake '1:1: this method has no instructions' '.method Run.add'
    mistake '3:1: this method is on line 1 already' '.method Run.add' nop '.method Run.add:(II)I'
}

test_the_verifiers_finding_is_on_its_line() {
    app bare
    mistake '4:1: expected an int on the stack, found java.lang.String, from the ldc on line 2' \
        'ldc "x"' '' ireturn
    mistake '2:1: expected a return, a throw or a jump where the code ends' iload_0
    mistake '5:4: expected one stack depth on every path' iload_0 'ifeq a' iconst_1 'a: ireturn'
    mistake '2:1: expected a call of super() or this()' '.method Run.<init>()' return
    mistake '3:1: expected java.lang.String' '.method static String Run.f(Object o)' 'aload o' areturn
    assert_has err checkcast
}

test_files_as_people_save_them() {
    local file
    app bare
    assembled --add-class Demo <"$TEXTS/constants.txt"
    mv new.jar clean.jar
    { printf '\xEF\xBB\xBF' && sed 's/$/\r/; s/^    /\t/' patch.txt; } >windows
    iconv -f UTF-8 -t UTF-16 windows >wide
    tr '\n' '\r' <patch.txt >mac
    sed 's/^  /\xC2\xA0/' patch.txt | head -c -1 >pasted
    for file in windows wide mac pasted; do
        edited --add-class Demo --assemble $file
        run 0 diff --debug clean.jar new.jar
    done
    edited --add-class Demo --assemble - <patch.txt
}

test_odd_names() {
    app bare
    assembled --add-class from --add-class 'pé.Ü' --add-field 'static int interface' --class from <<'END'
.method static "from".to:()I
    invokestatic "a \"b\", {c} #d"
    invokestatic pé/Ü.größe
    iadd
    invokestatic interface
    iadd
    getstatic interface
    iadd
    ireturn
.method static "from"."a \"b\", {c} #d":()I
    .var 0 "1 (x)" I
    .var default I
    push 1
    istore "1 (x)"
    iload 0
    ireturn
.method public static int pé.Ü.größe()
    push 20
    ireturn
.method static int "from".interface()
    push 300
    ireturn
END
    ran Run from
    assert_has printed 'to 321' 'a "b", {c} #d 1'
    mv new.jar app.jar
    round_trip
}

test_a_class_file_and_one_method() {
    cp "$(sources bare)/Run.class" .
    run 0 disassemble Run.class -m add
    assert_file out <<'END'
.method static Run.add:(II)I
    .var 0 a I
    .var 1 b I
    .line 31
    iload_0
    iload_1
    iadd
    ireturn

END
    sed 's/iadd/isub/' out >patch.txt
    run 0 edit Run.class -o New.class --assemble patch.txt
    # Nothing but that opcode changes: 0x60 to 0x64, in octal.
    assert_equal "$(cmp -l Run.class New.class | awk '{ print $2, $3 }')" '140 144'
    run 0 disassemble Run.class -m add --json
    assert_json '[.class, .method, .descriptor, .problem]' '["Run","add","(II)I",null]'
    assert_json '.text | test("iadd")' true
    run 0 disassemble Run.class -m absent
    assert_empty out
    assert_has err 'no method matches --method'
    # Java's heading may take the place of the printed one.
    sed -i '1c .method static int Run.add(int a, int b)' patch.txt
    run 0 edit Run.class -o Same.class --assemble patch.txt
    cmp New.class Same.class
    run 2 edit Run.class -o patch.txt --force --assemble patch.txt
    assert_has patch.txt isub
}

test_each_release_of_a_multi_release_jar() {
    mkdir -p files/META-INF/versions/11
    cp "$(sources bare --release 8)/Run.class" files
    cp "$(sources bare --release 11)/Run.class" files/META-INF/versions/11
    echo 'Multi-Release: true' >manifest
    jar -c -f app.jar -m manifest -C files .
    round_trip
    assert_has all.txt '.method static Run.add:(II)I release 11'
    assembled <<<$'.method static int Run.which()\npush 8\nireturn'
    assert_has err 'this variant is left as it is'
    printf '.method static int Run.which()%s\npush %d\nireturn\n' '' 8 ' release 11' 11 | assembled
    prints Run Run <<<'which 11'
    assert_equal "$(jvm -Djdk.util.jar.version=9 -cp new.jar Run Run)" 'which 8'
    mistake '1:1: the input has no class Run that this heading is for' \
        '.method Run.add release 12' iload_0 ireturn
}

test_what_new_code_or_a_new_heading_breaks_is_reported() {
    echo 'public class A { static int one() { return 1; } }' | write src/A.java
    echo 'public class B { private static int two() { return A.one(); } }' | write src/B.java
    make_jar app.jar "$(compiled src)"
    printf '%s\n' '.method private static int A.one()' 'push 1' ireturn >hidden.txt
    run 1 edit app.jar -o new.jar --assemble hidden.txt
    assert_has out IllegalAccessError 'at B.two'
    printf '%s\n' '.method A.one' 'invokestatic B.two' ireturn >intruder.txt
    run 1 edit app.jar -o new.jar --force --assemble intruder.txt
    assert_has out IllegalAccessError 'at A.one'
}

test_the_summary_tells_a_new_method_from_a_rewritten_one() {
    echo 'public class A { static int one() { return 1; } }' | write src/A.java
    make_jar app.jar "$(compiled src)"
    assembled <<'END'
.method A.one
    .limit stack 9
    push 2
    ireturn
.end method
.method static long A.one()
    push 2L
    lreturn
END
    assert_has out '1 method rewritten, 1 new method'
    refused 'did you mean one?' --return 'A#onne=1'
}

test_the_summary_tells_added_and_removed_from_changed() {
    app bare
    edited --add-class A --add-class B --remove-class A
    assert_has out '--add-class A: 1 class added' '--remove-class A: 1 class removed'
    edited --add-class A --json
    assert_json '[.classes, .added, .removed]' '[1,1,0]'
}

run_tests
