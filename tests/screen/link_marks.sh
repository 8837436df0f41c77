#!/usr/bin/env bash
# References that will not link, in the explorer. The checks are threaded.
# shellcheck source=../support/screen.sh
source "$(dirname "$0")/../support/screen.sh"
# shellcheck source=../support/scenarios.sh
source "$TESTS/support/scenarios.sh"

test_the_instruction_and_its_pool_entry_are_marked_and_explained() {
    upgrade_jars
    screen_start 200 40 'app.jar!/app/Checkout.class' --class-path shop-2.jar
    screen_wait '! 3 problems'
    screen_keys '!'
    screen_wait_match 'main@10 +NoSuchMethodError: void Cart.add\(String, int\) in shop-2.jar'
    screen_wait_match 'guarded@4 +note: NoSuchMethodError'
    screen_keys Enter
    screen_wait_match '!.* 10: invokevirtual'
    screen_wait 'Problem at' 'long)'
    screen_keys 2
    screen_wait_match '!.*Methodref +#[0-9]+.#[0-9]+ +Cart.add'
    screen_wait 'CONSTANT_Methodref_info' 'Problem at'
    screen_keys q
    screen_wait_exit 0
}

test_a_declaration_is_marked() {
    local at
    at=$(scenarios)
    screen_start 200 40 "$at/app/method_made_final/app/Sub.class" --class-path "$at/new"
    screen_wait '! 1 problem'
    screen_keys '!' Enter
    screen_wait 'IncompatibleClassChangeError: void Lib.f()' 'overridden'
}

test_the_list_may_be_asked_for_before_the_check_is_done() {
    upgrade_jars
    screen_start 200 40 'app.jar!/app/Audit.class' --class-path shop-1.jar
    screen_keys '!'
    screen_wait_match 'super_class +NoClassDefFoundError: Sink'
}

test_a_class_that_links_has_no_problems() {
    upgrade_jars
    screen_start 120 40 'app.jar!/app/Checkout.class' --class-path shop-1.jar
    screen_keys '!'
    screen_wait 'No problems found'
}

test_a_second_press_lists_the_problems_of_all_inputs() {
    upgrade_jars
    screen_start 120 40 app.jar --class-path shop-2.jar
    screen_wait_match '! [0-9]+ (problem|note)'
    screen_keys '!'
    screen_wait 'in all inputs'
    screen_keys '!'
    screen_wait_match 'Checkout.main:[0-9]+ +NoSuchMethodError: void Cart.add\(String, int\)'
    screen_type '/Cart.add'
    screen_keys Enter Enter
    screen_wait 'Problem at' 'long)'
    screen_keys q
    screen_wait_exit 0
}

test_a_sound_class_does_not_hide_the_problems_of_the_others() {
    upgrade_jars
    screen_start 120 40 shop-2.jar app.jar
    screen_wait Overview
    screen_keys Tab
    screen_wait magic
    screen_keys '!'
    screen_wait 'problems in' 'NoSuchMethodError: void Cart.add(String, int)'
}

test_many_problems_come_as_an_overview_that_unfolds() {
    upgrade_jars
    mkdir apart
    (cd apart && unzip -q ../app.jar && zip -qm ../audit.jar app/Audit* && zip -q ../till.jar app/*)
    screen_start 120 40 'shop-2.jar!/shop/Cart.class' audit.jar till.jar
    screen_wait Overview
    screen_keys '!'
    screen_wait 'Read first  till.jar → shop-2.jar' '1 conflict' '1 missing'
    screen_wait_match '- +- +- +1 +- +audit.jar'
    screen_keys Enter j Enter
    screen_wait_match 'Checkout.main:7 +NoSuchMethodError'
}

test_a_wrapped_row_at_the_bottom_shows_what_it_unfolds() {
    upgrade_jars
    mkdir apart
    (cd apart && unzip -q ../app.jar && zip -qm ../audit.jar app/Audit* && zip -q ../till.jar app/*)
    screen_start 60 16 'shop-2.jar!/shop/Cart.class' audit.jar till.jar
    screen_wait Overview
    screen_keys '!'
    screen_wait 'Read first'
    screen_keys / 1 Space m i s s Enter Enter
    screen_wait_match '▾ +1 missing'
    screen_wait_match '^│  ▸ '
}

test_without_a_class_path_a_missing_library_is_only_a_note() {
    upgrade_jars
    screen_start 200 40 app.jar
    screen_wait '! 4 notes'
    screen_keys '!'
    screen_wait '--class-path names libraries'
}

test_without_a_jdk_it_says_that_links_were_not_checked() {
    upgrade_jars
    screen_start 120 40 app.jar --jdk .
    screen_keys '!'
    screen_wait 'Links were not checked'
}

test_a_rebuilt_jar_is_checked_again() {
    upgrade_jars
    screen_start 120 40 'app.jar!/app/Checkout.class' shop-2.jar
    screen_wait '! 3 problems'
    mv shop-1.jar shop-2.jar
    screen_wait Reloaded
    screen_keys '!'
    screen_wait 'No problems found'
}

run_tests
