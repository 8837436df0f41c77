#!/usr/bin/env bash
# Paths from an entry point. They are found by a job, so this is threaded.
# shellcheck source=../support/screen.sh
source "$(dirname "$0")/../support/screen.sh"
# shellcheck source=../support/reach.sh
source "$TESTS/support/reach.sh"

# ask_at PLACE NAME: the prompt names what is asked about.
ask_at() {
    screen_go "$1"
    screen_wait "› ${1#*#}"
    screen_keys R
    screen_wait_match "reach ${2}[^ ]* from: app.jar"
    screen_keys Enter
}

test_each_hop_is_a_link() {
    reach_jar
    screen_start 100 30 app.jar
    screen_wait app.jar
    ask_at 'Main.Deeper#four@3' availableProc
    screen_wait 'Path to Runtime.availableProcessors()' 'Main.main(String[])@3' 'Deeper.four()@3'
    screen_keys j k Enter
    screen_wait 'app.Main › main@3'
}

test_what_is_not_reached_says_so() {
    reach_jar
    screen_start 100 30 app.jar
    screen_wait app.jar
    ask_at 'Main.Unused2#run' run
    screen_wait 'Not reached'
}

run_tests
