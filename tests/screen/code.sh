#!/usr/bin/env bash
# The Code view, and the stack and locals beside it.
# shellcheck source=../support/screen.sh
source "$(dirname "$0")/../support/screen.sh"
# shellcheck source=../support/flow.sh
source "$TESTS/support/flow.sh"

# open_at COLUMNS ROWS PLACE [ARG...]
open_at() {
    flow_class
    screen_start "$1" "$2" Flow.class "${@:4}"
    screen_wait magic
    screen_type ":$3"
    screen_keys Enter
    screen_wait "› $3" 'Stack and locals'
}

test_arrows_and_loops() {
    open_at 120 40 sum@0
    screen_wait '╔═► 4: iload_2' '║┌─ 7: if_icmpge' '╚╪═19: goto' ' └►22: iload_1' '╌ loop ╌' 'L8 '
    screen_keys j j j j j j j
    screen_wait '║┏━ 7: if_icmpge' ' ┗►22: iload_1'
    screen_keys Enter x
    screen_wait '1 jump to sum@22' 'sum@7'
}

test_pops_and_pushes_in_a_small_terminal() {
    open_at 80 24 sum@13
    screen_wait '−2 +1' '⊕ int' '⊖ i: int' 'int[] ' '1 total: int'
    screen_keys j j
    screen_wait '⊖ 1 total: int' '⊕ 1 total: int'
}

test_before_and_after_side_by_side() {
    open_at 200 50 sum@13
    screen_wait 'Stack before' '→ int, int[], int'
    screen_wait_match '⊖ numbers: int\[\] +@11 │ ⊕ int +@13'
}

test_a_value_leads_to_what_made_it() {
    open_at 120 40 sum@13
    screen_keys Tab Tab j
    screen_wait 'Pushed at 11 by aload_0'
    screen_keys Enter
    screen_wait '› sum@11'
    screen_type :pick@11
    screen_keys Enter Tab Tab Enter
    screen_wait 'What may have made this value' 'pick@4' 'pick@9'
}

test_cases_and_handlers_are_links() {
    open_at 120 40 size@1
    screen_keys j j Enter
    screen_wait 'case 500 → 30' '› size@30'
    screen_keys '{' j j
    screen_wait '┃ try 0–4 NumberFormatException → 5' 'catch NumberFormatException'
    screen_keys Enter
    screen_wait '› parse@5' '⊖ NumberFormatException'
    screen_resize 200 40
    screen_wait '@catch'
}

test_source_lines() {
    open_at 120 40 sum@10 --source-path "$TESTS/fixtures/flow"
    screen_wait 'L8 total += numbers[i];'
    screen_keys k
    screen_wait_styled reverse '7: if_icmpge'
    screen_keys v
    screen_wait_gone 'total +='
    screen_wait_styled reverse '7: if_icmpge'
}

test_problems_are_marked_and_listed() {
    bad_class Bad.java
    screen_start 120 40 Bad.class
    screen_wait '1 problem'
    screen_keys '!'
    screen_wait 'f@2' 'iadd  ✗ VerifyError: expected an int' '╌ unreachable ╌'
}

test_ascii_without_colour() {
    flow_class
    LC_ALL=C NO_COLOR=1 screen_start 80 24 Flow.class
    screen_wait magic
    screen_type :sum@7
    screen_keys Enter
    screen_wait '+>22: iload_1' 'H+= 7: if_icmpge' 'H# 10: iload_1' '- int'
}

run_tests
