#!/usr/bin/env bash
# Typed names at the prompts, and the threaded searches of a program that has edits.
# shellcheck source=../support/screen.sh
source "$(dirname "$0")/../support/screen.sh"

CLASSES=$(fixture names) || exit

# enter KEY TEXT: answers the prompt that the key opens, in place of what it offers.
enter() {
    screen_keys "$1" C-u
    screen_type "$2"
    screen_keys Enter
}

start() {
    make_jar app.jar "$CLASSES"
    screen_start 140 40 app.jar
    screen_wait quit
}

test_the_prompt_takes_every_spelling() {
    start
    enter : 'Lic.valid(Ljava/lang/String;)Z @3: invokevirtual'
    screen_wait 'Lic › valid@3'
    enter : 'add(long, long)@2'
    screen_wait 'Lic › add@2' 'ladd'
    enter : Process
    screen_wait 'app.jar › a.Process'
    enter : 'Lic.add(int, int)'
    screen_wait 'iadd'
    enter : Twin
    screen_wait b.Twin c.Twin
}

test_find_takes_a_member() {
    start
    enter F 'Lic.add(long, long)'
    screen_wait '1 match for' 'Lic › main@'
}

lengthen_a_string() {
    enter : 'Lic#valid@1'
    screen_wait 'Lic › valid@1'
    enter e '"a password that is much longer than the one before"'
    screen_wait 'edited, unsaved'
}

test_a_hit_lands_on_its_instruction_after_an_edit() {
    start
    lengthen_a_string
    enter : 'Lic#valid'
    screen_keys x
    screen_wait '1 use of Lic.valid(String)' 'Lic › main@5'
}

test_a_list_from_before_an_edit_still_leads_right() {
    start
    enter : 'Lic#valid'
    screen_keys x
    screen_wait '1 use of Lic.valid(String)'
    screen_keys m a Enter
    lengthen_a_string
    screen_keys "'" a
    screen_wait '1 use of Lic.valid(String)'
    screen_keys Enter
    screen_wait 'Lic › main@5'
}

test_searches_see_edits_and_their_undoing() {
    start
    lengthen_a_string
    enter F '"much longer'
    screen_wait '1 match for' 'Lic › valid@1'
    screen_keys Enter u
    screen_wait 'Undid'
    enter F '"much longer'
    screen_wait 'none in the inputs'
}

run_tests
