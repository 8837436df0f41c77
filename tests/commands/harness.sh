#!/usr/bin/env bash
# The test tools themselves, against a real JVM, a real terminal and a threaded program.
# shellcheck source=../support/screen.sh
source "$(dirname "$0")/../support/screen.sh"

test_an_assembled_class_runs() {
    assemble A.class <<'END'
cafebabe 0000 u2:52 pool 0021 class:A class:java/lang/Object 0000 0000
0001 0009 utf8:main 'utf8:([Ljava/lang/String;)V' 0001
utf8:Code { 0004 0001 {
    b2 'field:java/lang/System:out:Ljava/io/PrintStream;' 59
    14 double:2.5 b6 'method:java/io/PrintStream:print:(D)V'  # a two-slot entry
    12 'byte:string: and more' b6 'method:java/io/PrintStream:println:(Ljava/lang/String;)V'
    b1
} 0000 0000 }
0000
END
    assert_equal "$(java -cp . A)" "2.5 and more"
}

test_the_giant_class_is_at_the_limits_and_runs() {
    giant_class Giant.class
    java -cp . Giant
    assert_equal "$(od -An -tx1 -j8 -N2 Giant.class)" " ff ff"
    javap -c Giant.class >listing
    assert_has listing "65534: return"
}

test_json_that_cannot_be_read_equals_nothing() {
    echo '{"a":' >out
    ! (assert_json .b '') 2>/dev/null || fail "broken JSON passed"
    echo '{"a":[]}' >out
    ! (assert_json '.a[' '') 2>/dev/null || fail "a broken filter passed"
    assert_json '.a[]' ''
}

test_a_race_on_a_table_is_noticed() {
    [[ $SANITIZERS == *thread* ]] || skip "needs ThreadSanitizer"
    local status=0
    tool race locked
    tool race unlocked 2>err || status=$?
    assert_equal $status 99
    assert_has err "data race"
}

test_styled_cells_are_found() {
    screen_shell 40 5 "printf 'a \e[7;38;5;1mCA \e[1mFE\e[0m b \e[38;5;7mc\e[0m'"
    screen_wait "a CA FE b c"
    assert_equal "$(screen_styled reverse)" "CA FE"
    assert_equal "$(screen_styled bold)" "FE"
    assert_equal "$(screen_styled foreground)" $'CA FE\nc'
    screen_wait_exit 0
}

run_tests
