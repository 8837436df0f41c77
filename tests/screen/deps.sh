#!/usr/bin/env bash
# The Dependencies view. Its pass over the classes is threaded.
# shellcheck source=../support/screen.sh
source "$(dirname "$0")/../support/screen.sh"
# shellcheck source=../support/needs.sh
source "$TESTS/support/needs.sh"

# open_at TEXT: the view, with the cursor on the first row that has the text.
open_at() {
    needs_jars
    screen_start 100 36 jars
    screen_wait 'q quit'
    screen_keys D
    screen_wait 'Dependencies of 5 archives' '1 cycle' '3 JDK modules'
    search "$1"
}

search() {
    screen_type "/$1"
    screen_keys Enter
}

test_an_edge_unfolds_to_its_instructions_and_back_returns() {
    open_at lib-1.2
    screen_keys Enter
    screen_wait 'needed by app.jar' 'needs base_2.12-3.0.jar'
    screen_keys Down Enter
    screen_wait 'Main → Store'
    search 'Main → Store'
    screen_keys Enter
    search 'main(String[]):9'
    screen_keys Enter
    screen_wait_styled reverse 'invokevirtual.*put'
    screen_keys Escape
    screen_wait 'Dependencies of 5 archives'
    screen_wait_styled reverse 'Store.put\(int\)'
}

test_the_key_again_goes_down_a_level_and_keeps_the_place() {
    open_at driver
    screen_keys Enter
    screen_wait 'named by app.jar'
    screen_keys D
    screen_wait 'Dependencies of 5 packages'
    screen_keys D
    screen_wait_styled reverse 'driver.Engine'
    screen_keys d
    screen_wait magic
}

test_turning_to_the_other_end() {
    open_at base_
    screen_keys Enter
    search 'needs jdk.unsupported'
    screen_keys x
    screen_wait 'needed by base_2.12-3.0.jar'
    screen_keys R
    screen_type lib-1.2
    screen_keys Enter
    screen_wait 'a shortest chain from lib-1.2.jar to jdk.unsupported' \
        'base_2.12-3.0.jar → jdk.unsupported'
}

test_a_reload_makes_it_afresh() {
    open_at driver
    cp jars/notes.jar jars/driver.jar
    screen_wait Reloaded
    screen_keys D
    screen_wait 'that no code uses'
    search 'no code uses'
    screen_keys Enter
    screen_wait 'is shadowed by driver.jar'
}

run_tests
