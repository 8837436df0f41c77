#!/usr/bin/env bash
# What diff counts as a change, and how it pairs and reports. The jars are compared threaded.
# shellcheck source=../support/test.sh
source "$(dirname "$0")/../support/test.sh"

# Sets OLD and NEW to the classes of the two versions in tests/fixtures/upgrade.
versions() {
    OLD=$(compiled "$TESTS/fixtures/upgrade/old" --release 17 -g)
    NEW=$(compiled "$TESTS/fixtures/upgrade/new" --release 17 -g)
}

# method FILE CODE [HANDLERS [REST]]: class A with one method. REST ends the class.
method() {
    assemble "$1" <<END
cafebabe 0000 u2:${MAJOR:-49} pool ${FIRST:-} 0021 class:A class:java/lang/Object 0000 0000
0001 0009 utf8:f 'utf8:()V' 0001 utf8:Code { 0004 0004 { $2 } ${3:-0000} 0000 } ${4:-0000}
END
}

changes() {
    assert_json "select($1) | [.member, .change, .what] | map(. // \"-\") | join(\" \")" "$2"
}

test_an_input_equals_itself() {
    make_jar zoo.jar "$(fixture zoo)"
    run 0 diff zoo.jar "$(fixture zoo)"
    assert_empty out
    assert_empty err
}

test_debug_information_counts_only_on_request() {
    local bare
    bare=$(compiled "$TESTS/fixtures/zoo" --release 17 -g:none -parameters)
    run 0 diff "$bare" "$(fixture zoo)"
    run 1 diff --debug "$bare" "$(fixture zoo)"
    assert_has out '+ attribute SourceFile Opcodes.java' 'local Opcodes this' 'nothing breaks'
    assert_matches out '^ +\+ +line [0-9]+ at pc 0$'
}

test_order_and_lambda_numbers_are_no_change() {
    versions
    if cmp -s "$OLD/shop/Shuffled.class" "$NEW/shop/Shuffled.class"; then fail "no test"; fi
    run 0 diff "$OLD/shop/Shuffled.class" "$NEW/shop/Shuffled.class"
}

# with_lambdas FILE FLAGS FIRST SECOND: a class that makes two lambdas, whose bodies have those names.
with_lambdas() {
    local factory=java/lang/invoke/LambdaMetafactory:metafactory type='()Ljava/lang/Object;'
    assemble "$1" <<END
cafebabe 0000 u2:52 pool 0021 class:A class:java/lang/Object 0000 0000 0003
0009 utf8:run 'utf8:()V' 0001 utf8:Code { 0002 0000 {
    ba 'indy:0:get:()Ljava/util/function/Supplier;' 0000
    ba 'indy:1:get:()Ljava/util/function/Supplier;' 0000 b1 } 0000 0000 }
$2 'utf8:$3' 'utf8:$type' 0001 utf8:Code { 0001 0000 { 12 byte:string:one b0 } 0000 0000 }
$2 'utf8:$4' 'utf8:$type' 0001 utf8:Code { 0001 0000 { 12 byte:string:two b0 } 0000 0000 }
0001 utf8:BootstrapMethods { 0002
    'handle:6:method:$factory:()V' 0003 'methodtype:$type' 'handle:6:method:A:$3:$type' 'methodtype:$type'
    'handle:6:method:$factory:()V' 0003 'methodtype:$type' 'handle:6:method:A:$4:$type' 'methodtype:$type' }
END
}

test_the_lambda_numbers_of_kotlin_and_scala_are_no_change() {
    local flags stem
    # shellcheck disable=SC2016 # the dollars belong to the names
    for stem in '001a run$lambda$' '001a run$lambda-' '1019 $anonfun$run$'; do
        read -r flags stem <<<"$stem"
        with_lambdas a.class "$flags" "${stem}1" "${stem}2"
        with_lambdas b.class "$flags" "${stem}3" "${stem}1"
        run 0 diff a.class b.class
    done
    with_lambdas a.class 001a helper1 helper2
    with_lambdas b.class 001a helper3 helper1
    run 1 diff a.class b.class
}

test_spelling_is_no_change() {
    method a.class '12 byte:string:x 1b 04 a7 0003 1b aa 000000 u4:25 u4:1 u4:2 u4:24 u4:25 00 b1' \
        '0001 0000 0002 0007 0000'
    FIRST='quiet:long:7 quiet:string:unused' method b.class \
        '13 string:x c4 15 0001 10 01 c8 u4:5 15 01 ab 000000 u4:21 u4:1 u4:1 u4:20 00 b1' \
        '0001 0000 0003 000e 0000'
    run 0 diff a.class b.class
}

test_a_jump_or_handler_that_lands_elsewhere_is_a_change() {
    method a.class 'a7 0004 00 00 b1' '0001 0000 0003 0005 0000'
    method b.class 'a7 0005 00 00 b1' '0001 0000 0004 0005 0000'
    run 1 diff --json a.class b.class
    assert_json '.lines[] | .op + .text' \
        $'-goto 4\n+goto 5\n-catch any in 0..3 at 5\n+catch any in 0..4 at 5'
}

test_an_insertion_shifts_no_jump() {
    method a.class '1a 99 0006 04 57 00 b1'
    method b.class '1a 99 0008 04 57 05 57 00 b1'
    run 1 diff --json a.class b.class
    assert_json '[.removed, .added]' '[0,2]'
}

test_bootstrap_arguments_count() {
    local word
    for word in one two; do
        MAJOR=55 method $word.class "ba 'indy:0:run:()V' 0000 b1" 0000 \
            "0001 utf8:BootstrapMethods { 0001 'handle:6:method:B:make:()V' 0001 string:$word }"
    done
    run 1 diff one.class two.class
    assert_matches out '- +0 +invokedynamic run\(\): void by B.make\("one"\)'
    assert_matches out '\+ +0 +invokedynamic run\(\): void by B.make\("two"\)'
}

test_cyclic_constants_end() {
    local word
    for word in 1 2; do
        MAJOR=55 method $word.class "13 dynamic:0:c:I b1" 0000 "0001 utf8:BootstrapMethods {
            0001 'handle:6:method:B:make:()V' 0002 dynamic:0:c:I int:$word }"
    done
    run 1 diff 1.class 2.class
    assert_has out 'ldc_w c: int'
}

test_methods_of_64_kilobytes() {
    method a.class '04*32000 05*33534 b1'
    method b.class '05*33534 04*32000 b1'
    run 1 diff --json --brief a.class b.class
    assert_json '.removed == .added and .added >= 32000' true
    method c.class '04*32000 06 05*33533 b1'
    run 1 diff --json --brief a.class c.class
    assert_json '[.removed, .added]' '[1,1]'
}

test_thousands_of_overloads() {
    local first
    for first in 1 1001; do
        {
            echo 'cafebabe 0000 u2:52 pool 0021 class:A class:java/lang/Object 0000 0000 u2:3000'
            printf "0101 utf8:f 'utf8:(Lx%d;)V' 0000\n" $(seq $first $((first + 2999)))
            echo 0000
        } | assemble $first.class
    done
    run 1 diff 1.class 1001.class
    assert_has out '1,000 breaking changes' '- public native void f(x1000)'
    assert_lacks out 'f(x1001)'
}

test_declarations() {
    versions
    run 1 diff --json --class shop.Cart "$OLD" "$NEW"
    changes true "$(
        cat <<'END'
- added implements
- changed annotation
LIMIT changed constant
items changed signature
add changed flags
add added throws
add added parameter annotation
clear removed method
size added method
total changed code
END
    )"
    assert_json 'select(.breaking) | [.member, .descriptor, .error]' \
        $'["add","(Ljava/lang/String;)V","IncompatibleClassChangeError"]\n["clear","()V","NoSuchMethodError"]'
    assert_json 'select(.what == "constant") | [.old, .new, .impact]' '["10","20","note"]'
    assert_equal "$(jq -s 'all(.reason | length > 0)' out)" true
}

test_record_components() {
    write a/Pair.java <<<'public record Pair<T>(T left, int right) {}'
    write b/Pair.java <<<'public record Pair<T>(int right, T left) {}'
    run 1 diff "$(compiled a --release 17)" "$(compiled b --release 17)"
    assert_has out '~ record T left, int right → int right, T left' NoSuchMethodError
}

test_the_report() {
    versions
    run 1 diff "$OLD" "$NEW"
    assert_has out '~ public class shop.Cart' '+ public class shop.Coupon' \
        '- public class shop.Legacy' '    - public void clear()' '~ constant 10 → 20' \
        '~ @Deprecated(since = "1") → @Deprecated(since = "2")' \
        '! breaking, NoSuchMethodError: clear is no longer found in shop.Cart' \
        'Classes:   1 added, 1 removed, 1 changed' '3 breaking changes; 2 changes link but matter'
    assert_matches out '^ +- +7 +bipush 7$'
    assert_matches out '^ +\+ +7 +bipush 9$'
    assert_lacks out Shuffled
    run 1 diff --api "$OLD" "$NEW"
    assert_lacks out total items
    run 1 diff --brief "$OLD" "$NEW"
    assert_has out '~ code -1 +1 lines'
}

test_breaking_alone_decides_the_status() {
    versions
    run 1 diff --breaking --json "$OLD" "$NEW"
    assert_json .breaking $'true\ntrue\ntrue'
    run 0 diff --breaking --class shop.Coupon "$OLD" "$NEW"
    assert_empty out
}

test_versions() {
    MAJOR=52 method a.class b1
    MAJOR=61 method b.class b1
    run 1 diff a.class b.class
    assert_has out '~ public class A  Java 8 → Java 17'
    run 0 diff --breaking --release 17 a.class b.class
    run 1 diff --breaking --release 11 a.class b.class
    assert_has out UnsupportedClassVersionError
}

test_a_lone_class_and_a_deeper_directory() {
    versions
    run 1 diff --json "$OLD/shop/Cart.class" "$NEW"
    assert_equal "$(jq -r .class out | sort -u)" shop.Cart
    mkdir -p deep/target
    cp -r "$OLD" deep/target/classes
    run 0 diff "$OLD" deep
}

test_resources_and_nested_archives() {
    versions
    mkdir -p a/lib b/lib
    make_jar a/lib/shop-1.0.jar "$OLD"
    make_jar b/lib/shop-1.1-jre.jar "$NEW"
    echo same | tee a/same.txt >b/same.txt
    echo one >a/edited.txt
    echo two >b/edited.txt
    echo >a/gone.txt
    echo >"b/$(printf 'new\033.txt')"
    make_jar a.war a
    make_jar b.war b
    run 1 diff a.war b.war
    assert_has out '~ public class shop.Cart  (in lib/shop-1.1-jre.jar)' '- resource gone.txt' \
        '~ resource edited.txt  4 bytes → 4 bytes' '+ resource new\u001b.txt' \
        '~ archive lib/shop-1.1-jre.jar  was lib/shop-1.0.jar' '3 breaking changes'
    assert_lacks out same.txt Shuffled
    mv out serial
    run 1 diff --jobs 4 a.war b.war
    assert_file out <serial
}

test_output_keeps_its_order_on_any_number_of_threads() {
    make_jar zoo.jar "$(fixture zoo)"
    make_jar bare.jar "$(compiled "$TESTS/fixtures/zoo" --release 17 -g:none -parameters)"
    run 1 diff --debug --jobs 1 zoo.jar bare.jar
    mv out serial
    run 1 diff --debug --jobs 4 zoo.jar bare.jar
    assert_file out <serial
}

test_a_new_variant_is_compared_with_what_it_replaces() {
    versions
    cp -r "$OLD" a
    write a/META-INF/MANIFEST.MF <<<'Multi-Release: true'
    cp -r a b
    write b/META-INF/versions/17/shop/Cart.class <"$NEW/shop/Cart.class"
    make_jar a.jar a
    make_jar b.jar b
    run 1 diff a.jar b.jar
    assert_has out '+ public class shop.Cart  (Java 17 variant)' '2 breaking changes'
    rm a/META-INF/MANIFEST.MF b/META-INF/MANIFEST.MF
    make_jar a.jar a
    make_jar b.jar b
    run 0 diff --breaking a.jar b.jar
}

test_a_class_that_moved_to_a_library_still_loads() {
    versions
    write split/shop/Legacy.class <"$OLD/shop/Legacy.class"
    run 0 diff --breaking --class shop.Legacy --class-path split "$OLD" "$NEW"
}

test_modules() {
    cp -r "$(fixture modular)" a
    cp -r a b
    rm b/sample/impl/Main.class
    run 1 diff a b
    assert_has out '- public class sample.impl.Main  (not exported)' 'nothing breaks'
    cp -r "$TESTS/fixtures/modular" source
    sed -i '/exports sample.api/d' source/module-info.java
    run 1 diff --breaking a "$(compiled source --release 17 -g -parameters)"
    assert_has out '- exports sample.api' IllegalAccessError
}

test_damage() {
    versions
    head -c $(($(wc -c <"$OLD/shop/Cart.class") - 200)) "$OLD/shop/Cart.class" >cut.class
    run 1 diff --json "$OLD/shop/Cart.class" cut.class
    assert_json 'select(.breaking) | [.what, .error]' '["damage","ClassFormatError"]'
    assert_lacks out '"what":"method"'
    assert_has err cut.class
    run 1 diff cut.class cut.class
    assert_empty out
    method a.class b1
    method b.class 'ff b1'
    run 1 diff a.class b.class
    assert_has out VerifyError 'no instruction: FF'
}

test_wrong_calls() {
    method a.class b1
    run 2 diff a.class
    assert_has err 'two inputs'
    run 2 diff a.class missing.jar
    assert_has err missing.jar
}

test_a_lost_method_is_told_from_a_changed_one_without_a_jdk() {
    local type
    for type in I J; do
        assemble $type.class <<END
cafebabe 0000 u2:61 pool 0421 class:A class:java/lang/Object 0000 0000
0001 0401 utf8:total 'utf8:()$type' 0000 0000
END
    done
    run 1 diff --breaking I.class J.class --jdk .
    assert_has out "total is no longer found in A with these parameters and this result"
    assert_lacks out java.lang.Object
}

test_a_method_gains_and_loses_its_body() {
    method body.class b1
    assemble native.class <<END
cafebabe 0000 u2:49 pool 0021 class:A class:java/lang/Object 0000 0000 0001 0109 utf8:f 'utf8:()V' 0000 0000
END
    run 1 diff native.class body.class
    assert_matches out '^ +\+ +0  return$'
    run 1 diff body.class native.class
    assert_matches out '^ +- +0 +return$'
}

# link FOLDER N SUPER [METHOD]: the public class CN, which may have an abstract method.
link() {
    local methods=0000
    [[ -z ${4:-} ]] || methods="0001 0401 utf8:$4 'utf8:()V' 0000"
    assemble "$1/C$2.class" <<<"cafebabe 0000 u2:52 pool 0421 class:C$2 class:$3 0000 0000 $methods 0000"
}

test_a_deep_hierarchy_tells_a_moved_method_from_a_lost_one() {
    local i
    mkdir old
    link old 0 java/lang/Object
    for ((i = 1; i < 50; i++)); do link old $i C$((i - 1)); done
    cp -r old new
    link old 45 C44 raised && link new 1 C0 raised
    link old 46 C45 lowered && link new 47 C46 lowered
    link old 49 C48 lost
    run 1 diff --breaking old new
    assert_has out 'lowered is no longer found in C46' 'lost is no longer found in C49' \
        '2 breaking changes'
}

# The public class in a hidden one has every class read ahead, long before the last is compared.
test_damage_in_an_unchanged_class_is_reported_after_a_survey() {
    local i
    mkdir classes
    for ((i = 1; i < 20; i++)); do link classes $i java/lang/Object; done
    assemble classes/A.class <<<'cafebabe 0000 u2:52 pool 0020 class:A class:java/lang/Object 0000 0000 0000 0000'
    assemble classes/Z.class <<<'cafebabe 0000 u2:52 pool 0021 class:Z class:java/lang/Object 0000 0000 0001'
    make_jar new.jar classes
    # shellcheck disable=SC2016 # The name of a nested class.
    assemble 'classes/A$B.class' <<<'cafebabe 0000 u2:52 pool 0021 class:A$B class:java/lang/Object 0000 0000 0000 0000'
    make_jar old.jar classes
    run 1 diff -j1 old.jar new.jar
    assert_has err 'old.jar!/Z.class' 'new.jar!/Z.class'
    assert_has out 'Classes:   1 removed'
}

run_tests
