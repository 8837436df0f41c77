#!/usr/bin/env bash
# Small classes whose rows, written out in full, would take gigabytes.
# shellcheck source=../support/screen.sh
source "$(dirname "$0")/../support/screen.sh"
# shellcheck source=../support/repeating.sh
source "$TESTS/support/repeating.sh"

cap_memory() {
    [[ $SANITIZERS ]] || ulimit -v 2000000
}

test_find_keeps_every_hit() {
    repeating A.class 1
    cap_memory
    screen_start 120 40 A.class
    screen_wait magic
    screen_keys F 1 1 Enter
    screen_wait '46,000 matches'
}

test_a_long_annotation_is_compared() {
    repeating A.class 1
    repeating B.class 2
    cap_memory
    screen_start 120 40 diff -i A.class B.class
    screen_wait '{"2222'
}

test_a_row_of_bytes_is_whole_beside_a_long_offset() {
    repeating A.class 1
    (($(wc -c <A.class) > 65536))
    screen_start 80 24 A.class
    screen_wait_match '00000 CA FE BA BE 00 00 \.{6}'
}

run_tests
