#!/usr/bin/env bash
# Running a method, and stepping through the recording. The recording is made by a threaded job.
# shellcheck disable=SC2016 # A $ is part of a nested class's name.
# shellcheck source=../support/screen.sh
source "$(dirname "$0")/../support/screen.sh"

# run_in PLACE ARGUMENTS: for a class other than the demo.
run_in() {
    screen_go "$1"
    screen_type r
    screen_wait 'with your rights'
    screen_type "y$2"
    [[ ! $2 ]] || screen_keys Enter
}

start_fib() {
    screen_start "$1" "$2" "$(fixture steps)/Numbers.class"
    run_in fib 3
    screen_wait 'Step 1 of' 'in the end it returned 2L'
}

test_a_method_that_reads_is_given_input_the_next_time() {
    screen_start 80 24 "$(fixture runs)/Edge.class"
    run_in read ''
    screen_wait 'It read System.in' 'returned "nothing"'
    screen_type r
    screen_wait 'Input for System.in'
    screen_type 'one\ntwo'
    screen_keys Enter
    screen_wait 'returned "one"'
}

test_a_long_mistake_stands_above_its_prompt() {
    screen_start 80 24 "$(fixture runs)/Calls.class"
    run_in show '1, 2, {}, BLUE, null'
    screen_wait 'BLUE is no Calls$Colour; write it as one of its constants' 'BLUE, null'
}

test_the_demo_runs_with_no_question() {
    screen_start 80 24 --demo
    screen_go sum
    screen_type r
    screen_wait 'Run sum(int limit) with:'
    screen_type x
    screen_keys Enter
    screen_wait 'x is no int'
    screen_keys BSpace 3 Enter
    screen_wait 'returned 6' '. step  , back' '1 limit = 3' '4× ╔═► 2: iload_2'
    screen_type '.........'
    screen_wait '› sum@13' 'iadd: pops 0 and 1, pushes 1' '3×►║│ 13: iadd'
    screen_wait_lit 60
    screen_type CC
    screen_wait 'iadd: pops 3 and 3, pushes 6' 'Demo#1{total=3}'
    screen_wait_match '3  Demo#1\{total=3\}  3'
    screen_keys Escape
    screen_wait 'Stack and locals' 'r run'
}

test_nothing_runs_unless_the_user_agrees() {
    screen_start 80 24 "$(fixture runs)/Edge.class"
    screen_go sleep
    screen_type rn
    screen_wait 'Nothing was run'
    screen_type r
    screen_wait 'with your rights'
    ! compgen -G 'asleep-*'
}

test_steps_go_into_over_and_out_and_back() {
    start_fib 80 24
    screen_type '++'
    screen_wait 'if_icmpge: jumps to 10'
    screen_type '++++'
    screen_wait '› fib@13' 'calls Numbers.fib, which gives 1L'
    screen_type .
    screen_wait '› fib@0' '2 deep' 'fib(2)' 'fib(3)'
    screen_type U
    screen_wait '› fib@13' 'Step 7 '
    screen_type '.f'
    screen_wait '› fib@16' '0 n = 3'
    screen_type ,
    screen_wait 'lreturn: returns 1L' '2 deep'
    screen_type '.-'
    screen_wait 'Step 7 '
    screen_type w
    screen_wait 'isub: pops 3 and 1, pushes 2'
    screen_type Z.
    screen_wait 'That was the last step: the run returned 2L'
    screen_type J
    screen_keys Enter ,
    screen_wait 'This is the first step'
}

test_the_cursor_and_a_local_lead_to_steps() {
    start_fib 140 40
    screen_go fib@5
    screen_wait 'C run to here'
    screen_type C
    screen_wait '3 deep' '0 n = 1'
    screen_keys Tab Tab Down Down Down Down Down Down
    screen_wait 'From step' 'fib@12 isub'
    screen_keys Enter
    screen_wait 'isub: pops 2 and 1, pushes 1' '2 deep'
}

test_java_follows_with_the_values_beside_it() {
    start_fib 80 24
    screen_type '5...'
    screen_wait '[5 Java]' 'Real values' '2×►' '› fib@10'
}

test_an_exception_and_the_output_are_shown() {
    screen_start 100 30 --demo
    screen_go main
    screen_type 'rabc'
    screen_keys Enter
    screen_wait 'the JVM loads Demo' 'Output so far'
    screen_go parse@1
    screen_type C
    screen_wait 'throws NumberFormatException: For input string: "abc"' 'Hello, class file!'
    screen_type .
    screen_wait 'this handler catches NumberFormatException'
    screen_type Z
    screen_wait 'Twice the sum up to -1 is 0'
}

test_an_edit_ends_the_replay_and_runs_as_edited() {
    screen_start 80 24 --demo
    screen_go sum@13
    screen_type r3
    screen_keys Enter
    screen_wait 'returned 6'
    screen_go sum@13
    screen_keys e C-u
    screen_type isub
    screen_keys Enter
    screen_wait isub
    screen_wait_gone 'Real values'
    screen_keys r Enter
    screen_wait 'This time it returned -6; last time it returned 6'
}

test_a_reload_ends_the_replay() {
    cp "$(fixture steps)/Numbers.class" .
    screen_start 80 24 Numbers.class
    run_in fib 3
    screen_wait 'Real values'
    cp Numbers.class copy && mv copy Numbers.class
    screen_wait Reloaded
    screen_wait_gone 'Real values'
}

test_escape_stops_a_run_and_keeps_it() {
    screen_start 80 24 "$(fixture runs)/Edge.class"
    run_in sleep ''
    screen_wait 'stop the run'
    screen_until compgen -G 'asleep-*'
    screen_keys Escape
    screen_wait 'in the end it was stopped' 'Real values'
}

test_quitting_ends_the_jvm() {
    local mark
    screen_start 80 24 "$(fixture runs)/Edge.class"
    run_in sleep ''
    screen_until compgen -G 'asleep-*'
    screen_keys q
    screen_wait_exit 0
    mark=$(compgen -G 'asleep-*')
    ! kill -0 "${mark#*-}" 2>/dev/null
}

test_an_object_is_asked_for() {
    screen_start 80 24 "$(fixture runs)/Calls\$Point.class"
    run_in sum ''
    screen_wait 'new Calls$Point(int, int) with:'
    screen_type '1, 2'
    screen_keys Enter
    screen_wait 'returned 3' 'this = Point#1{x=1, y=2}'
}

test_the_tour_has_no_run_without_a_jvm() {
    screen_shell 80 24 "JAVA_HOME= PATH=/nowhere $(printf %q "$CLASSVIEW") --demo"
    screen_keys Space
    screen_wait 'Tour 1/14'
    screen_type '             '
    screen_wait 'Tour 14/14: return'
}

run_tests
