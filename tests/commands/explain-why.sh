#!/usr/bin/env bash
# Why a compiler made a member or some code. The source says what is right, and javap says where.
# shellcheck disable=SC2016
# shellcheck source=../support/test.sh
source "$(dirname "$0")/../support/test.sh"

by_javac() {
    classes=$(compiled "$TESTS/fixtures/sugar" --release 8 -g)
}

by_ecj() {
    local ecj=${JAVA_LIBRARIES:-/usr/share/java}/ecj.jar
    [[ -f $ecj ]] || skip 'no ecj'
    classes=$PWD/classes
    java -cp "$ecj" org.eclipse.jdt.internal.compiler.batch.Main -nowarn -g -8 -proc:none \
        -d "$classes" "$TESTS/fixtures/sugar/Sugar.java"
}

# says CLASS PLACE TEXT...
says() {
    run 0 explain "$classes/$1.class" "$2"
    assert_has out "${@:3}"
}

# pcs METHOD PATTERN: those of the instructions of Sugar's method that javap shows so.
pcs() {
    javap -c -p "$classes/Sugar.class" | awk -v method=" $1[(]" -v pattern="$2" \
        '/^  [a-z]/ { inside = $0 ~ method } inside && $1 ~ /:$/ && $0 ~ pattern { print $1 + 0 }' |
        grep .
}

# all_say METHOD PATTERN TEXT...
all_say() {
    local pc list
    list=$(pcs "$1" "$2")
    for pc in $list; do
        says Sugar "$1@$pc" "${@:3}"
    done
}

# none_says METHOD PATTERN TEXT
none_says() {
    local pc list
    list=$(pcs "$1" "$2")
    for pc in $list; do
        run 0 explain "$classes/Sugar.class" "$1@$pc"
        assert_lacks out "$3"
    done
}

# all_named CLASS PATTERN: the explanations of the members whose names match, in the file `all`.
all_named() {
    local name
    for name in $(javap -p "$classes/$1.class" | grep -oE "$2[^ (;]*" | sort -u); do
        classview explain "$classes/$1.class" "$name"
    done >all
}

check_members() {
    says Sugar 'compareTo(Object)' 'A bridge to compareTo(Sugar)' 'generics erased'
    says 'Sugar$Shown' 'copy:()Ljava/lang/Object;' 'returns Sugar$Shown where a supertype'
    says 'Sugar$Shown' inherited 'A bridge to Sugar$Base.inherited()' 'not public'
    says Sugar '<init>()' 'hands over to this(int)'
    says 'Sugar$Base' '<init>' 'super() of Object and no more'
    says 'Sugar$Inner' '<init>' 'to set this$0'
    says 'Sugar$Light' '<init>' 'name and ordinal'
    says Sugar '<clinit>' 'It sets NAMES and count.' '$assertionsDisabled'
    says 'Sugar$Inner' 'this$0' 'Sugar.this'
    says 'Sugar$Inner' read@4 'An accessor'
    says 'Sugar$1' 'val$greeting' 'local variable greeting' 'later(String)'
    says 'Sugar$Light' values 'a new copy'
    all_named 'Sugar$Light' '(ENUM)?[$]VALUES'
    assert_has all 'constants in order'
    all_named Sugar 'lambda[$]'
    assert_has all 'in adder(long, String)' 'IntUnaryOperator whose applyAsInt()' \
        'captures step and label' 'in reader()' 'captures this.' 'in saved()' 'captures nothing'
    all_named Sugar 'access[$]'
    assert_has all 'reads secret' 'assigns secret' 'calls hidden(long)' 'Before Java 11'
    run 0 explain "$classes/Sugar.class" 'compareTo(Sugar)'
    assert_lacks out bridge
}

check_code() {
    all_say pick 'SwitchMap|SWITCH_TABLE' "Sugar\$Light's ordinal()"
    all_say letters 'iterator|hasNext' 'A for-each loop over words'
    all_say letters 'next:|checkcast' 'goes into word.'
    all_say sum 'arraylength|iinc|if_icmp' 'A for-each loop over numbers'
    all_say sum iaload 'goes into number.'
    none_says sum 'ladd|i2l' for-each
    none_says byHand . for-each
    none_says named . for-each
    all_say unbox intValue Unboxing Integer NullPointerException
    none_says widen longValue Unboxing
    all_say first close 'A try-with-resources' 'the resource (in)'
    all_say both 'Writer.close' 'the resource (out)'
    all_say both 'Reader.close' 'the resource (in)'
    all_say both addSuppressed 'the first exception wins'
    none_says both 'read|write:' try-with
    all_say closes close 'finally block'
    all_say guarded 'ldc|println' 'finally block'
    # The copies are three ways out, and the handler.
    for pc in $(pcs guarded ldc); do
        classview explain "$classes/Sugar.class" "guarded@$pc"
    done >all
    assert_equal "$(grep -c 'A copy of a finally' all) $(grep -c 'for an exception' all)" '3 1'
    none_says guarded 'idiv|putstatic' 'finally block'
    none_says locked . 'finally block'
}

test_javac() {
    by_javac
    check_members
    check_code
    says 'Sugar$2' '$SwitchMap$Sugar$Light' 'switches on Sugar$Light' 'GREEN is 1 and RED is 2'
    says 'Sugar$2' this_class 'hold the tables'
    says 'Sugar$Shown' '<init>(int, Sugar$1)' 'private constructor Sugar$Shown(int)'
}

test_ecj() {
    by_ecj
    check_members
    check_code
    says Sugar '$SWITCH_TABLE$Sugar$Light' 'switches on Sugar$Light' 'GREEN is 3'
}

test_without_names_a_local_has_its_number() {
    classes=$(compiled "$TESTS/fixtures/sugar" --release 17 -g:none)
    all_say letters checkcast 'over local 0' 'goes into local 3'
    none_says byHand . for-each
}

# try (Reader r = parameter) { nop }, as javac 8 has it.
test_the_try_with_resources_of_javac_8() {
    local call='2a b6 method:java/io/Reader:close:()V'
    local close="2a c6 001b 2b c6 0013 $call a7 0010 4d 2b 2c
        b6 method:java/lang/Throwable:addSuppressed:(Ljava/lang/Throwable;)V a7 0007 $call"
    assemble A.class <<END
cafebabe 0000 u2:52 pool 0021 class:A class:java/lang/Object 0000 0000
0001 0009 utf8:f utf8:(Ljava/io/Reader;)V 0001 utf8:Code { 0002 0005 {
01 4c 00
$close a7 0027
4d 2c 4c 2c bf
4e $close 2d bf b1 }
0002 0002 0003 0022 class:java/lang/Throwable 0002 0003 0027 0000 0000 } 0000
END
    run 0 explain A.class f@11
    assert_has out 'closes the resource (local 0) on each way out'
    run 0 explain A.class f@21
    assert_has out 'the first exception wins'
    run 0 explain A.class f@35
    assert_has out 'notes what the body threw'
    run 0 explain A.class f@49
    assert_has out 'after an exception, it closes'
}

test_nothing_is_guessed_of_another_language() {
    by_javac
    mkdir other
    LC_ALL=C sed 's/Sugar\.java/Sugarxy.kt/' "$classes/Sugar.class" >other/Sugar.class
    classes=other
    none_says letters . for-each
    none_says first . try-with
    says Sugar '<init>()' 'A constructor'
    run 0 explain other/Sugar.class 'compareTo(Object)'
    assert_lacks out 'A bridge'
}

run_tests
