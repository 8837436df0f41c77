#!/usr/bin/env bash
# Corners of the format and of the verifier that chance seldom hits. The JVM at hand is the oracle.
# shellcheck source=../support/test.sh
source "$(dirname "$0")/../support/test.sh"

OBJECT=class:java/lang/Object
SUPER="b7 'method:java/lang/Object:<init>:()V'"
VERSIONS=(45 48 49 50 51 52 55 61)
count=0
cases=()

# class REST: in each version, a class with REST after its interfaces. SELF stands for its name.
class() {
    local version
    for version in "${VERSIONS[@]}"; do
        assemble "in/C$((++count)).class" \
            <<<"cafebabe u2:$((version == 45 ? 3 : 0)) u2:$version pool 0021 class:C$count $OBJECT 0000 ${1//SELF/C$count}"
    done
    cases+=("$count: $1")
}

# method DECLARATION CODE [HANDLERS [MAPS]]
method() {
    class "0001 0000 utf8:x 'utf8:Ljava/lang/Object;' 0000 0001 $1 0001 utf8:Code { 0004 0004 { $2 }
        ${3:-0000} 0001 utf8:StackMapTable { ${4:-0000} } } 0000"
}

code() { method "0009 utf8:f 'utf8:()V'" "$@"; }
constructor() { method "0001 'utf8:<init>' 'utf8:()V'" "$@"; }
attribute() { class "0000 0000 0001 $1"; }
entry() { class "0000 0000 0000 quiet:$1"; }

agrees_with_the_jvm() {
    make_jar in.jar in
    run 1 check --json in.jar
    printf '%s\n' "${cases[@]}"
    jq -r 'select(.severity == "error") | [(.source | sub(".*!/"; "")), .error, .reason, .use] | @tsv' out |
        java -cp "$(compiled "$TESTS/conformance/peers/verdicts")" Verdicts in.jar
}

test_objects_in_the_making() {
    code "bb $OBJECT a7 0000" 0000 "0001 43 08 0000"
    code "bb $OBJECT 00 a7 ffff" 0000 "0001 43 08 0000"
    code "bb $OBJECT 4b 00 a7 ffff" 0000 "0001 fc 0004 08 0000"
    code "bb $OBJECT 4b a7 fffc" 0000 "0001 00"
    code "bb $OBJECT a7 0004 b1 00 a7 fffe" 0000 "0002 46 08 0000 40 08 0000"
    code "bb $OBJECT 59 a5 0003 b1" 0000 "0001 07"
    code "bb $OBJECT c6 0003 b1" 0000 "0001 06"
    code "bb $OBJECT c2 b1"
    code "bb $OBJECT c0 $OBJECT b1"
    code "bb $OBJECT c1 $OBJECT b1"
    code "bb $OBJECT 4b 00 b1 bf" "0001 0004 0005 0006 0000" "0001 46 07 class:java/lang/Throwable"
    constructor "00 a7 ffff" 0000 "0001 00"
    constructor "2a 2a b5 'field:SELF:x:Ljava/lang/Object;' 2a $SUPER b1"
    constructor "2a 01 b5 'field:SELF:x:Ljava/lang/Object;' 2a $SUPER b1"
    constructor "2a c2 2a $SUPER b1"
    constructor "01 bf"
    constructor "01 4b b1"
    local end
    for end in b1 bf; do
        constructor "2a $SUPER b1 $end" "0001 0000 0004 0005 0000" "0001 45 07 class:java/lang/Throwable"
        constructor "2a $SUPER b1 $end" "0001 0000 0004 0005 0000" \
            "0001 ff 0005 0000 0001 07 class:java/lang/Throwable"
        constructor "00 2a $SUPER b1 $end" "0001 0000 0001 0006 0000" "0001 46 07 class:java/lang/Throwable"
    done
    agrees_with_the_jvm
}

test_arrays_and_interfaces() {
    local array wanted
    for array in '03 bc 0a' "03 bd $OBJECT" "03 bd 'class:[I'" '03 bd class:java/lang/Runnable'; do
        for wanted in 'Ljava/lang/Runnable;' 'Ljava/lang/Cloneable;' '[Ljava/lang/Runnable;' \
            '[Ljava/io/Serializable;' '[Ljava/lang/Object;' '[Ljava/lang/String;'; do
            code "$array b8 'method:SELF:g:($wanted)V' b1"
        done
    done
    code "03 bc 0a b6 'method:java/lang/Object:clone:()Ljava/lang/Object;' b1"
    code "03 bc 0a b6 'method:java/lang/Object:finalize:()V' b1"
    code "01 c0 class:java/lang/Runnable b6 'method:java/lang/Object:finalize:()V' b1"
    code "01 03 32 03 32 be b1"
    code "03 bc 04 03 33 b1"
    agrees_with_the_jvm
}

test_subroutines_and_tables() {
    code "a8 0004 b1 4b a9 00"
    code "a8 0004 b1 57 b1"
    code "a8 0004 b1 4b 2a 4c a9 01"
    code "a8 0004 b1 4b a8 ffff a9 00"
    code "a8 0004 b1 4b a8 0005 a9 00 4c a9 00"
    code "a7 0006 4b a9 00 a8 fffd"
    code "09 3f a8 0006 1e 58 b1 4d 03 3c a9 02"
    code "b1 15 09"
    code "b1" 0000 "0000 00"
    code "b1" 0000 "0001 ff 0000 0002 08 0009 09 0000"
    code "b1" 0000 "0001 ff 0000 0001 08 0009 0001 09"
    code "10 01 b1 bf" "0001 0001 0002 0003 0000" "0001 43 07 class:java/lang/Throwable"
    code "10 01 b1 bf" "0001 0000 0001 0003 0000" "0001 43 07 class:java/lang/Throwable"
    code "10 01 b1 bf" "0001 0000 0002 0001 0000"
    code "03 aa 0101 u4:19 u4:0 u4:0 u4:19 b1" 0000 "0001 14"
    code "c4 84 0000 0001 b1"
    method "0001 utf8:f 'utf8:()V'" "2a b7 'method:java/lang/Runnable:run:()V' b1"
    agrees_with_the_jvm
}

test_names_and_attributes() {
    local name
    for name in a-b a.b 1a '<a>' '<init>' '<clinit>' a/b '' 'a//b' /a a/ '[V' '[La.b;' 'La;'; do
        entry "'class:$name'"
        entry "'nat:$name:I'"
        entry "'nat:$name:()I'"
        entry "'method:A:$name:()V'"
        entry "'imethod:A:$name:()V'"
        entry "'field:A:x:L$name;'"
    done
    entry 'nat:x:Q'
    entry "'nat:<clinit>:(I)V'"
    entry "'nat:x:(V)V'"
    attribute "utf8:InnerClasses { 0001 class:B 0000 0000 8000 }"
    attribute "utf8:InnerClasses { 0001 class:B class:B 0000 0000 }"
    attribute "utf8:InnerClasses { 0001 class:B 'class:[I' 0000 0000 }"
    attribute "utf8:InnerClasses { 0002 class:B 0000 0000 0000 class:B 0000 0000 0000 }"
    attribute "utf8:InnerClasses { 0000 00 }"
    attribute "utf8:EnclosingMethod { 0000 0000 }"
    attribute "utf8:NestHost { utf8:x }"
    attribute "utf8:Signature { 00 }"
    attribute "utf8:Synthetic { 00 }"
    attribute "utf8:Record { 0001 utf8:x utf8:V 0000 }"
    attribute "utf8:PermittedSubclasses { 0000 }"
    attribute "utf8:RuntimeVisibleAnnotations { ff }"
    agrees_with_the_jvm
}

# Four entries and a Long take six slots, so the count is 7.
test_a_wrong_pool_count_is_the_only_problem() {
    local count command
    for count in 6 8; do
        assemble A.class <<<"cafebabe 0000 u2:61 u2:$count 05 00*8 01 0001 41 07 0003
            01 0010 6a6176612f6c616e672f4f626a656374 07 0005 0021 0004 0006 00*8"
        for command in check tree frames; do
            run 1 "$command" A.class
            cat out err >all
            assert_has all "constant_pool_count of 7 to fit the file, found $count"
            assert_equal "$(grep expected all | grep -vc constant_pool_count)" 0
        done
    done
}

test_a_format_fault_has_its_place() {
    assemble A.class <<<"cafebabe 0000 u2:61 pool 0021 class:A $OBJECT 0000 0000 0001
        0009 utf8:f 'utf8:()V' 0001 utf8:Code { 0000 0000 { b1 } 0000
        0001 utf8:LineNumberTable { 0001 0001 0007 } } 0000"
    run 1 check --json A.class
    assert_json '[.error, .method, (.reason | test("^at 0x.*, in LineNumberTable"))]' \
        '["ClassFormatError","f",true]'
}

test_the_launch_is_judged_after_an_edit_too() {
    assemble in/a/Main.class <<<"cafebabe 0000 u2:61 pool 0021 class:a/Main $OBJECT 0000 0000 0001
        0109 utf8:main 'utf8:([Ljava/lang/String;)V' 0000 0000"
    write in/META-INF/MANIFEST.MF <<<'Main-Class: a.Main'
    make_jar in.jar in
    run 1 edit in.jar -o out.jar --remove 'a.Main#main'
    assert_has out LaunchError
    printf '%s\n' 'Main-Class: Main' 'Launcher-Agent-Class: a.Gone' >in/META-INF/MANIFEST.MF
    make_jar wrong.jar in
    run 1 check wrong.jar
    assert_has out 'there is a.Main' 'Launcher-Agent-Class is a.Gone'
    run 0 edit wrong.jar -o same.jar --add-field 'int x'
}

run_tests
