#!/usr/bin/env bash
# The link check, which is threaded. What a JVM does is the expected value wherever one can say.
# shellcheck source=../support/test.sh
source "$(dirname "$0")/../support/test.sh"
# shellcheck source=../support/scenarios.sh
source "$TESTS/support/scenarios.sh"

# The error that each scenario's client meets, as `outcomes` has them.
assert_outcomes() {
    jq -r '(.class | split(".")[0]) + " " + .error' out | sort -u >found
    grep -v ' ok$' "$1/outcomes" | sort | assert_file found
}

test_finds_what_the_jvm_throws_and_nothing_else() {
    local at
    at=$(scenarios)
    run 1 check --json "$at/app" --class-path "$at/new"
    assert_outcomes "$at"
    assert_json 'select(.severity != "error")' ''
    run 0 check "$at/app" --class-path "$at/old"
    assert_has out '0 errors, 0 warnings'
}

test_finds_the_same_in_jars_and_at_any_jobs() {
    local at
    at=$(scenarios)
    make_jar app.jar "$at/app"
    make_jar new.jar "$at/new"
    run 1 check --json app.jar --class-path new.jar --jobs 1
    assert_outcomes "$at"
    mv out one
    run 1 check --json app.jar --class-path new.jar --jobs 8
    cmp one out
}

test_a_folder_of_many_jars_keeps_its_order_at_any_jobs() {
    local at jobs number
    at=$(scenarios)
    mkdir lib
    make_jar lib/app.jar "$at/app"
    make_jar lib/lib10.jar "$at/new"
    make_jar old.jar "$at/old"
    for number in {11..30}; do cp old.jar "lib/lib$number.jar"; done
    head -c 100 old.jar >lib/lib20.jar
    for jobs in 1 8; do
        classview check --json lib --jobs $jobs >"out$jobs" 2>"err$jobs" || true
        assert_has "err$jobs" lib/lib20.jar
    done
    cmp out1 out8
    cmp err1 err8
    assert_has out8 '"target_source":"lib/lib10.jar!' 'the copy in lib/lib11.jar has it'
}

test_finds_the_same_in_one_merged_jar() {
    local at
    at=$(scenarios)
    mkdir merged
    cp -r "$at"/app/* "$at"/new/* merged
    make_jar merged.jar merged
    run 1 check --json merged.jar
    assert_outcomes "$at"
}

test_names_the_place_the_jar_and_the_near_miss() {
    upgrade_jars
    ! java -cp app.jar:shop-2.jar app.Checkout 2>trace || fail "the JVM ran it"
    assert_has trace "NoSuchMethodError: 'void shop.Cart.add(java.lang.String, int)'" \
        'at app.Checkout.main(Checkout.java:7)'
    run 1 check app.jar --class-path shop-2.jar:log.jar
    assert_file out <<'END'
error: NoSuchMethodError: void shop.Cart.add(java.lang.String, int)
  why     neither shop.Cart nor its supertypes have a method of this name, parameters and result
  from    shop-2.jar
  hint    there is void shop.Cart.add(java.lang.String, long)
    at app.Checkout.main(Checkout.java:7)  [app.jar]
    at app.Checkout.guardedAmiss(Checkout.java:20)  [app.jar]
    at app.Checkout.withResource(Checkout.java:30)  [app.jar]

warning: NoSuchMethodError: void shop.Cart.add(java.lang.String, int)
  why     neither shop.Cart nor its supertypes have a method of this name, parameters and result
  from    shop-2.jar
  hint    there is void shop.Cart.add(java.lang.String, long)
    at app.Checkout.guarded(Checkout.java:12), inside a handler for LinkageError  [app.jar]
    at app.Checkout.guardedWidely(Checkout.java:36), inside a handler for Throwable  [app.jar]

3 classes checked for Java 17: 1 error, 1 warning, in 5 places
END
}

test_json_keys() {
    upgrade_jars
    run 1 check --json app.jar --class-path shop-2.jar:log.jar
    local main='select(.method == "main")'
    assert_json "$main | [.severity, .error, .class, .descriptor, .pc, .line, .use, .caught]" \
        '["error","NoSuchMethodError","app.Checkout","([Ljava/lang/String;)V",10,7,"code",null]'
    assert_json "$main | .source, .target, .target_source, .near_miss" 'app.jar!/app/Checkout.class
shop.Cart#add:(Ljava/lang/String;I)V
shop-2.jar!/shop/Cart.class
there is void shop.Cart.add(java.lang.String, long)'
    assert_json 'select(.method == "guarded") | [.severity, .caught]' \
        '["warning","java.lang.LinkageError"]'
}

test_a_shadowed_copy_that_has_the_member() {
    upgrade_jars
    run 1 check app.jar --class-path shop-2.jar:shop-1.jar:log.jar
    assert_has out 'hint    the copy in shop-1.jar has it, but is shadowed' \
        'warning: DuplicateClass: shop.Cart' 'is loaded instead, from shop-2.jar' \
        'in shop.Cart  [shop-1.jar]'
}

test_duplicates_are_warnings_and_only_if_they_differ() {
    upgrade_jars
    cp shop-1.jar same.jar
    run 0 check --json app.jar shop-1.jar same.jar --class-path log.jar
    assert_empty out
    run 0 check --json app.jar shop-1.jar shop-2.jar --class-path log.jar
    assert_json '[.severity, .class, .source, .target_source]' \
        '["warning","shop.Cart","shop-2.jar!/shop/Cart.class","shop-1.jar!/shop/Cart.class"]'
}

test_a_missing_library_is_one_group_and_a_supertype_is_told_once() {
    upgrade_jars
    run 1 check app.jar --class-path shop-1.jar
    assert_file out <<'END'
error: NoClassDefFoundError: org.log.spi.Sink, org.log.Log
  why     nothing under org.log is in the inputs, on the class path or in the JDK
    in app.Audit, which extends org.log.spi.Sink  [app.jar]
    at app.Audit.record(Audit.java:8), which uses org.log.Log  [app.jar]

3 classes checked for Java 17: 1 error, 0 warnings, in 2 places
END
    # With Audit left out, its subclass has to say it.
    run 1 check --json app.jar --class-path shop-1.jar --class '*Strict'
    assert_json '[.use, .via, .target]' '["extends","app.Audit","org.log.spi.Sink"]'
}

test_ignore() {
    upgrade_jars
    run 0 check app.jar --class-path shop-1.jar --ignore 'org.log.*'
    assert_has out '0 errors, 0 warnings; 2 places ignored'
    run 1 check --json app.jar --class-path shop-1.jar --ignore Log --ignore nothing
    assert_json .target org.log.spi.Sink
}

test_all_lists_every_place() {
    local at
    at=$(scenarios)
    run 1 check "$at/old" --release 11
    assert_matches out '^    and [0-9]+ more places$'
    run 1 check "$at/old" --release 11 --all
    assert_equal "$(grep -c '^    in ' out)" "$(find "$at/old" -name '*.class' | wc -l)"
}

# plain FILE NAME MINOR MAJOR [SUPER]: a public class with no members.
plain() {
    assemble "$1" <<<"cafebabe u2:$3 u2:$4 pool 0021 class:$2 class:${5:-java/lang/Object} 00*8"
}

# caller FILE NAME MAJOR CODE: a class whose main runs the code.
caller() {
    assemble "$1" <<END
cafebabe 0000 u2:$3 pool 0021 class:$2 class:java/lang/Object 0000
0001 001a utf8:x utf8:I 0000
0001 0009 utf8:main 'utf8:([Ljava/lang/String;)V' 0001 utf8:Code { 0002 0001 { $4 b1 } 0000 0000 }
0000
END
}

# agrees CLASS_PATH CLASS ERROR: a JVM throws that, or "ok", and so says check.
agrees() {
    local thrown=ok
    java -Xshare:auto -cp "$1" "$2" 2>trace || thrown=$(grep -oE '\w+Error' trace | tail -n 1)
    assert_equal "$thrown" "$3"
    run "$([[ $3 == ok ]] && echo 0 || echo 1)" check --json "$1"
    assert_equal "$(jq -rs 'map(select(.severity == "error"))[0].error // "ok"' out)" "$3"
}

test_versions() {
    upgrade_jars
    run 1 check app.jar --class-path shop-1.jar:log.jar --release 11
    assert_has out 'error: UnsupportedClassVersionError: app.Audit' \
        'compiled for Java 17 (61.0), which Java 11 cannot load' \
        'checked for Java 11:'
    run 0 check app.jar --class-path shop-1.jar:log.jar --release 17
    plain preview/P.class P 65535 61
    run 0 check --json preview
    assert_json '[.severity, (.reason | test("--enable-preview"))]' '["warning",true]'
    run 1 check preview --release 21
    plain lib/New.class New 0 65
    caller user/A.class A 61 '13 class:New'
    run 1 check --json user --class-path lib
    assert_json '[.error, .class, .target]' '["UnsupportedClassVersionError","A","New"]'
}

test_multi_release_variants() {
    write mr/META-INF/MANIFEST.MF <<<'Multi-Release: true'
    plain mr/A.class A 0 52
    plain mr/META-INF/versions/21/A.class A 0 65 Gone
    make_jar mr.jar mr
    run 0 check --json mr.jar
    assert_empty out
    run 1 check --json mr.jar --release 21
    assert_json .target Gone
}

test_a_package_that_the_jdk_does_not_export() {
    caller a/A.class A 61 '13 class:sun/security/x509/X500Name'
    agrees a A IllegalAccessError
    assert_has out '--add-exports java.base/sun.security.x509=ALL-UNNAMED'
    write a/META-INF/MANIFEST.MF <<<'Add-Exports: java.base/sun.security.x509'
    make_jar a.jar a
    run 0 check a.jar
    caller b/A.class A 61 '13 class:sun/misc/Unsafe'
    agrees b A ok
}

test_a_class_in_a_package_that_the_jdk_owns() {
    plain a/javax/xml/Extra.class javax/xml/Extra 0 61
    caller a/A.class A 61 '13 class:javax/xml/Extra'
    agrees a A NoClassDefFoundError
    assert_has out 'the JDK'
}

test_a_final_field_written_late_by_its_own_class() {
    caller new/A.class A 53 '03 b3 field:A:x:I'
    agrees new A IllegalAccessError
    caller old/A.class A 52 '03 b3 field:A:x:I'
    agrees old A ok
}

test_a_file_that_holds_another_class() {
    plain lib/B.class C 0 61
    caller a/A.class A 61 '13 class:B'
    run 1 check a --class-path lib
    assert_has out 'NoClassDefFoundError: B' 'holds another class'
}

test_a_class_under_another_ending_is_data() {
    plain a/A.sig A 0 61 Gone
    make_jar a.jar a
    run 0 check a.jar
}

test_another_jdks_classes_link_against_each_other() {
    assemble jdk/java.base/java/lang/Object.class <<<"cafebabe 0000 u2:69 pool 0021 class:java/lang/Object 00*10"
    plain jdk/java.base/java/lang/String.class java/lang/String 0 69
    plain jdk/java.base/java/lang/Text.class java/lang/Text 0 69 java/lang/String
    run 0 check jdk
    assert_has out "3 classes checked for Java 25: 0 errors, 0 warnings"
}

test_damaged_classes() {
    upgrade_jars
    unzip -q shop-1.jar -d cut
    truncate -s -40 cut/shop/Cart.class
    run 1 check --json app.jar --class-path cut:log.jar
    assert_json '[.error, .target]' '["ClassFormatError","shop.Cart"]
["ClassFormatError","shop.Cart"]'
    caller bad/A.class A 61 '13 ffff'
    caller bad/B.class B 61 'fe'
    head -c 12 bad/A.class >bad/C.class
    run 1 check --json bad
    assert_json '[.error, .class]' '["VerifyError","A"]
["VerifyError","B"]
["ClassFormatError",null]'
    run 1 check bad
    assert_has out 'in bad/C.class'
}

test_names_stay_text() {
    caller a/A.class A 61 "13 'class:p/\\033]2J\"'"
    run 1 check a
    assert_lacks out $'\e'
    run 1 check --json a
    assert_json .target $'p.\e]2J"'
}

test_without_a_jdk() {
    plain A.class A 0 61
    run 2 check A.class --jdk .
    assert_has err 'check needs a JDK'
    assert_empty out
}

test_a_jdk_before_9_is_several_jars() {
    mkdir -p jdk/jre/lib/ext
    echo 'JAVA_VERSION="1.8.0"' >jdk/release
    assemble rt/java/lang/Object.class <<<'cafebabe 0000 u2:52 pool 0021 class:java/lang/Object 00*10'
    plain jce/javax/crypto/Mac.class javax/crypto/Mac 0 52
    plain ext/Extension.class Extension 0 52
    make_jar jdk/jre/lib/rt.jar rt
    make_jar jdk/jre/lib/jce.jar jce
    make_jar jdk/jre/lib/ext/any.jar ext
    caller a/A.class A 52 '13 class:javax/crypto/Mac 57 13 class:Extension 57 13 class:Gone'
    run 1 check --json a --jdk jdk
    assert_json .target Gone
}

test_a_deep_hierarchy_and_a_long_cycle() {
    local i
    for i in {1..257}; do plain "deep/C$i.class" "C$i" 0 61 "C$((i % 257 + 1))"; done
    run 1 check --json deep
    assert_equal "$(jq -r 'select(.class == .target) | .error' out | uniq -c)" '    257 ClassCircularityError'
    plain deep/C257.class C257 0 61
    run 1 check --json deep
    assert_json "[.error, .class]" '["LimitExceeded","C1"]'
    plain deep/C256.class C256 0 61 Gone
    run 1 check --json deep
    assert_json '[.class, .target]' '["C256","Gone"]'
}

test_the_jdk_itself_links() {
    run 0 check "$(default_jdk)/lib/modules" --class 'java.util.*'
    assert_matches out '^[0-9],[0-9]{3} classes checked.*0 errors, 0 warnings$'
}

run_tests
