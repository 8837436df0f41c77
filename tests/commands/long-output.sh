#!/usr/bin/env bash
# Small classes that refer to one long text so often that their reports would take gigabytes.
# shellcheck source=../support/test.sh
source "$(dirname "$0")/../support/test.sh"
# shellcheck source=../support/repeating.sh
source "$TESTS/support/repeating.sh"

# stops WHAT ARG...: leaves the last line in `out`.
stops() {
    local status=0
    (
        [[ $SANITIZERS ]] || ulimit -v 1500000
        classview "${@:2}" --jobs 1 2>err | tail -n 1 >out
    ) || status=$?
    assert_equal $status 1
    assert_has err "past the limit of 128 MB of $1 for one class"
}

test_hits_stop_at_the_limit_after_a_whole_line() {
    repeating A.class 1
    stops hits find --json --string 1 A.class
    assert_json '.target | length' 60000
}

test_one_hit_past_the_limit_is_left_out() {
    repeating A.class 1
    stops hits find --annotation X A.class
    assert_empty out
}

test_changes_stop_at_the_limit() {
    repeating A.class 1
    repeating B.class 2
    stops changes diff A.class B.class
    assert_has out 'Clients:'
}

test_findings_stop_at_the_limit() {
    assemble A.class <<END
quiet:utf8:$(printf '%060000d' 0) quiet:class:A quiet:utf8:I quiet:raw:0c00010004 quiet:raw:0900030005
cafebabe 0000 u2:49 pool 0021 class:A class:java/lang/Object 0000 0000
0001 0009 utf8:f 'utf8:()V' 0001 utf8:Code { 0001 0000 { b2000657*16000 b1 } 0000 0000 }
0000
END
    run 1 check --json A.class
    assert_json .error 'NoSuchFieldError
LimitExceeded'
}

run_tests
