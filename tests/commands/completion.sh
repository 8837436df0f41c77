#!/usr/bin/env bash
# Completion, in the program and in each shell.
# shellcheck source=../support/screen.sh
source "$(dirname "$0")/../support/screen.sh"

SCRIPTS=$TOP/src/cli/completion
export PATH=$BUILD:$PATH

candidates() {
    classview --complete "$@" | cut -f 1 | paste -sd ' ' -
}

test_the_program_offers_what_fits_the_place() {
    assert_equal "$(candidates li)" list
    assert_equal "$(candidates --jobs 2 tre)" tree
    assert_equal "$(candidates list --su)" --summary
    assert_equal "$(candidates tree --su)" ""
    assert_equal "$(candidates list --cla)" "--class --class-path"
    assert_equal "$(candidates list --color a)" "auto always"
    assert_equal "$(candidates list --color=n)" --color=never
    assert_equal "$(candidates --jdk li)" ""
    assert_equal "$(candidates list li)" ""
}

test_every_option_of_the_help_is_offered() {
    local name
    for name in '' $(candidates ''); do
        assert_equal "$(candidates ${name:+"$name"} --)" \
            "$(classview ${name:+"$name"} --help | sed -nE 's/^  (-., |    )(--[a-z-]+).*/\2/p' |
                awk '!seen[$0]++' | paste -sd ' ' -)"
    done
}

test_values_and_words_are_offered() {
    assert_equal "$(candidates deps --by '')" "archive package class"
    assert_equal "$(candidates refs --kind '')" "call read write new handle lambda element type"
    assert_equal "$(candidates refs --kind read,w)" read,write
    assert_equal "$(candidates refs --kind=call,read,n)" --kind=call,read,new
    assert_equal "$(candidates help dis)" disassemble
    assert_equal "$(candidates explain dup2)" "dup2 dup2_x1 dup2_x2"
    assert_equal "$(candidates explain --json NestH)" NestHost
    assert_equal "$(candidates explain ACC_BR)" ACC_BRIDGE
    assert_equal "$(candidates explain Demo.class dup2)" ""
    assert_equal "$(candidates tree dup2)" ""
}

# type_in_shell SHELL_COMMAND SET_UP: Tab completes a command, options, a choice, files and a word.
type_in_shell() {
    local step
    command -v "${1%% *}" >/dev/null || skip "${1%% *} is not installed"
    touch application.jar Loop.java
    HOME=$PWD screen_shell 120 20 "$1"
    screen_type "$2; echo rea''dy"$'\n'
    screen_wait ready
    for step in 'classview lis' --summ --color=nev appl Loo '; classview explain tableswi'; do
        screen_type "$step"
        screen_keys Tab
        screen_wait_match "${step}[a-z.]+\$"
    done
    screen_wait "classview list --summary --color=never application.jar Loop.java" "explain tableswitch"
}

test_bash() {
    type_in_shell "bash --norc" "source $SCRIPTS/classview.bash"
}

test_zsh() {
    type_in_shell "zsh -f" "fpath+=($SCRIPTS); autoload compinit; compinit -uD"
}

test_fish() {
    type_in_shell "fish --no-config" \
        "set fish_autosuggestion_enabled 0; source $SCRIPTS/classview.fish"
}

run_tests
