#!/usr/bin/env bash
# classview trace: from a JVM's linkage error to its cause. It is threaded where it searches all
# inputs. TRACE_JAVA names another JVM of Java 17 or later, whose messages are to be tried.
# shellcheck source=../support/test.sh
source "$(dirname "$0")/../support/test.sh"
# shellcheck source=../support/traces.sh
source "$TESTS/support/traces.sh"
# shellcheck source=../support/scenarios.sh
source "$TESTS/support/scenarios.sh"

test_every_upgrade_that_fails_leads_to_what_check_finds() {
    local at thrower
    at=$(scenarios)
    thrower=$(compiled "$TESTS/fixtures/trace/scenarios" --release 17)
    awk '$2 != "ok" { print $1 }' "$at/outcomes" >failing
    xargs "${TRACE_JAVA:-java}" -cp "$thrower:$at/app:$at/new" Thrower <failing 2>log
    run 1 check --json "$at/app" --class-path "$at/new"
    jq -r .reason out | sort -u >reasons
    run 0 trace --json log "$at/app" --class-path "$at/new"
    jq -r '.cause.class // empty | split(".")[0]' out | uniq | assert_file failing
    assert_equal "$(jq -r '.cause.reason // empty' out | sort -u | comm -23 - reasons)" ''
}

test_the_cause_is_stated_as_check_does() {
    trace_jars
    java_trace shop-2.jar nested >log
    run 0 trace log app.jar shop-2.jar
    grep -A4 NoSuchMethodError out >shown
    assert_file shown <<'END'
  Suppressed: java.lang.NoSuchMethodError: 'int shop.Cart.share(long)'
    why    neither shop.Cart nor its supertypes have a method of this name, parameters and result
    from   shop-2.jar
    hint   there is int shop.Cart.share(int)
    where  at app.Main.lambda$nested$1(Main.java:28)  [app.jar]
END
}

# explained ERROR TEXT [INPUT...]: the error alone, with no frames.
explained() {
    echo "java.lang.$1" >log
    run 0 trace log "${@:3}"
    assert_has out "$2"
}

test_an_error_alone() {
    trace_jars
    local missing="NoSuchMethodError: 'int shop.Cart.share(long)'"
    explained "$missing" "where  at app.Main.lambda\$nested\$1" app.jar shop-2.jar
    explained "$missing" 'hint   there is int shop.Cart.share(int)' shop-2.jar
    explained "$missing" 'here it is in shop-1.jar, so the run had another version' app.jar shop-1.jar
    explained "$missing" 'other content is in shop-2.jar' app.jar shop-1.jar shop-2.jar
    explained 'NoClassDefFoundError: shop/Cart' 'where  at app.Main.' app.jar
    explained 'ClassNotFoundException: shop.Cart' 'here it is in shop-1.jar' shop-1.jar
    run 0 trace --json log app.jar
    assert_json '[.class, .cause.error]' '["app.Main","NoClassDefFoundError"]'
}

# These are what JDK 8 and 25 print for the scenarios of those names.
test_the_wordings_of_other_releases() {
    local at name error
    at=$(scenarios)
    while read -r name error; do
        explained "${error//@/$name}" "$name.app." "$at/app" --class-path "$at/new"
        assert_matches out "^  where  .. $name"
    done <<'END'
method_removed NoSuchMethodError: @.lib.Lib.f()V
constructor_moved_up NoSuchMethodError: @.lib.Lib: method <init>(I)V not found
abstract_method_added AbstractMethodError: @.lib.Lib.f()V
method_made_static IncompatibleClassChangeError: Expecting non-static method @.lib.Lib.f()V
class_removed_array NoClassDefFoundError: [[L@/lib/Lib;
field_removed NoSuchFieldError: Class @.lib.Lib does not have member field 'int x'
END
}

test_a_class_that_is_too_new() {
    assemble New.class <<<'cafebabe 0000 0063 pool 0021 class:New class:java/lang/Object 00*8'
    ! java -cp . New 2>log || fail "the JVM ran it"
    run 0 trace --json log .
    assert_json .cause.error UnsupportedClassVersionError
    # The JVM at hand could load this one.
    trace_jars
    explained 'UnsupportedClassVersionError: shop/Cart has been compiled by a more recent version of the Java Runtime (class file version 61.0), this version of the Java Runtime only recognizes class file versions up to 52.0' \
        'why    compiled for Java 17 (61.0), which Java 8 cannot load' shop-1.jar
}

# bad MAJOR CODE
bad() {
    assemble Bad.class <<END
cafebabe 0000 u2:$1 pool 0021 class:Bad class:java/lang/Object 0000 0000
0001 0009 utf8:main 'utf8:([Ljava/lang/String;)V' 0001 utf8:Code { 0002 0001 { $2 b1 } 0000 0000 }
0000
END
}

test_a_verify_error_leads_to_its_instruction() {
    local major
    for major in 49 52; do
        bad $major '04 2a 60 57'
        ! java -cp . Bad 2>log || fail "the JVM ran it"
        run 0 trace --json log Bad.class
        assert_json '[.class, .method, .pc, .cause.error]' '["Bad","main",2,"VerifyError"]'
    done
    sed -i 's/^/10:00 stderr /' log
    bad 52 '04 04 60 57'
    run 0 trace log Bad.class
    assert_has out 'verifies here'
}

test_a_failed_initializer() {
    trace_jars
    java_trace shop-1.jar initialize >log
    run 0 trace log app.jar shop-1.jar
    assert_has out 'why    its static initializer had thrown'
}

test_an_error_that_a_message_quotes_leads_to_its_cause_too() {
    trace_jars
    local error="java.lang.NoSuchMethodError: 'int shop.Cart.share(long)'" line
    for line in "a.JobException: Task 0 failed (TID 3): $error" "${error//\'/\&#x27;}"; do
        printf '%s\n\tat app.Main.main(Main.java)\n' "$line" >log
        run 0 trace log app.jar shop-2.jar
        assert_has out 'there is int shop.Cart.share(int)'
    done
}

run_tests
